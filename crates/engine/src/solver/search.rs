//! The null-window search: can the mover take at least so many of the stones in play?
//!
//! The stack is explicit, so a search can stop at any node and go on later as if it had not.

use std::hint::select_unpredictable;

use super::{
    Solver,
    board::{Board, Sown, stones_in},
};

/// A board whose moves are being tried.
#[derive(Clone, Copy, Default)]
struct Frame {
    board: Board,
    stones: i32,
    need: i32,
    /// The most that any refuted move might take.
    best: i32,
    /// The solver's node count when the frame was opened.
    opened: u64,
    moves: [Sown; 6],
    /// For each move still to try, its promise times eight plus its index. Zero for the rest.
    queue: [u32; 6],
    /// The move being searched.
    current: usize,
}

pub struct Search {
    frames: Vec<Frame>,
    /// How many frames are open.
    depth: usize,
    /// The question to ask next: a board and the take that its mover needs.
    next: (Board, i32),
}

impl Search {
    /// The board must not be over, and `need` must be from 1 to the stones in play.
    pub fn new(board: Board, need: i32) -> Search {
        Search {
            frames: Vec::new(),
            depth: 0,
            next: (board, need),
        }
    }

    /// Searches until the solver has counted `deadline` nodes, or there is an answer. An answer of
    /// `need` or more is a lower bound on the take, and any other is an upper bound.
    pub fn run(&mut self, solver: &mut Solver, deadline: u64) -> Option<i32> {
        while solver.nodes < deadline {
            if self.depth == self.frames.len() {
                self.frames.push(Frame::default());
            }
            let mut frame = &mut self.frames[self.depth];
            frame.open(solver, self.next.0, self.next.1);
            self.next = loop {
                if let Some(question) = frame.next_question() {
                    break question;
                }
                let take = frame.close(solver);
                let Some(parent) = self.depth.checked_sub(1) else {
                    return Some(take);
                };
                self.depth = parent;
                frame = &mut self.frames[parent];
                let sown = frame.moves[frame.current];
                frame.best = frame.best.max(frame.take_after(sown, take));
            };
            self.depth += 1;
        }
        None
    }
}

impl Frame {
    /// Settles each move that the tables or the stones left can settle, and queues the others.
    #[inline(always)]
    fn open(&mut self, solver: &mut Solver, board: Board, need: i32) {
        let stones = board.stones();
        (self.board, self.stones, self.need) = (board, stones, need);
        (self.best, self.queue, self.opened) = (0, [0; 6], solver.nodes);
        solver.nodes += 1;
        for pit in board.moves() {
            let sown = board.sow(pit, solver.rule);
            let (least, most) = if sown.board.is_over() {
                let take = sown.gain + stones_in(sown.board.near);
                (take, take)
            } else {
                let (lower, upper) = solver.known(sown.next(), stones - sown.gain);
                let (a, b) = (self.take_after(sown, lower), self.take_after(sown, upper));
                (a.min(b), a.max(b))
            };
            if least >= need {
                self.best = least;
                return;
            }
            if most < need {
                self.best = self.best.max(most);
                continue;
            }
            let promise = if sown.again {
                100
            } else {
                1 + sown.gain as u32
            };
            self.moves[pit] = sown;
            self.queue[pit] = promise * 8 + pit as u32;
        }
    }

    /// The question that the most promising untried move poses, unless the frame is settled.
    /// After a free turn the same player needs the rest; otherwise the opponent needs enough to
    /// leave too little.
    #[inline(always)]
    fn next_question(&mut self) -> Option<(Board, i32)> {
        let first = self.queue.into_iter().fold(0, u32::max);
        if self.best >= self.need || first == 0 {
            return None;
        }
        self.current = first as usize % 8;
        self.queue[self.current] = 0;
        let sown = self.moves[self.current];
        let (rest, enough) = (self.need - sown.gain, self.stones - self.need + 1);
        Some((sown.next(), select_unpredictable(sown.again, rest, enough)))
    }

    /// What a move takes in all, if whoever moves next takes `next`.
    #[inline(always)]
    fn take_after(&self, sown: Sown, next: i32) -> i32 {
        select_unpredictable(sown.again, sown.gain + next, self.stones - next)
    }

    #[inline(always)]
    fn close(&self, solver: &mut Solver) -> i32 {
        if let Some(slot) = solver.table.slot(self.board) {
            let reached = self.best >= self.need;
            let (lower, upper) = select_unpredictable(reached, (self.best, 127), (0, self.best));
            solver
                .table
                .put(slot, lower, upper, solver.nodes - self.opened);
        }
        self.best
    }
}
