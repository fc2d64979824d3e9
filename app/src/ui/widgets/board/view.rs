//! Draws a stage. The style sheet places everything, and moves a stone when its classes change.

use dioxus::prelude::*;
use rules::Hole;

use crate::{
    play::Who,
    stage::{
        Beat, Notes, Place, Stage, Stones, marks,
        slots::{PIT_SLOTS, STORE_SLOTS},
    },
    ui::services::language::lang,
};

/// A board that only illustrates, described to screen readers by `label`.
pub fn diagram(stage: &Stage, label: &str) -> Element {
    let marks = marks(stage, &Notes::default());
    rsx! {
        div { class: board_class(&stage.stones), role: "img", aria_label: label,
            for hole in stage.stones.shape().holes() {
                div { class: hole_class(hole, &marks), {contents(stage, hole)} }
            }
            {stones(stage)}
        }
    }
}

pub fn board_class(stones: &Stones) -> String {
    format!("board row-{}", stones.shape().row())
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
    well(
        hole,
        stage.player(stage.owner(hole)),
        stage.stones.count(hole),
    )
}

pub fn well(hole: Hole, owner: Who, count: usize) -> Element {
    let label = match hole {
        Hole::Near(pit) | Hole::Far(pit) => pit.to_string(),
        Hole::NearStore | Hole::FarStore => owner.name(lang()),
    };
    rsx! {
        span { class: "well", "data-label": label,
            span { class: "ring" }
        }
        span { class: "count", "{count}" }
    }
}

pub fn stones(stage: &Stage) -> Element {
    scattered(&stage.stones, stage.beat)
}

/// `beat` is the one that has just moved some of them.
pub fn scattered(stones: &Stones, beat: Option<Beat>) -> Element {
    let moving = |place| beat.is_some_and(|beat| stones.is_moved_by(beat, place));
    rsx! {
        div { class: "stones",
            for (number, place) in stones.places().into_iter().enumerate() {
                i { class: stone_class(number, place, moving(place)) }
            }
        }
    }
}

fn stone_class(number: usize, Place { hole, slot, held }: Place, moving: bool) -> String {
    let spot = match hole {
        _ if held => format!("held slot-{}", slot % PIT_SLOTS),
        Hole::NearStore | Hole::FarStore => format!("stored pile-{}", slot % STORE_SLOTS),
        Hole::Near(_) | Hole::Far(_) => format!("slot-{}", slot % PIT_SLOTS),
    };
    // Each four in a row differ, and the pattern drifts so that the pits do not start alike.
    let colour = (number / 4 * 5 / 2 + [0, 1, 3, 5][(number + number / 12) % 4]) % 6;
    let motion = if moving { " moving" } else { "" };
    format!("stone hue-{colour} at-{} {spot}{motion}", hole.index())
}

#[cfg(test)]
mod tests {
    use rules::{Game, Setup, Shape};

    use super::*;
    use crate::stage::Script;

    /// No game has this board yet, so it is sown as Kalah's.
    fn long_board() -> Element {
        let start = Shape::new(9, 162, true)
            .read("1,3,0,x,0,0,0,0,2,150,0,0,0,0,0,0,0,4,x,2")
            .unwrap();
        let script = |moves| {
            Script::new(
                Game::replay(
                    Setup {
                        start,
                        ..Setup::STANDARD
                    },
                    moves,
                )
                .unwrap(),
                Who::pair(None),
            )
        };
        let mut stage = Stage::new(script(""));
        stage.follow(script("9"));
        while stage.advance().is_some() {}
        diagram(&stage, "")
    }

    #[test]
    fn a_board_is_drawn_and_sown_by_its_shape() {
        let mut page = VirtualDom::new(long_board);
        page.rebuild_in_place();
        let html = dioxus_ssr::render(&page);
        let counts = html
            .split(r#"class="count">"#)
            .skip(1)
            .map(|rest| rest.split('<').next().unwrap());
        assert_eq!(
            counts.collect::<Vec<_>>().join(","),
            "1,3,0,0,0,0,0,0,0,151,1,0,0,0,0,0,0,4,0,2"
        );
        for class in [
            "board row-9",
            "pit near at-3 closed",
            "pit far at-18 closed",
        ] {
            assert!(html.contains(class), "{class}");
        }
        assert_eq!(
            (
                html.matches("closed").count(),
                html.matches("stone hue").count()
            ),
            (2, 162)
        );
    }
}
