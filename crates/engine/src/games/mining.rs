//! Puzzles that the solver proves, and what other miners share.

use std::ops::RangeInclusive;

use rules::{Game, Next, Pit, Ply, Position, Ruleset, Setup, Side, Sowing};

use super::interface::{Miner, Tools};
use crate::{
    Situation,
    puzzle::{Puzzle, Theme},
    search::{
        lookahead::{Horizon, Judge, Lookahead},
        slices::finish,
        solver::{Config, Packing, Query, Solver},
    },
};

const FEWEST_STONES: u8 = 7;
const PLAYER_MOVES: RangeInclusive<usize> = 2..=6;
const FEWEST_CHOICES: usize = 3;
/// For each grade, the deepest search that it may need, in sowings.
const GRADE_DEPTHS: [u8; Puzzle::TOP_GRADE as usize] = [2, 4, 6, 9, 13];

/// Tells whether a move saves a threatened pile.
pub type Defends = fn(Situation, &Sowing) -> bool;

/// The miner of a game that the solver can play. It solves every board with up to `most_stones` in
/// play, so a game that captures less needs a lower limit.
pub fn solving(
    tools: &Tools,
    packing: &'static Packing,
    judge: &'static Judge,
    most_stones: u8,
    defends: Defends,
) -> Miner {
    let mut solver = tools.solver(
        packing,
        Config {
            endgame_stones: 14,
            ..Config::BROWSER
        },
    );
    solver.grow_endgame(u64::MAX);
    Box::new(move |start| {
        let fits = (FEWEST_STONES..=most_stones).contains(&start.in_play());
        fits.then(|| puzzle_at(start, &mut solver, judge, defends))?
    })
}

/// The game that begins at `start`, if it is still open and has choices enough for a puzzle.
pub fn opened(start: Position, rules: Ruleset) -> Option<Game> {
    let game = Game::new(Setup {
        start,
        ..rules.setup()
    });
    (game.decided_for().is_none() && game.sowings().count() >= FEWEST_CHOICES).then_some(game)
}

pub fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}

/// A board that is won within a few moves, as many as its grade, each the only one that wins so soon.
/// `wins_within` tells whether a side can force a win within so many moves by both.
pub fn quickest_win(
    start: Position,
    rules: Ruleset,
    wins_within: fn(&Game, Side, u8) -> bool,
) -> Option<Puzzle> {
    let mut game = opened(start, rules)?;
    // How many moves the player needs after this sowing, of at most `most`.
    let needs = |game: &Game, sowing: &Sowing, most: u8| {
        let mut after = game.clone();
        let answers = u8::from(after.play(sowing.pit).ok()?.side == Side::North);
        (answers..=most).find(|&moves| wins_within(&after, Side::South, 2 * moves - answers))
    };
    let grade =
        (1..=Puzzle::TOP_GRADE).find(|&moves| wins_within(&game, Side::South, 2 * moves - 1))?;
    for left in (0..grade).rev() {
        let win = only(
            game.sowings()
                .filter(|sowing| needs(&game, sowing, left).is_some()),
        )?;
        game.play(win.pit).ok()?;
        if left > 0 {
            let answer = game
                .sowings()
                .find(|sowing| needs(&game, sowing, left) == Some(left))?;
            game.play(answer.pit).ok()?;
        }
    }
    let (first, last) = (game.plies().first()?, game.plies().last()?);
    let could_capture = game
        .prefix(0)
        .sowings()
        .any(|sowing| sowing.capture.is_some());
    let gives_up = game
        .plies()
        .iter()
        .any(|ply| ply.side == Side::North && ply.sowing.capture.is_some());
    let theme = match (first.sowing.capture, last.sowing.capture) {
        _ if gives_up => Theme::Sacrifice,
        (None, _) if could_capture => Theme::Quiet,
        (_, None) => Theme::Ending,
        (_, Some(_)) => Theme::Capture,
    };
    Some(Puzzle::new(game, grade.into(), theme))
}

