//! The null-window search: can the mover take at least so many of the stones in play?
//!
//! The stack is explicit, so a search can stop at any node and go on later as if it had not.

use std::hint::select_unpredictable;

use super::{
    guide::{Claim, ONE},
    lookups::Lookups,
    memory::Memory,
};
use crate::search::rows::{Board, Sown, stones_in};

/// Whether the mover of a board that is not over can take `need` stones, from 1 to all in play.
#[derive(Clone, Copy, Default)]
struct Question {
    board: Board,
    need: i32,
    /// By how much the guide expects the mover to pass `need` less a half.
    margin: i32,
}

/// A question whose moves are being tried. Arrays go by pit.
#[derive(Clone, Copy, Default)]
struct Frame {
    question: Question,
    stones: i32,
    /// The most that any refuted move might take, until one proves `need`: then what that takes.
    best: i32,
    /// The solver's node count when the frame was opened.
    opened: u64,
    moves: [Sown; 6],
    margins: [i32; 6],
    /// For each move still to try, its promise times eight plus its pit. Zero for the rest.
    queue: [u32; 6],
    /// The pit being searched, or the one that proved `need`.
    pit: usize,
}

pub struct Search {
    frames: Vec<Frame>,
    /// How many frames are open.
    depth: usize,
    next: Question,
    lookups: Lookups,
}

impl Search {
    /// The board must not be over, and `need` must be from 1 to the stones in play.
    pub fn new(board: Board, need: i32) -> Search {
        Search {
            frames: Vec::new(),
            depth: 0,
            lookups: Lookups::default(),
            next: Question {
                board,
                need,
                margin: 0,
            },
        }
    }

    /// Searches until the solver has counted `deadline` nodes, or there is an answer. An answer of
    /// `need` or more is a lower bound on the take, and any other is an upper bound.
    /// `proved` hears of each claim that a move's search proved, and of the nodes that this took.
    pub fn run(
        &mut self,
        memory: &mut Memory,
        deadline: u64,
        sow: &impl Fn(Board, usize) -> Sown,
        mut proved: impl FnMut(Claim, u64),
    ) -> Option<i32> {
        while memory.nodes < deadline {
            if self.depth == self.frames.len() {
                self.frames.push(Frame::default());
            }
            let mut frame = &mut self.frames[self.depth];
            frame.open(memory, &mut self.lookups, self.next, sow);
            self.next = loop {
                if let Some(question) = frame.next_question() {
                    break question;
                }
                let (take, nodes) = (frame.best, memory.nodes - frame.opened);
                frame.remember(memory, nodes);
                let Some(parent) = self.depth.checked_sub(1) else {
                    return Some(take);
                };
                self.depth = parent;
                frame = &mut self.frames[parent];
                frame.best = frame.best.max(frame.take_after(frame.pit, take));
                if frame.best >= frame.question.need {
                    proved(frame.claim(frame.pit), nodes);
                }
            };
            self.depth += 1;
        }
        None
    }

    /// After an answer of `need` or more, the index of a pit that takes that much.
    pub fn proving_pit(&self) -> usize {
        self.frames[0].pit
    }
}

impl Frame {
    /// Settles each move that the stones left or the tables can settle, and queues the others.
    #[inline(always)]
    fn open(
        &mut self,
        memory: &mut Memory,
        lookups: &mut Lookups,
        question: Question,
        sow: &impl Fn(Board, usize) -> Sown,
    ) {
        let Question { board, need, .. } = question;
        (self.question, self.stones) = (question, board.stones());
        (self.best, self.queue, self.opened) = (0, [0; 6], memory.nodes);
        memory.nodes += 1;

        if self.sow_all(memory, lookups, sow) {
            return;
        }

        let (mut surest, mut open) = (0, 0u32);
        lookups.read(memory, |pit, lower, upper| {
            let (a, b) = (self.take_after(pit, lower), self.take_after(pit, upper));
            let (least, most) = (a.min(b), a.max(b));
            surest = surest.max(least * 8 + pit as i32);
            self.best = self.best.max(select_unpredictable(most < need, most, 0));
            open |= u32::from(most >= need) << pit;
        });
        if surest / 8 >= need {
            (self.best, self.pit) = (surest / 8, surest as usize % 8);
            return;
        }

        // Order hardly matters when every move is expected to fail.
        let guided = open & open.wrapping_sub(1) != 0 && question.margin > -2 * ONE;
        while open != 0 {
            let pit = open.trailing_zeros() as usize;
            open &= open - 1;
            self.margins[pit] = question.margin;
            let promise = if guided {
                self.promise(memory, pit)
            } else {
                self.moves[pit].gain + 16 * i32::from(self.moves[pit].again)
            };
            self.queue[pit] = (promise + (1 << 24)) as u32 * 8 + pit as u32;
        }
    }

