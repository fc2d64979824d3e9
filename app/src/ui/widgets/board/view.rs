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
        div { class: "board", role: "img", aria_label: label,
            for hole in Hole::all() {
                div { class: hole_class(hole, &marks), {contents(stage, hole)} }
            }
            {stones(stage)}
        }
    }
}

pub fn hole_class(hole: Hole, marks: &[String; 14]) -> String {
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