fn puzzle_at(
    start: Position,
    solver: &mut Solver,
    judge: &'static Judge,
    defends: Defends,
) -> Option<Puzzle> {
    let solution = solve(opened(start, solver.rule())?, solver)?;
    let theme = theme(&solution, defends)?;
    let depths: Option<Vec<u8>> = players_moves(&solution)
        .map(|ply| depth_that_finds(ply, solver.rule(), judge))
        .collect();
    // A line that a glance at each move's gain finds is no puzzle.
    let depth = depths?.into_iter().max().filter(|&depth| depth > 1)?;
    let grade = 1 + GRADE_DEPTHS.iter().position(|&most| depth <= most)?;
    // An easy puzzle is also short.
    (players_moves(&solution).count() <= grade + 1).then(|| Puzzle::new(solution, grade, theme))
}

/// The line of only winning moves and best answers. It ends once the point is made: the player has
/// captured, or holds more than half of the stones, or has more than one way to win.
fn solve(mut game: Game, solver: &mut Solver) -> Option<Game> {
    let (mut moves, mut length) = (0, 0);
    while let Some(side) = game.turn() {
        let situation = Situation::of(&game);
        if side == Side::North {
            game.play(best_answer(situation, solver)?.pit).ok()?;
            continue;
        }
        let Some(sowing) = only_win(situation, solver) else {
            break;
        };
        game.play(sowing.pit).ok()?;
        moves += 1;
        let won = game.store(Side::South) >= game.setup().winning_store();
        if won || situation.sowings().count() > 1 {
            length = game.plies().len();
        }
        let cashed = sowing.capture.is_some() && PLAYER_MOVES.contains(&moves);
        if won || cashed || moves > *PLAYER_MOVES.end() {
            break;
        }
    }
    let line = game.prefix(length);
    (moves <= *PLAYER_MOVES.end() && PLAYER_MOVES.contains(&players_moves(&line).count()))
        .then_some(line)
}

fn only_win(situation: Situation, solver: &mut Solver) -> Option<Sowing> {
    only(situation.sowings().filter(|sowing| {
        Query::sowing(&situation.position, sowing.pit, situation.rules)
            .is_some_and(|query| query.at_least(1).finish(solver) >= 1)
    }))
}

/// A move that loses by the least; among those, the one that gains the most at once.
fn best_answer(situation: Situation, solver: &mut Solver) -> Option<Sowing> {
    let values = solver.move_values(&situation.position);
    situation
        .sowings()
        .max_by_key(|sowing| (values[sowing.pit.index()], sowing.after.lead()))
}

fn players_moves(solution: &Game) -> impl Iterator<Item = &Ply> {
    solution
        .plies()
        .iter()
        .filter(|ply| ply.side == Side::South)
}

/// The shallowest search that prefers the move to all others, and still does one sowing deeper.
fn depth_that_finds(ply: &Ply, rules: Ruleset, judge: &'static Judge) -> Option<u8> {
    let mut bias = [0; Pit::MOST];
    bias[ply.sowing.pit.index()] = -1;
    let finds = |depth| {
        let mut search = Lookahead::new(rules, judge, Horizon::plain(depth));
        finish(search.choose(ply.before, bias)) == Some(ply.sowing)
    };
    (1..=*GRADE_DEPTHS.last()?).find(|&depth| finds(depth) && finds(depth + 1))
}

fn theme(solution: &Game, defends: Defends) -> Option<Theme> {
    let start = Situation::of(&solution.prefix(0));
    let (first, later) = solution.plies().split_first()?;
    let is_forcing = |sowing: Sowing| sowing.next == Next::Again || sowing.capture.is_some();
    let gives_a_pile = later
        .iter()
        .take_while(|ply| ply.side == Side::North)
        .any(|ply| {
            ply.sowing
                .capture
                .is_some_and(|capture| capture.stones >= 3)
        });
    Some(match first.sowing {
        Sowing {
            next: Next::Again, ..
        } => Theme::Chain,
        Sowing {
            capture: Some(_), ..
        } => Theme::Capture,
        _ if gives_a_pile => Theme::Sacrifice,
        sowing if defends(start, &sowing) => Theme::Defence,
        _ if later.last()?.sowing.capture.is_some() => Theme::Capture,
        _ if start.sowings().any(is_forcing) => Theme::Quiet,
        _ if start.position.in_play() <= 14 => Theme::Ending,
        _ => return None,
    })
}