    /// Sows each move and lists its look-up, until one takes enough at once. Tells whether one did.
    #[inline(always)]
    fn sow_all(
        &mut self,
        memory: &Memory,
        lookups: &mut Lookups,
        sow: &impl Fn(Board, usize) -> Sown,
    ) -> bool {
        let Question { board, need, .. } = self.question;
        lookups.clear();
        for pit in board.moves() {
            let sown = sow(board, pit);
            let over = sown.board.is_over();
            let take = sown.gain + if over { stones_in(sown.board.near) } else { 0 };
            self.best = self.best.max(take);
            if take >= need {
                self.pit = pit;
                return true;
            }
            if !over {
                self.moves[pit] = sown;
                lookups.add(memory, pit, sown.next(), self.stones - sown.gain);
            }
        }
        false
    }

    /// Ranks first the move whose proof should be cheapest, unless it may well fail. The small
    /// terms keep the order alike in like positions, which makes for more transpositions.
    #[inline(always)]
    fn promise(&mut self, memory: &Memory, pit: usize) -> i32 {
        let sown = self.moves[pit];
        let next = memory.guide.take(sown.next(), self.stones - sown.gain);
        let take =
            select_unpredictable(sown.again, sown.gain * ONE + next, self.stones * ONE - next);
        let margin = take - self.question.need * ONE + ONE / 2;
        self.margins[pit] = margin;
        let cost = memory
            .guide
            .cost(&self.claim(pit), memory.endgame.covered());
        let risk = (ONE - margin).max(0) * 5 / 4;
        margin / 8 - cost - risk + 50 * sown.gain + 80 * i32::from(sown.again) + 40 * pit as i32
    }

    /// What the mover must still show after a sowing.
    #[inline(always)]
    fn claim(&self, pit: usize) -> Claim {
        let sown = self.moves[pit];
        Claim {
            board: sown.next(),
            stones: self.stones - sown.gain,
            prover_moves: sown.again,
            need: self.question.need - sown.gain,
            margin: self.margins[pit],
        }
    }

    /// The question that the most promising untried move poses, unless the frame is settled.
    /// After a free turn the same player needs the rest; otherwise the opponent needs enough to
    /// leave too little.
    #[inline(always)]
    fn next_question(&mut self) -> Option<Question> {
        let first = self.queue.into_iter().fold(0, u32::max);
        if self.best >= self.question.need || first == 0 {
            return None;
        }
        self.pit = first as usize % 8;
        self.queue[self.pit] = 0;
        let claim = self.claim(self.pit);
        let (need, margin) = select_unpredictable(
            claim.prover_moves,
            (claim.need, claim.margin),
            (claim.stones - claim.need + 1, -claim.margin),
        );
        Some(Question {
            board: claim.board,
            need,
            margin,
        })
    }

    /// What a move takes in all, if whoever moves next takes `next`.
    #[inline(always)]
    fn take_after(&self, pit: usize, next: i32) -> i32 {
        let sown = self.moves[pit];
        select_unpredictable(sown.again, sown.gain + next, self.stones - next)
    }

    #[inline(always)]
    fn remember(&self, memory: &mut Memory, nodes: u64) {
        if let Some(slot) = memory.table.slot(self.question.board) {
            let reached = self.best >= self.question.need;
            let (lower, upper) = select_unpredictable(reached, (self.best, 127), (0, self.best));
            memory.table.put(slot, lower, upper, nodes);
        }
    }
}
