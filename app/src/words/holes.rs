//! One hole as a board shows it, and as a screen reader hears it.

use rules::{Hole, Variant};

use super::narration::hole_name;
use crate::{
    games,
    lang::{Lang, Phrase, arg},
    play::Who,
    stage::{Stage, Stones},
};

#[derive(Clone, Copy)]
pub struct ShownHole {
    pub hole: Hole,
    /// The player on whose side it lies.
    pub owner: Who,
    pub count: usize,
    pub is_closed: bool,
    /// The player who has won this closed pit, and what their game calls such a pit.
    pub holder: Option<(Who, Phrase)>,
}

impl ShownHole {
    /// `players` are the near one and the far one.
    pub fn new(variant: Variant, stones: &Stones, players: [Who; 2], hole: Hole) -> ShownHole {
        let (side, is_closed) = (usize::from(hole.is_far()), stones.is_closed(hole));
        let held_pit = games::words(variant).held_pit.filter(|_| is_closed);
        ShownHole {
            hole,
            owner: players[side],
            count: stones.count(hole),
            is_closed,
            holder: held_pit.map(|name| (players[1 - side], name)),
        }
    }

    pub fn on(stage: &Stage, hole: Hole) -> ShownHole {
        let players = [stage.viewer(), stage.viewer().other()].map(|side| stage.player(side));
        ShownHole::new(stage.game().setup().variant(), &stage.stones, players, hole)
    }

    /// Its name, and its count or why it has none.
    pub fn spoken(self, lang: Lang) -> String {
        let state = match self.holder {
            Some((Who::You, name)) => lang.closed_yours(name(lang)),
            Some((holder, name)) => {
                lang.closed_theirs(arg::Name(holder.name(lang)), arg::Pit(name(lang)))
            }
            None if self.is_closed => lang.closed_state().into(),
            None => lang.board_stones(self.count),
        };
        format!("{}, {state}", hole_name(lang, self.owner, self.hole))
    }
}
