//! How a game plugs into the solver.

use rules::Ruleset;

use super::{
    endgame::Endgame,
    guide,
    member::Member,
    memory::Memory,
    search::{Answer, Search},
};
use crate::search::{
    files::DataFile,
    rows::{Board, Sown},
};

/// A game's move on packed rows.
///
/// The game must end when a row is empty, and its stores must have no bearing on the rest of it. A
/// move that stores nothing may only carry stones forwards within the mover's row.
pub trait Sow {
    const RULES: Ruleset;

    /// Sows a pit that holds stones.
    fn sow(board: Board, pit: usize) -> Sown;
}

/// All that the solver knows of a game.
pub struct Packing {
    pub rules: Ruleset,
    /// The weights that order the moves. Without them the moves go by what they store.
    pub guide: Option<DataFile<Vec<u8>>>,
    /// The most stones in play that the app's endgame table covers.
    pub endgame_stones: u8,
    pub sow: fn(Board, usize) -> Sown,
    /// The two hot loops are compiled for each game, with its sowing inlined.
    pub(super) search: fn(&mut Search, &Memory, u64, Option<Member>) -> Option<Answer>,
    pub(super) grow: fn(&mut Endgame, u64) -> bool,
}

impl Packing {
    pub const fn of<S: Sow>(guide: Option<&'static str>, endgame_stones: u8) -> Packing {
        Packing {
            rules: S::RULES,
            guide: match guide {
                Some(name) => Some(DataFile {
                    name,
                    read: guide::read,
                }),
                None => None,
            },
            endgame_stones,
            sow: S::sow,
            search: |search, memory, budget, member| {
                search.run(memory, budget, member, &S::sow, |_, _| {})
            },
            grow: |endgame, budget| endgame.grow(budget, &S::sow),
        }
    }
}
