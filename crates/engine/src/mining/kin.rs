//! The puzzles of Avalanche and of Oware.

use std::cmp::Reverse;

use rules::{Game, Position, Setup, Side, Sowing, Variant};

use crate::{
    avalanche::store_within,
    lookahead::fingerprint,
    oware::{self, Effort, Search},
    puzzle::{Puzzle, Theme},
};

const FEWEST_CHOICES: usize = 3;
/// For each grade, the most choices that its chain has.
const CHAIN_LENGTHS: [usize; Puzzle::TOP_GRADE as usize] = [2, 3, 4, 6, 9];
/// For each grade, the deepest count of stones that an Oware puzzle may need, in moves.
const OWARE_DEPTHS: [u8; Puzzle::TOP_GRADE as usize] = [1, 3, 5, 7, 13];
const OWARE_STONES: u8 = 22;
const OWARE_MOVES: usize = 9;
const PROOF_NODES: u64 = 40_000;

/// A board on which exactly one chain of choices passes half of the stones in this turn.
pub fn avalanche_puzzle_at(start: Position) -> Option<Puzzle> {
    let mut game = opened(start, Variant::Avalanche)?;
    let needed = i32::from(game.setup().winning_store());
    while game.decided_for().is_none() {
        let sowing = only(
            game.sowings()
                .filter(|sowing| store_within(sowing, usize::MAX) >= needed),
        )?;
        game.play(sowing.pit).ok()?;
    }
    let length = Some(game.plies().len()).filter(|&length| length > 1)?;
    let grade = CHAIN_LENGTHS.iter().position(|&most| length <= most)?;
    Some(puzzle(game, grade + 1, Theme::Chain))
}

/// A board on which, at each of the player's moves, one pit is proven to win and the others not to.
/// The line ends with the last of those moves that captures or ends the game.
pub fn oware_puzzle_at(start: Position) -> Option<Puzzle> {
    let mut game = opened(start, Variant::Oware).filter(|_| start.in_play() <= OWARE_STONES)?;
    let mut length = None;
    while let Some(sowing) = next_in_line(&game).filter(|_| game.plies().len() < OWARE_MOVES) {
        let is_point = game.play(sowing.pit).ok()?.side == Side::South
            && (sowing.capture.is_some() || game.is_over());
        length = is_point.then_some(game.plies().len()).or(length);
    }
    let game = game.prefix(length?);
    let depths: Option<Vec<u8>> = (0..game.plies().len())
        .step_by(2)
        .map(|index| depth_that_finds(&game, index))
        .collect();
    let depth = depths?.into_iter().max()?;
    let grade = 1 + OWARE_DEPTHS.iter().position(|&most| depth <= most)?;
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
    Some(puzzle(game, grade, theme))
}

/// The player's only win, or the answer whose refutation takes the most work.
fn next_in_line(game: &Game) -> Option<Sowing> {
    if game.turn()? == Side::North {
        return game
            .sowings()
            .min_by_key(|sowing| Reverse(work_to_win(game, sowing)));
    }
    let verdicts: Option<Vec<_>> = game
        .sowings()
        .map(|sowing| Some((sowing, wins(game, &sowing)?)))
        .collect();
    Some(only(verdicts?.into_iter().filter(|&(_, wins)| wins))?.0)
}

/// The shallowest count of stones that prefers a move of the line to all others.
fn depth_that_finds(line: &Game, index: usize) -> Option<u8> {
    let (game, pit) = (line.prefix(index), line.plies()[index].sowing.pit);
    let mut bias = [10; 6];
    bias[pit.index()] = 0;
    (1..=*OWARE_DEPTHS.last()?).find(|&depth| {
        let mut search = Search::new(
            &game,
            Effort {
                depth,
                is_trained: false,
                ..Effort::nodes(PROOF_NODES)
            },
        )
        .biased(bias);
        search.step(u64::MAX);
        search.pit() == Some(pit)
    })
}

/// Whether the sowing wins for its mover, if that can be proven either way.
fn wins(game: &Game, sowing: &Sowing) -> Option<bool> {
    let mut after = game.clone();
    after.play(sowing.pit).ok()?;
    if after.is_over() {
        return Some(sowing.after.lead() > 0);
    }
    let theirs = oware::bounds(&after, -1..=0, &mut { PROOF_NODES });
    (*theirs.end() < 0 || *theirs.start() >= 0).then_some(*theirs.end() < 0)
}

fn work_to_win(game: &Game, answer: &Sowing) -> u64 {
    let (mut after, mut left) = (game.clone(), PROOF_NODES);
    if after.play(answer.pit).is_ok() && !after.is_over() {
        oware::bounds(&after, 0..=1, &mut left);
    }
    PROOF_NODES - left
}

fn opened(start: Position, variant: Variant) -> Option<Game> {
    let game = Game::new(Setup {
        start,
        ..variant.setup()
    });
    (game.decided_for().is_none() && game.sowings().count() >= FEWEST_CHOICES).then_some(game)
}

fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}

fn puzzle(solution: Game, grade: usize, theme: Theme) -> Puzzle {
    let setup = solution.setup();
    Puzzle {
        // A board may be a puzzle in two games.
        id: (fingerprint(&setup.start) >> 32) as u32 ^ setup.variant() as u32,
        solution,
        grade: grade as u8,
        theme,
    }
}
