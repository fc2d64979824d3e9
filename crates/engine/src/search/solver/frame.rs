//! One node of the search: which moves the tables settle, and in what order to try the rest.

use std::hint::select_unpredictable;

use super::{
    foresight::Foresight,
    guide::{Claim, ONE},
    lookups::Lookups,
    memory::Memory,
};
use crate::search::rows::{Board, Sown, stones_in};

/// Where memory can be prefetched, the guide rates the moves while it comes, though some of them
/// will not need it.
const RATES_EARLY: bool = cfg!(not(target_family = "wasm"));
/// A proof is worth looking ahead for if the guide expects it to take 2 to this power of nodes.
const COSTLY: i32 = 5 * ONE;
/// The queue's entries are at least this large, except those of postponed moves.
const QUEUED: u32 = 16;

/// Whether the mover of a board that is not over can take `need` stones, from 1 to all in play.
#[derive(Clone, Copy, Default)]
pub struct Question {
    pub board: Board,
    pub need: i32,
    /// By how much the guide expects the mover to pass `need` less a half.
    pub margin: i32,
}

/// A question whose moves are being tried. Arrays go by pit.
#[derive(Clone, Copy, Default)]
pub struct Frame {
    pub question: Question,
    pub stones: i32,
    /// The most that any refuted move might take, until one proves `need`: then what that takes.
    pub best: i32,
    /// The search's node count when the frame was opened.
    pub opened: u64,
    moves: [Sown; 6],
    margins: [i32; 6],
    /// For each move still to try, its promise times eight plus its pit. Zero for the rest.
    queue: [u32; 6],
    /// The pit being searched, or the one that proved `need`.
    pub pit: usize,
    was_postponed: bool,
}

impl Frame {
    /// Settles each move that the stones left or the tables can settle, and queues the others.
    /// Tells whether the guide put them in order.
    #[inline(always)]
    pub fn open(
        &mut self,
        memory: &Memory,
        lookups: &mut Lookups,
        question: Question,
        sow: &impl Fn(Board, usize) -> Sown,
    ) -> bool {
        let Question { board, need, .. } = question;
        (self.question, self.stones) = (question, board.stones());
        (self.best, self.queue) = (0, [0; 6]);

        if self.sow_all(memory, lookups, sow) {
            return false;
        }

        // Order hardly matters when every move is expected to fail.
        let (hopeful, mut rated) = (question.margin > -2 * ONE, 0u32);
        if RATES_EARLY && hopeful {
            for pit in lookups.unsolved() {
                self.rate(memory, pit);
                rated |= 1 << pit;
            }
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
            return false;
        }

        let guided = hopeful && open & open.wrapping_sub(1) != 0;
        while open != 0 {
            let pit = open.trailing_zeros() as usize;
            open &= open - 1;
            if guided {
                if rated & 1 << pit == 0 {
                    self.rate(memory, pit);
                }
                self.enqueue(pit, self.margins[pit] / 8 + self.promise(memory, pit));
            } else {
                self.margins[pit] = question.margin;
                self.enqueue(
                    pit,
                    self.moves[pit].gain + 16 * i32::from(self.moves[pit].again),
                );
            }
        }
        guided
    }

    /// Orders the moves again if the proof looks costly, after looking the further ahead the more it
    /// would cost. A first choice that fails there wastes more than the look does.
    #[inline(never)]
    pub fn reconsider(&mut self, memory: &Memory, sow: &impl Fn(Board, usize) -> Sown) {
        let mut order = self.queue;
        order.sort_unstable();
        let claim = self.claim(order[5] as usize % 8);
        let excess = memory.guide.cost(&claim, memory.endgame.covered()) - COSTLY;
        if excess < 0 {
            return;
        }
        let depth = (2 + excess * 6 / (5 * ONE)).min(8);
        let (foresight, mut first) = (
            Foresight {
                guide: &memory.guide,
                sow,
            },
            0,
        );
        for queued in order.into_iter().rev().take_while(|&queued| queued != 0) {
            let pit = queued as usize % 8;
            // A move that is far behind the first is not worth the look.
            if queued + 8 * 3 * ONE as u32 > first {
                let (line, margin) = (self.line(), self.margins[pit]);
                let low = line + (margin - 2 * ONE).min(ONE);
                let high = line + (margin + 2 * ONE).max(-ONE);
                let take = foresight.take(self.moves[pit], self.stones, depth, low, high);
                self.margins[pit] = take.clamp(low, high) - line;
            }
            self.enqueue(pit, self.margins[pit] * 3 / 8 + self.promise(memory, pit));
            first = first.max(self.queue[pit]);
        }
    }

    /// The take, in the guide's unit, that parts success from failure.
    #[inline(always)]
    fn line(&self) -> i32 {
        self.question.need * ONE - ONE / 2
    }

    #[inline(always)]
    fn rate(&mut self, memory: &Memory, pit: usize) {
        self.margins[pit] = memory.guide.take_after(self.moves[pit], self.stones) - self.line();
    }

    #[inline(always)]
    fn enqueue(&mut self, pit: usize, promise: i32) {
        self.queue[pit] = (promise + (1 << 24)) as u32 * 8 + pit as u32;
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
    fn promise(&self, memory: &Memory, pit: usize) -> i32 {
        let (sown, margin) = (self.moves[pit], self.margins[pit]);
        let cost = memory
            .guide
            .cost(&self.claim(pit), memory.endgame.covered());
        let risk = (ONE - margin).max(0) * 5 / 4;
        50 * sown.gain + 80 * i32::from(sown.again) + 40 * pit as i32 - cost - risk
    }

    /// What the mover must still show after a sowing.
    #[inline(always)]
    pub fn claim(&self, pit: usize) -> Claim {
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
    pub fn next_question(&mut self) -> Option<Question> {
        let first = self.queue.into_iter().fold(0, u32::max);
        if self.best >= self.question.need || first == 0 {
            return None;
        }
        self.pit = first as usize % 8;
        (self.queue[self.pit], self.was_postponed) = (0, first < QUEUED);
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

    /// Puts the move just asked about at the back of the queue, and tells whether it could. Only one
    /// that is expected to fail can wait, as the others will then be needed too, and only once.
    pub fn postpone(&mut self) -> bool {
        let waits = self.margins[self.pit] < 0 && !self.was_postponed;
        if waits {
            self.queue[self.pit] = QUEUED / 2 + self.pit as u32;
        }
        waits
    }

    /// Takes in the answer to the last question, and tells whether it proved `need`.
    #[inline(always)]
    pub fn hear(&mut self, take: i32) -> bool {
        self.best = self.best.max(self.take_after(self.pit, take));
        self.best >= self.question.need
    }

    /// Ends the frame with a bound that answers its question.
    pub fn settle(&mut self, take: i32) {
        (self.best, self.queue) = (take, [0; 6]);
    }

    /// What a move takes in all, if whoever moves next takes `next`.
    #[inline(always)]
    fn take_after(&self, pit: usize, next: i32) -> i32 {
        let sown = self.moves[pit];
        select_unpredictable(sown.again, sown.gain + next, self.stones - next)
    }

    #[inline(always)]
    pub fn remember(&self, memory: &Memory, nodes: u64) {
        if let Some(slot) = memory.table.slot(self.question.board) {
            let reached = self.best >= self.question.need;
            let (lower, upper) = select_unpredictable(reached, (self.best, 127), (0, self.best));
            memory.table.put(slot, lower, upper, nodes);
        }
    }
}
