//! Principal-variation search with a transposition table, deepened until its nodes are spent.
//!
//! The stack is explicit, so a search can stop at any node and go on later as if it had not.
//! A repetition ends the game here as it does in the rules. A score that rests on a repetition of a
//! board from before its own is true only by that path, and is kept out of the table.

use std::rc::Rc;

use rules::{Game, Pit};

use super::{
    board::{Board, repeated},
    evaluation::{Evaluation, ONE},
};
use crate::search::{rows as pits, slices::pause};

/// Added to a finished game's lead, so that a sure win goes before a likely bigger one.
const DECIDED: i32 = 130 * ONE;
const INFINITY: i32 = 2 * DECIDED;
const MAX_DEPTH: u8 = 100;
const SLICE: u64 = 40_000;
/// From this depth on, it pays to order the moves by evaluating each.
const ORDERING_DEPTH: u8 = 2;

/// How a search looks at the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effort {
    /// It looks no more moves ahead than this.
    pub depth: u8,
    /// It stops after this many nodes, once it has a move.
    pub nodes: u64,
}

impl Effort {
    pub const fn nodes(nodes: u64) -> Effort {
        Effort {
            depth: MAX_DEPTH,
            nodes,
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Entry {
    tag: u32,
    at_least: i16,
    at_most: i16,
    depth: u8,
    pit: u8,
}

/// A board to search, to this depth and within this window.
#[derive(Clone, Copy, Default)]
struct Question {
    board: Board,
    depth: u8,
    alpha: i32,
    beta: i32,
    /// Where in the path the boards since the last capture begin.
    quiet_from: usize,
}

/// How thoroughly a move is being searched.
#[derive(Clone, Copy, Default, PartialEq)]
enum Attempt {
    /// Less deep, and only for whether it beats the best.
    Reduced,
    Scout,
    #[default]
    Full,
}

#[derive(Clone, Copy, Default)]
struct Frame {
    question: Question,
    best: i32,
    best_pit: usize,
    /// For each move still to try, its promise times eight plus its pit. Zero for the rest.
    queue: [u32; 6],
    tried: u8,
    pit: usize,
    attempt: Attempt,
    /// The earliest place in the path that a repetition below has led back to.
    repeats: usize,
}

pub struct Search {
    evaluation: Rc<Evaluation>,
    table: Vec<Entry>,
    effort: Effort,
    nodes: u64,
    root: Question,
    frames: Vec<Frame>,
    /// The game's boards since its last capture, then the frames'.
    path: Vec<pits::Board>,
    next: Option<Question>,
    bias: [i32; 6],
    /// The best pit so far, and its score.
    choice: Option<(usize, i32)>,
}

impl Search {
    /// The game must be one of Oware.
    pub fn new(game: &Game, evaluation: Rc<Evaluation>, effort: Effort) -> Search {
        let mut search = Search::with(evaluation, effort);
        search.begin(Board::of(&game.position()), &Board::history(game));
        search
    }

    /// Gives each pit a bonus, in hundredths of a stone, which varies the play.
    #[must_use]
    pub fn biased(mut self, bias: [u16; 6]) -> Search {
        self.bias = bias.map(|hundredths| i32::from(hundredths) * ONE / 100);
        self
    }

    /// Searches at most `budget` more nodes, and tells whether the effort is spent.
    pub fn step(&mut self, budget: u64) -> bool {
        let deadline = self.nodes.saturating_add(budget);
        while let Some(question) = self.next {
            if self.nodes >= self.effort.nodes && self.choice.is_some() {
                break;
            } else if self.nodes >= deadline {
                return false;
            }
            self.nodes += 1;
            let mut answer = self.open(question);
            self.next = loop {
                if let Some(question) = self.resume(answer) {
                    break Some(question);
                }
                answer = Some(self.close());
                if self.frames.is_empty() {
                    break self.deepen();
                }
            };
        }
        true
    }

    /// Spends the effort, a slice at a time.
    pub(super) async fn finished(mut self) -> Search {
        while !self.step(SLICE) {
            pause().await;
        }
        self
    }

    /// The best move so far. There is none if the game is over.
    pub fn pit(&self) -> Option<Pit> {
        self.choice.map(|(pit, _)| Pit::ALL[pit])
    }

    /// The mover's expected final lead.
    pub fn lead(&self) -> i16 {
        ((self.score() + ONE / 2).div_euclid(ONE)) as i16
    }

    pub(super) fn with(evaluation: Rc<Evaluation>, effort: Effort) -> Search {
        let entries = (effort.nodes / 4)
            .min(4u64.saturating_pow(effort.depth.into()))
            .clamp(16, 1 << 20);
        Search {
            evaluation,
            table: vec![Entry::default(); entries.next_power_of_two() as usize],
            effort,
            nodes: 0,
            root: Question::default(),
            frames: Vec::new(),
            path: Vec::new(),
            next: None,
            bias: [0; 6],
            choice: None,
        }
    }

    /// Starts on a board, with the table as it is.
    pub(super) fn begin(&mut self, board: Board, history: &[pits::Board]) {
        self.root = Question {
            board,
            depth: 1,
            alpha: -INFINITY,
            beta: INFINITY,
            quiet_from: 0,
        };
        self.frames.clear();
        history.clone_into(&mut self.path);
        (self.nodes, self.choice) = (0, None);
        self.next = (board.legal() != 0).then_some(self.root);
    }

    /// The expected final lead in the evaluation's unit.
    pub(super) fn score(&self) -> i32 {
        let score = self
            .choice
            .map_or(self.root.board.swept_lead() * ONE, |(pit, score)| {
                score - self.bias[pit]
            });
        if score.abs() > DECIDED {
            score - score.signum() * DECIDED
        } else {
            score
        }
    }

    /// A win that has been found is played at once: looking deeper might put it off for ever.
    fn deepen(&mut self) -> Option<Question> {
        let is_won = self.choice.is_some_and(|(_, score)| score > DECIDED);
        self.root.depth += 1;
        (self.root.depth <= self.effort.depth.min(MAX_DEPTH) && !is_won).then_some(self.root)
    }

    /// The answer, if it needs no search. Otherwise this pushes a frame.
    #[inline(always)]
    fn open(&mut self, question: Question) -> Option<i32> {
        let Question {
            board,
            depth,
            alpha,
            beta,
            quiet_from,
        } = question;
        let again = repeated(board.pits, &self.path[quiet_from..]);
        if let Some((place, parent)) = again.zip(self.frames.last_mut()) {
            parent.repeats = parent.repeats.min(quiet_from + place);
        }
        if again.is_some() || board.legal() == 0 {
            let lead = board.swept_lead();
            return Some(lead * ONE + lead.signum() * DECIDED);
        } else if depth == 0 {
            return Some(self.estimate(board));
        }
        let (slot, tag) = self.slot(board);
        let known = Some(self.table[slot]).filter(|entry| entry.tag == tag);
        if let Some(entry) = known.filter(|entry| entry.depth >= depth && !self.frames.is_empty()) {
            let (at_least, at_most) = (i32::from(entry.at_least), i32::from(entry.at_most));
            if at_least >= beta || at_least == at_most {
                return Some(at_least);
            } else if at_most <= alpha {
                return Some(at_most);
            }
        }
        let first = match self.frames.is_empty() {
            true => self.choice.map(|(pit, _)| pit),
            false => known.map(|entry| usize::from(entry.pit)),
        };
        let mut queue = [0; 6];
        for pit in board.moves() {
            let promise = match board.sow(pit) {
                _ if Some(pit) == first => INFINITY,
                next if depth >= ORDERING_DEPTH => -self.estimate(next),
                next => -next.lead(),
            };
            queue[pit] = (promise + INFINITY) as u32 * 8 + pit as u32;
        }
        self.frames.push(Frame {
            question,
            best: -INFINITY,
            queue,
            repeats: usize::MAX,
            ..Frame::default()
        });
        self.path.push(board.pits);
        None
    }

    /// Takes the answer to the top frame's last question, and poses its next unless it is settled.
    #[inline(always)]
    fn resume(&mut self, answer: Option<i32>) -> Option<Question> {
        let (is_root, reached) = (self.frames.len() == 1, self.path.len());
        let frame = self.frames.last_mut()?;
        let Question {
            board,
            depth,
            beta,
            quiet_from,
            ..
        } = frame.question;
        let bias = |pit: usize| if is_root { self.bias[pit] } else { 0 };
        let score = answer.map(|answer| bias(frame.pit) - answer);
        let beats = score.is_some_and(|score| score > frame.question.alpha.max(frame.best));
        frame.attempt = match frame.attempt {
            Attempt::Reduced if beats => Attempt::Scout,
            Attempt::Scout if beats && score < Some(beta) => Attempt::Full,
            _ => {
                if let Some(score) = score.filter(|&score| score > frame.best) {
                    (frame.best, frame.best_pit) = (score, frame.pit);
                    if is_root {
                        self.choice = Some((frame.pit, score));
                    }
                }
                let promising = frame.queue.into_iter().fold(0, u32::max);
                if frame.best >= beta || promising == 0 {
                    return None;
                }
                frame.pit = promising as usize % 8;
                frame.queue[frame.pit] = 0;
                frame.tried += 1;
                match frame.tried {
                    1 => Attempt::Full,
                    _ if depth == 1 => Attempt::Full,
                    _ if depth >= 4 && !is_root => Attempt::Reduced,
                    _ => Attempt::Scout,
                }
            }
        };
        let (next, alpha) = (
            board.sow(frame.pit),
            frame.question.alpha.max(frame.best) - bias(frame.pit),
        );
        let reduction = match frame.attempt {
            Attempt::Reduced => 1 + u8::from(frame.tried > 2 && depth >= 6) + u8::from(depth >= 12),
            Attempt::Scout | Attempt::Full => 0,
        };
        Some(Question {
            board: next,
            depth: depth - 1 - reduction,
            alpha: if frame.attempt == Attempt::Full {
                -beta
            } else {
                -alpha - 1
            },
            beta: -alpha,
            quiet_from: if next.stores[1] == board.stores[0] {
                quiet_from
            } else {
                reached
            },
        })
    }

    /// Pops a settled frame, and returns its score.
    #[inline(always)]
    fn close(&mut self) -> i32 {
        let Frame {
            question,
            best,
            best_pit,
            repeats,
            ..
        } = self.frames.pop().unwrap_or_default();
        self.path.pop();
        let (slot, tag) = self.slot(question.board);
        if let Some(parent) = self.frames.last_mut() {
            parent.repeats = parent.repeats.min(repeats);
            let is_sound = repeats >= self.path.len();
            self.table[slot] = Entry {
                tag,
                at_least: if is_sound && best > question.alpha {
                    best
                } else {
                    -INFINITY
                } as i16,
                at_most: if is_sound && best < question.beta {
                    best
                } else {
                    INFINITY
                } as i16,
                depth: question.depth,
                pit: best_pit as u8,
            };
        }
        best
    }

    #[inline(always)]
    fn estimate(&self, board: Board) -> i32 {
        board.lead() * ONE + self.evaluation.gain(board.pits)
    }

    #[inline(always)]
    fn slot(&self, board: Board) -> (usize, u32) {
        let near = (board.pits.near | u64::from(board.stores[0]) << 48)
            .wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let hash = (near.rotate_left(29) ^ board.pits.far).wrapping_mul(0xD6E8_FEB8_6659_FD93);
        let hash = (hash ^ (hash >> 32)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        (
            (hash >> 44) as usize & (self.table.len() - 1),
            (hash >> 12) as u32 | 1,
        )
    }
}
