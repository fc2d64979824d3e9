//! Draws a stage. The style sheet places everything, and moves a stone when its classes change.

use dioxus::prelude::*;
use rules::{Hole, Shape, Variant};

use crate::{
    games::{self, Look},
    stage::{
        Beat, Notes, Place, Stage, Stones, is_long, marks,
        slots::{PIT_SLOTS, STORE_SLOTS},
    },
    ui::services::language::lang,
    words::holes::ShownHole,
};

/// A board that only illustrates, described to screen readers by `label`.
pub fn diagram(stage: &Stage, label: &str) -> Element {
    let marks = marks(stage, &Notes::default());
    rsx! {
        div { class: board_class(stage.game().setup().variant()), role: "img", aria_label: label,
            for hole in stage.stones.shape().holes() {
                div { class: hole_class(hole, &marks), {contents(stage, hole)} }
            }
            {stones(stage)}
        }
    }
}

pub fn board_class(variant: Variant) -> String {
    let shape = variant.description().shape;
    let length = if is_long(shape) { " long-board" } else { "" };
    let look = games::words(variant).look.class();
    format!("board row-{}{length} {look}", shape.row())
}

/// For what holds a board with its words and actions, which make room for a long one.
pub fn table_class(shape: Shape) -> String {
    match is_long(shape) {
        true => format!("table long-table row-{}", shape.row()),
        false => "table".into(),
    }
}

pub fn hole_class(hole: Hole, marks: &[String; Hole::MOST]) -> String {
    let kind = match hole {
        Hole::Near(_) => "pit near",
        Hole::Far(_) => "pit far",
        Hole::NearStore => "store near",
        Hole::FarStore => "store far",
    };
    format!("{kind} at-{}{}", hole.index(), marks[hole.index()])
}

pub fn contents(stage: &Stage, hole: Hole) -> Element {
    well(ShownHole::on(stage, hole))
}

pub fn well(shown: ShownHole) -> Element {
    let label = match shown.hole {
        Hole::Near(pit) | Hole::Far(pit) => pit.to_string(),
        Hole::NearStore | Hole::FarStore => shown.owner.name(lang()),
    };
    let holder = shown.holder.map(|(holder, _)| holder.name(lang()));
    rsx! {
        span { class: "well", "data-label": label, "data-holder": holder,
            span { class: "ring" }
        }
        span { class: "count", "{shown.count}" }
    }
}

pub fn stones(stage: &Stage) -> Element {
    scattered(stage.game().setup().variant(), &stage.stones, stage.beat)
}

/// `beat` is the one that has just moved some of them.
pub fn scattered(variant: Variant, stones: &Stones, beat: Option<Beat>) -> Element {
    let in_pairs = games::words(variant).look == Look::Pairs;
    let moving = |place| beat.is_some_and(|beat| stones.is_moved_by(beat, place));
    let is_odd = |Place { hole, slot, held }| {
        !held && hole != hole.store() && slot % 2 == 0 && slot + 1 == stones.count(hole)
    };
    rsx! {
        div { class: "stones",
            for (number, place) in stones.places().into_iter().enumerate() {
                i { class: stone_class(number, place, moving(place), in_pairs && is_odd(place)) }
            }
        }
    }
}

fn stone_class(
    number: usize,
    Place { hole, slot, held }: Place,
    moving: bool,
    is_odd: bool,
) -> String {
    let spot = match hole {
        _ if held => format!("held slot-{}", slot % PIT_SLOTS),
        Hole::NearStore | Hole::FarStore => format!("stored pile-{}", slot % STORE_SLOTS),
        Hole::Near(_) | Hole::Far(_) => format!("slot-{}", slot % PIT_SLOTS),
    };
    // Each four in a row differ, and the pattern drifts so that the pits do not start alike.
    let colour = (number / 4 * 5 / 2 + [0, 1, 3, 5][(number + number / 12) % 4]) % 6;
    let motion = if moving { " moving" } else { "" };
    let odd = if is_odd { " odd" } else { "" };
    format!("stone hue-{colour} at-{} {spot}{motion}{odd}", hole.index())
}

#[cfg(test)]
mod tests {
    use rules::{Game, Setup, Side};

    use super::*;
    use crate::{lang::Lang, play::Who, stage::Script};

    /// Pit 9 sows into the near player's tuzdyk, and past it.
    fn sown() -> Stage {
        let start = "1,4,0,x,0,0,0,0,3,20,x,0,101,0,0,0,0,4,0,29";
        let setup = Setup::read(start, Variant::Toguz.rules(), Side::South).unwrap();
        let script = |moves| {
            let game = Game::replay(setup, moves).unwrap();
            Script::new(game, [Who::You, Who::Computer])
        };
        let mut stage = Stage::new(script(""));
        stage.follow(script("9"));
        while stage.advance().is_some() {}
        stage
    }

    #[test]
    fn a_board_is_drawn_by_its_shape_and_its_look() {
        let mut page = VirtualDom::new(|| diagram(&sown(), ""));
        page.rebuild_in_place();
        let html = dioxus_ssr::render(&page);
        let after = |mark: &str, end: char| {
            let values = html.split(mark).skip(1).map(|rest| rest.split(end).next());
            values.flatten().collect::<Vec<_>>().join(",")
        };
        assert_eq!(
            after(r#"class="count">"#, '<'),
            "1,4,0,0,0,0,0,0,1,21,0,1,101,0,0,0,0,4,0,29"
        );
        assert_eq!(after(r#"data-holder=""#, '"'), "Computer,You");
        for class in [
            "board row-9 long-board pairs",
            "pit near at-3 closed",
            "pit far at-10 closed",
        ] {
            assert!(html.contains(class), "{class}");
        }
        let counts = ["stone hue", " odd"].map(|class| html.matches(class).count());
        assert_eq!(counts, [162, 4]);
    }

    #[test]
    fn a_screen_reader_hears_whose_a_tuzdyk_is() {
        let stage = sown();
        let closed = (stage.stones.shape().holes()).filter(|&hole| stage.stones.is_closed(hole));
        let heard = closed.map(|hole| ShownHole::on(&stage, hole).spoken(Lang::default()));
        assert_eq!(
            heard.collect::<Vec<_>>(),
            [
                "Your pit 4, Computer’s tuzdyk",
                "Computer’s pit 1, your tuzdyk"
            ]
        );
    }
}
