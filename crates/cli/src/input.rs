//! Games and positions, in any of the ways that [`written`] reads.

use anyhow::{Result, ensure};
use rules::{Game, Setup, written};

use crate::lines;

/// The game that is played from `setup`, unless its record names another start.
pub fn game(text: &str, setup: Setup) -> Result<Game> {
    let read = written::read_game(text, setup)?;
    ensure_same_game(read.game.setup(), setup)?;
    if read.unplayed > 0 {
        lines::complain(format_args!(
            "a store has over half after move {}, so the later moves are left out",
            read.game.plies().len()
        ));
    }
    Ok(read.game)
}

/// A board under the rules of `setup`.
pub fn board(text: &str, setup: Setup) -> Result<Setup> {
    let read = written::read_board(text, setup)?;
    ensure_same_game(read, setup)?;
    Ok(read)
}

fn ensure_same_game(read: Setup, asked: Setup) -> Result<()> {
    let name = read.variant().name();
    ensure!(
        read.variant() == asked.variant(),
        "this is how {name} is written, so it needs --game {name}"
    );
    Ok(())
}
