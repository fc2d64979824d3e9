//! Oware's puzzles, which end with the game won.

use rules::{Game, Position, Side, Sowing, Variant};

use super::proof::wins_within;
use crate::{
    games::mining::{only, opened},
    puzzle::{Puzzle, Theme},
};

/// A board that is won within a few moves, as many as its grade, each the only one that wins so soon.
pub fn puzzle_at(start: Position) -> Option<Puzzle> {
    let mut game = opened(start, Variant::Oware.rules())?;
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
