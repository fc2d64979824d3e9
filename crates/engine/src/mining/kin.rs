//! The puzzles of Avalanche and of Oware. Both end with the game won.

use rules::{Game, Position, Setup, Side, Sowing, Variant};

use crate::{
    avalanche::store_within,
    lookahead::fingerprint,
    oware::wins_within,
    puzzle::{Puzzle, Theme},
};

const FEWEST_CHOICES: usize = 3;
/// For each grade, the most choices that its chain has.
const CHAIN_LENGTHS: [usize; Puzzle::TOP_GRADE as usize] = [2, 3, 4, 6, 9];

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

/// A board that is won within a few moves, as many as its grade, each the only one that wins so soon.
pub fn oware_puzzle_at(start: Position) -> Option<Puzzle> {
    let mut game = opened(start, Variant::Oware)?;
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
    Some(puzzle(game, grade.into(), theme))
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
