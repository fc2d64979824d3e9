//! The atlas: the best pits and the value of the likeliest early positions, whose proofs are slow.
//!
//! A job that could use it sends for it, and goes on without it meanwhile. The standard
//! rules also have a supplement of less likely positions, which is sent for only if a job meets one.

use std::{
    collections::{BTreeMap, HashMap},
    fmt,
};

use rules::{CaptureRule, Pit, Position, Ruleset};

use crate::{
    Situation,
    search::{
        files::DataFile,
        solver::{Query, Solver},
    },
};

/// With fewer stones in play a proof is quick, so the position is not listed.
pub const FEWEST_STONES: u8 = 39;

/// The supplement lists no position with fewer stones in play, as those seldom hold up a review.
pub const SUPPLEMENT_STONES: u8 = 43;

const RARE: char = '*';

/// What is proven about one position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub value: i16,
    /// Every pit that reaches the value.
    pub best: Vec<Pit>,
    /// Whether it is listed for its slow proof, and is not among the likeliest. A `*` then follows the pits.
    pub is_rare: bool,
}

/// The findings for one capture rule.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Atlas(HashMap<Position, Finding>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {0} of the atlas is not a game, its value and its best pits")]
pub struct BadLine(pub usize);

/// The supplement's name in `data/`. It is too large to be part of the install.
pub const SUPPLEMENT_NAME: &str = "atlas-supplement.txt";

pub(super) static SUPPLEMENT: DataFile<Atlas> = DataFile {
    name: SUPPLEMENT_NAME,
    read: |file| read(file, CaptureRule::Standard),
};

fn read(file: &[u8], capture: CaptureRule) -> Option<Atlas> {
    Atlas::parse(str::from_utf8(file).ok()?, capture).ok()
}

/// The atlas for Kalah's `rules`.
pub(super) fn file(rules: Ruleset) -> &'static DataFile<Atlas> {
    if rules.is_usual() {
        &const {
            DataFile {
                name: file_name(CaptureRule::Standard),
                read: |file| read(file, CaptureRule::Standard),
            }
        }
    } else {
        &const {
            DataFile {
                name: file_name(CaptureRule::Empty),
                read: |file| read(file, CaptureRule::Empty),
            }
        }
    }
}

/// The name in `data/` of the atlas for a capture rule.
pub const fn file_name(capture: CaptureRule) -> &'static str {
    match capture {
        CaptureRule::Standard => "atlas.txt",
        CaptureRule::Empty => "atlas-empty-capture.txt",
    }
}

/// Whether an atlas may list the position.
pub fn may_list(position: &Position) -> bool {
    position.total() == Position::STANDARD.total() && position.in_play() >= FEWEST_STONES
}

/// Whether the supplement may list the position.
pub(super) fn may_supplement(Situation { position, rules }: Situation) -> bool {
    rules.is_usual() && may_list(&position) && position.in_play() >= SUPPLEMENT_STONES
}

/// The line that [`entries`] reads as this game, after a line with the `earlier` one.
pub fn line(earlier: &str, moves: &str, finding: &Finding) -> String {
    let pairs = earlier.bytes().zip(moves.bytes());
    let shared = pairs.take_while(|(a, b)| a == b).count();
    let back = "<".repeat(earlier.len() - shared);
    format!("{back}{} {finding}\n", &moves[shared..])
}

/// A whole atlas, from each game's moves. In their order it compresses to half.
pub fn text(findings: &BTreeMap<String, Finding>) -> String {
    let earlier = [""].into_iter().chain(findings.keys().map(String::as_str));
    let lines = earlier.zip(findings);
    lines
        .map(|(earlier, (moves, finding))| line(earlier, moves, finding))
        .collect()
}

/// The lines that are not blank. Each holds a game from the usual start, a space, and the [`Finding`] for
/// its position. The game is that of the line before, less a move for each `<`, and then the moves given.
pub fn entries(
    text: &str,
    capture: CaptureRule,
) -> impl Iterator<Item = Result<(String, Position, Finding), BadLine>> {
    // The positions from the start to the end of `moves`.
    let (mut moves, mut path) = (String::new(), vec![Position::STANDARD]);
    let mut entry = move |line: &str| {
        let (change, finding) = line.split_once(' ')?;
        let added = change.trim_start_matches('<');
        for _ in added.len()..change.len() {
            moves.pop().and(path.pop())?;
        }
        for digit in added.chars() {
            let sowing = path.last()?.sow(Pit::from_digit(digit)?, capture).ok()?;
            path.push(sowing.next_position());
        }
        moves += added;
        let (value, pits) = finding.split_once(' ')?;
        let (is_rare, pits) = (pits.ends_with(RARE), pits.trim_end_matches(RARE));
        let position = *path.last()?;
        let legal = |digit| {
            Pit::from_digit(digit).filter(|&pit| position.legal_pits().any(|own| own == pit))
        };
        let best: Vec<Pit> = pits.chars().map(legal).collect::<Option<_>>()?;
        let value = value.parse().ok().filter(|_| !best.is_empty())?;
        Some((
            moves.clone(),
            position,
            Finding {
                value,
                best,
                is_rare,
            },
        ))
    };
    let lines = (1..)
        .zip(text.lines())
        .filter(|(_, line)| !line.trim().is_empty());
    lines.map(move |(number, line)| entry(line).ok_or(BadLine(number)))
}

impl Atlas {
    /// # Errors
    /// At the first of its [`entries`] that cannot be read.
    pub fn parse(text: &str, capture: CaptureRule) -> Result<Atlas, BadLine> {
        let findings = entries(text, capture)
            .map(|entry| entry.map(|(_, position, finding)| (position, finding)));
        findings.collect::<Result<_, _>>().map(Atlas)
    }

    pub fn get(&self, position: &Position) -> Option<&Finding> {
        self.0.get(position)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Position, &Finding)> {
        self.0.iter()
    }
}

impl Finding {
    /// Solves a position that is not over, however long that takes.
    pub fn prove(solver: &mut Solver, position: &Position) -> Finding {
        let guess = solver.estimate(position, 8).map_or(0, |(_, value)| value);
        let value = Query::position(position).near(guess).finish(solver);
        let rule = solver.rule();
        let reaches = |&pit: &Pit| {
            Query::sowing(position, pit, rule)
                .is_some_and(|query| query.at_least(value).finish(solver) >= value)
        };
        let best = position.legal_pits().filter(reaches).collect();
        Finding {
            value,
            best,
            is_rare: false,
        }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ", self.value)?;
        self.best.iter().try_for_each(|pit| pit.fmt(f))?;
        if self.is_rare { RARE.fmt(f) } else { Ok(()) }
    }
}
