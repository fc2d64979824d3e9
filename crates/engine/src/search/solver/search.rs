//! The null-window search: can the mover take at least so many of the stones in play?
//!
//! The stack is explicit, so a search can stop at any node and go on later as if it had not.

use super::{
    frame::{Frame, Question},
    guide::Claim,
    lookups::Lookups,
    member::Member,
    memory::Memory,
};
use crate::search::rows::{Board, Sown};

/// Within this many stones of the endgame table, a proof is too short to be worth a look ahead.
const NEAR_ENDGAME: i32 = 3;

#[derive(Clone, Copy)]
pub struct Answer {
    /// A lower bound on the take if it is `need` or more, and else an upper bound.
    pub take: i32,
    /// With a lower bound, the index of a pit that takes that much.
    pub pit: usize,
}

/// Aligned, so that the searches of two threads share no cache line.
#[repr(align(128))]
pub struct Search {
    frames: Vec<Frame>,
    /// The frame to work on next. All before it are open.
    depth: usize,
    /// The question to open it with. There is none if it is open, and has been settled.
    next: Option<Question>,
    lookups: Lookups,
    nodes: u64,
    looks_ahead: bool,
}

impl Search {
    /// The board must not be over, and `need` must be from 1 to the stones in play.
    pub fn new(board: Board, need: i32) -> Search {
        Search {
            frames: Vec::new(),
            depth: 0,
            next: Some(Question {
                board,
                need,
                margin: 0,
            }),
            lookups: Lookups::default(),
            nodes: 0,
            looks_ahead: true,
        }
    }

    /// For training, where the costs that decide on a look ahead are still being learned.
    pub fn without_foresight(self) -> Search {
        Search {
            looks_ahead: false,
            ..self
        }
    }

    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Searches at most `budget` more nodes. `proved` hears of each claim that a move's search
    /// proved, and of the nodes that this took.
    pub fn run(
        &mut self,
        memory: &Memory,
        budget: u64,
        member: Option<Member>,
        sow: &impl Fn(Board, usize) -> Sown,
        mut proved: impl FnMut(Claim, u64),
    ) -> Option<Answer> {
        let deadline = self.nodes.saturating_add(budget);
        while self.nodes < deadline {
            if self.depth == self.frames.len() {
                self.frames.push(Frame::default());
            }
            let mut frame = &mut self.frames[self.depth];
            if let Some(question) = self.next {
                let guided = frame.open(memory, &mut self.lookups, question, sow);
                if guided
                    && self.looks_ahead
                    && frame.stones > memory.endgame.covered() + NEAR_ENDGAME
                {
                    frame.reconsider(memory, sow);
                }
                frame.opened = self.nodes;
                self.nodes += 1;
            }
            self.next = loop {
                if let Some(question) = frame.next_question() {
                    if let Some(member) = member
                        && member.shares(frame.stones)
                    {
                        if member.is_taken(self.depth, question) && frame.postpone() {
                            continue;
                        }
                        member.take(self.depth, question);
                    }
                    break Some(question);
                }
                let (take, nodes) = (frame.best, self.nodes - frame.opened);
                frame.remember(memory, nodes);
                let Some(parent) = self.depth.checked_sub(1) else {
                    return Some(Answer {
                        take,
                        pit: frame.pit,
                    });
                };
                self.depth = parent;
                frame = &mut self.frames[parent];
                if frame.hear(take) {
                    proved(frame.claim(frame.pit), nodes);
                }
            };
            self.depth += 1;
        }
        None
    }

    /// Gives up all work under the first open question that another thread has answered. The root's
    /// answer needs its pit, so that is never taken from the table.
    pub fn skip_answered(&mut self, memory: &Memory) {
        for (depth, frame) in self.frames[..self.depth].iter_mut().enumerate().skip(1) {
            let Question { board, need, .. } = frame.question;
            let (lower, upper) = memory.known(board, frame.stones);
            if lower >= need || upper < need {
                frame.settle(if lower >= need { lower } else { upper });
                (self.depth, self.next) = (depth, None);
                return;
            }
        }
    }
}
