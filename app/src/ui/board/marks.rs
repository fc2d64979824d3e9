//! Which holes are highlighted, as classes of the style sheet.

use engine::values::PitValues;
use rules::{Hole, Next, Sowing};

use super::{
    stage::Stage,
    stones::{Beat, seen},
};

/// What a screen adds to the board.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Notes {
    /// A pit to point out.
    pub suggested: Option<Hole>,
    /// Shown on the pits of the side to move.
    pub values: Option<PitValues>,
    /// Whether the arrow keys move through a game, in place of along a row.
    pub arrows_taken: bool,
    /// Whether an exercise shows its verdict, which a tap must not replace.
    pub answered: bool,
}

/// The classes of each hole, by [`Hole::index`].
pub fn marks(stage: &Stage, notes: &Notes) -> [String; 14] {
    let mut classes = [const { String::new() }; 14];
    let mut mark = |hole: Hole, class: &str| {
        classes[hole.index()].push(' ');
        classes[hole.index()] += class;
    };
    if let Some(Beat::Aim(pit)) = stage.beat {
        mark(pit, "chosen");
    }
    if let Some((ply, landed)) = stage.featured() {
        let seen = |hole| seen(hole, ply.side, stage.viewer);
        mark(seen(Hole::Near(ply.sowing.pit)), "last");
        if landed {
            captured(&ply.sowing).for_each(|pit| mark(seen(pit), "captured"));
            if ply.sowing.next == Next::Again {
                mark(seen(Hole::NearStore), "again");
            }
        }
    }
    let game = stage.game();
    if let (Some(pit), Some(side)) = (stage.preview, game.turn())
        && let Ok(sowing) = game.position().sow(pit, game.setup().capture)
    {
        let seen = |hole| seen(hole, side, stage.viewer);
        mark(seen(Hole::Near(pit)), "chosen");
        sowing
            .path()
            .take(13)
            .for_each(|hole| mark(seen(hole), "on-path"));
        mark(seen(sowing.last()), "landing");
        captured(&sowing)
            .skip(1)
            .for_each(|pit| mark(seen(pit), "target"));
    }
    if let Some(side) = stage.decided() {
        mark(seen(Hole::NearStore, side, stage.viewer), "decided");
    }
    if let Some(pit) = notes.suggested.filter(|_| !stage.is_busy()) {
        mark(pit, "suggested");
    }
    classes
}

/// The mover's pit and the one facing it, if the sowing captures.
fn captured(sowing: &Sowing) -> impl Iterator<Item = Hole> {
    let pits = sowing
        .capture
        .map(|capture| [Hole::Near(capture.pit), Hole::Far(capture.pit.facing())]);
    pits.into_iter().flatten()
}
