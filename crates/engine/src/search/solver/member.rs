//! How the threads of one search tell each other what they are working on.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::frame::Question;

/// Nodes within this many stones of the endgame table are too small to share.
const SMALL: i32 = 4;
/// Nodes deeper than this are not shared.
const DEPTHS: usize = 64;

/// The question that one thread last took at each depth, hashed. It is only advice.
#[repr(align(128))]
pub struct Path([AtomicU64; DEPTHS]);

/// One thread's view of its team.
#[derive(Clone, Copy)]
pub struct Member<'a> {
    paths: &'a [Path],
    own: usize,
    most_unshared: i32,
}

impl Default for Path {
    fn default() -> Path {
        Path(bytemuck::Zeroable::zeroed())
    }
}

impl<'a> Member<'a> {
    /// `covered` is the reach of the endgame table.
    pub fn new(paths: &'a [Path], own: usize, covered: i32) -> Member<'a> {
        Member {
            paths,
            own,
            most_unshared: covered + SMALL,
        }
    }

    /// Whether the moves of a board with this many stones are shared out.
    #[inline(always)]
    pub fn shares(self, stones: i32) -> bool {
        stones > self.most_unshared
    }

    pub fn is_taken(self, depth: usize, question: Question) -> bool {
        let others = self
            .paths
            .iter()
            .enumerate()
            .filter(|&(index, _)| index != self.own);
        others
            .filter_map(|(_, path)| path.0.get(depth))
            .any(|taken| taken.load(Relaxed) == hash(question))
    }

    pub fn take(self, depth: usize, question: Question) {
        if let Some(taken) = self.paths[self.own].0.get(depth) {
            taken.store(hash(question), Relaxed);
        }
    }
}

fn hash(Question { board, need, .. }: Question) -> u64 {
    board.near ^ board.far.rotate_left(20) ^ (need as u64) << 56
}
