//! Games and positions, in any of the ways that [`written`] reads.

use anyhow::{Result, anyhow, ensure};
use rules::{
    Game, MoveError, Rounds, Setup,
    written::{self, Unreadable},
};

use crate::lines;

/// The game that is played from `setup`, unless its record names another start.
pub fn game(text: &str, setup: Setup) -> Result<Game> {
    let read = written::read_game(text, setup).map_err(|fault| {
        let lacks_rounds = setup.rules.description().has_rounds()
            && setup.rules.rounds() == Rounds::One
            && matches!(&fault, Unreadable::Move(fault) if fault.cause == MoveError::GameOver);
        match () {
            () if written::read_board(text, setup).is_ok() => {
                anyhow!("{fault}; this looks like a position, and a game is wanted")
            }
            () if lacks_rounds => anyhow!("{fault}; a match needs --rounds"),
            () => fault.into(),
        }
    })?;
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
    let read = written::read_board(text, setup).map_err(|fault| {
        match written::read_game(text, setup) {
            Ok(read) if !read.game.plies().is_empty() => {
                anyhow!("{fault}; if this is a game, `kalah replay` gives its position")
            }
            _ => fault.into(),
        }
    })?;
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
