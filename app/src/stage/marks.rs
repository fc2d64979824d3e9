//! Which holes are highlighted, as classes of the style sheet.

use engine::values::PitValues;
use rules::Hole;

use super::{
    beats::Beat,
    playback::{Rebuff, Stage},
};

/// What a screen adds to the board.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Notes {
    /// A pit to point out.
    pub suggested: Option<Hole>,
    /// The pit that was played from this position.
    pub played: Option<Hole>,
    /// Shown on the pits of the side to move.
    pub values: Option<PitValues>,
    /// Whether the arrow keys move through a game, in place of along a row.
    pub arrows_taken: bool,
    /// Whether an exercise shows its verdict, which a tap must not replace.
    pub answered: bool,
    /// Whether the screen's words may name any pit by its number.
    pub names_pits: bool,
}

impl Notes {
    /// Whether anything on the screen refers to the pits' own numbers.
    pub fn need_numbers(&self) -> bool {
        let is_marked = self.suggested.or(self.played).is_some() || self.values.is_some();
        is_marked || self.arrows_taken || self.answered || self.names_pits
    }
}

/// The classes of each hole, by [`Hole::index`].
pub fn marks(stage: &Stage, notes: &Notes) -> [String; Hole::MOST] {
    let mut classes = [const { String::new() }; Hole::MOST];
    let mut mark = |hole: Hole, class: &str| {
        classes[hole.index()].push(' ');
        classes[hole.index()] += class;
    };
    for pit in stage
        .stones
        .shape()
        .holes()
        .filter(|&pit| stage.stones.is_closed(pit))
    {
        mark(pit, "closed");
    }
    if let Some(Beat::Aim(pit)) = stage.beat {
        mark(pit, "chosen");
    }
    if let Some(Beat::Ripe(pit) | Beat::Reap { pit, .. }) = stage.beat {
        mark(pit, "captured");
    }
    if let Some(Beat::Skip(pit)) = stage.beat {
        mark(pit, "target");
    }
    if let Some(lift) = stage
        .lift
        .filter(|lift| lift.number > 1 && stage.beat.is_some())
    {
        // The caption names this pit.
        mark(lift.pit, "chosen numbered");
    }
    for hole in stage.stones.shape().holes().filter(|_| !stage.is_busy()) {
        if stage.mover_pit(hole).and_then(|pit| stage.objection(pit)) == Some(Rebuff::MustFeed) {
            mark(hole, "barred");
        }
    }
    if let Some((story, landed)) = stage.featured() {
        mark(story.source, "last");
        if landed {
            story.captured.iter().for_each(|&pit| mark(pit, "captured"));
            story.spared.iter().for_each(|&pit| mark(pit, "target"));
            if story.again {
                mark(story.landing(), "again");
            }
        }
    }
    if let Some(story) = stage.previewed() {
        mark(story.source, "chosen");
        for hole in stage.stones.shape().holes() {
            if story.path.contains(&hole) {
                mark(hole, "on-path");
            }
            if hole == story.landing() {
                mark(hole, "landing");
            } else if story.captured.contains(&hole) {
                mark(hole, "target");
            }
        }
    }
    if let Some(side) = stage.decided() {
        mark(stage.store_of(side), "decided");
    }
    for (pit, class) in [(notes.played, "played-pit"), (notes.suggested, "suggested")] {
        if let Some(pit) = pit.filter(|_| !stage.is_busy()) {
            mark(pit, class);
        }
    }
    classes
}
