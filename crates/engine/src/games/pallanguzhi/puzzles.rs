//! Pallanguzhi's puzzles: lines in which one move at a time keeps a proven win of the round.

use std::ops::RangeInclusive;

use rules::{Game, Ply, Position, Sowing, Variant};

use super::search::Search;
use crate::{
    games::mining::{only, opened},
    puzzle::{Puzzle, Theme},
    search::slices::finish,
};

/// With more, the relays are too long for a person to count.
const SEEDS_IN_PLAY: RangeInclusive<u8> = 6..=26;
const MOST_MOVES: usize = 5;
const NODES: u64 = 1_000_000;
/// For each grade, the deepest search that it may need, in moves.
const GRADE_DEPTHS: [u8; Puzzle::TOP_GRADE as usize] = [1, 2, 4, 6, 10];

pub fn puzzle_at(start: Position) -> Option<Puzzle> {
    let opening = opened(start, Variant::Pallanguzhi.rules());
    let line = solve(opening.filter(|_| SEEDS_IN_PLAY.contains(&start.in_play()))?)?;
    let depths = (0..line.plies().len())
        .step_by(2)
        .map(|index| depth_that_finds(&line, index));
    let depth = depths.collect::<Option<Vec<_>>>()?.into_iter().max()?;
    let grade = 1 + GRADE_DEPTHS.iter().position(|&most| depth <= most)?;
    let captures = |ply: &Ply| ply.sowing.capture.is_some();
    let theme = match line.plies() {
        [first, answer, ..] if !captures(first) && captures(answer) => Theme::Sacrifice,
        [first, ..]
            if !captures(first)
                && line
                    .prefix(0)
                    .sowings()
                    .any(|sowing| sowing.capture.is_some()) =>
        {
            Theme::Quiet
        }
        [.., last] if !captures(last) => Theme::Ending,
        _ => Theme::Capture,
    };
    // An easy puzzle is also short.
    (line.plies().len() < 2 * (grade + 1)).then(|| Puzzle::new(line, grade, theme))
}

/// The line of only winning moves and best answers, until the round is decided or a capture has been prepared.
fn solve(mut game: Game) -> Option<Game> {
    for earlier in 0..MOST_MOVES {
        let (win, _) = only(values(&game)?.into_iter().filter(|&(_, value)| value > 0))?;
        game.play(win.pit).ok()?;
        if game.decided_for().is_some() || (earlier > 0 && win.capture.is_some()) {
            return Some(game);
        }
        let answers = values(&game)?.into_iter();
        let (answer, _) = answers.max_by_key(|(sowing, value)| (*value, sowing.after.lead()))?;
        game.play(answer.pit).ok()?;
    }
    None
}

/// Each move with its value for the mover, if all are proven.
fn values(game: &Game) -> Option<Vec<(Sowing, i16)>> {
    let value = |sowing: Sowing| {
        let after = game.after(&sowing);
        if after.is_over() {
            return Some((sowing, sowing.after.lead()));
        }
        let bounds = finish(Search::new(&after, NODES).bounds(i16::MIN..=i16::MAX, &|| false));
        (bounds.start() == bounds.end()).then_some((sowing, -bounds.start()))
    };
    game.sowings().map(value).collect()
}

/// The shallowest search that chooses the line's move, and still does one move deeper.
fn depth_that_finds(line: &Game, index: usize) -> Option<u8> {
    let finds = |depth| {
        let mut search = Search::new(&line.prefix(index), NODES);
        finish(search.choose(depth, Default::default(), &|| false));
        search.pit() == Some(line.plies()[index].sowing.pit)
    };
    (1..=*GRADE_DEPTHS.last()?).find(|&depth| finds(depth) && finds(depth + 1))
}
