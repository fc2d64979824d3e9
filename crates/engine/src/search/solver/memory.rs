//! What a search reads and writes.

use super::{endgame::Endgame, guide::Guide, table::Transpositions};

pub struct Memory {
    pub endgame: Endgame,
    pub table: Transpositions,
    pub guide: Guide,
    /// All that have been searched so far.
    pub nodes: u64,
}
