//! The players of the arena and of the games that puzzles come from.

use std::{fmt, str::FromStr};

use anyhow::{Context, Result};
use engine::{Level, service::Service};
use rand::{RngExt, SeedableRng, rngs::Xoshiro128PlusPlus, seq::IteratorRandom};
use rules::{Game, MoveError, Next, Pit, Setup, Sowing};

use crate::choose;

#[derive(Clone, Copy)]
pub enum Player {
    /// Sows any pit.
    Random,
    /// Takes a free turn, else a capture, else sows any pit.
    Beginner,
    Computer(Level),
}

/// Plays South against North until the game is decided.
pub fn play(service: &mut Service, setup: Setup, players: [Player; 2], seed: u64) -> Result<Game> {
    let mut random = Xoshiro128PlusPlus::seed_from_u64(seed);
    let mut game = Game::new(setup);
    while let Some(side) = game.turn()
        && game.decided_for().is_none()
    {
        game.play(players[side.index()].choose(service, &game, &mut random)?)?;
    }
    Ok(game)
}

impl Player {
    pub fn level(self) -> Option<Level> {
        match self {
            Player::Computer(level) => Some(level),
            Player::Random | Player::Beginner => None,
        }
    }

    fn choose(
        self,
        service: &mut Service,
        game: &Game,
        random: &mut Xoshiro128PlusPlus,
    ) -> Result<Pit> {
        let appeal = |sowing: &Sowing| match self {
            Player::Beginner => (sowing.next == Next::Again, sowing.capture.is_some()),
            _ => (false, false),
        };
        if let Player::Computer(level) = self {
            return choose::ask(service, game, level, random.random());
        }
        let most = game.sowings().map(|sowing| appeal(&sowing)).max();
        let liked = game.sowings().filter(|sowing| Some(appeal(sowing)) == most);
        Ok(liked.choose(random).context(MoveError::GameOver)?.pit)
    }
}

impl FromStr for Player {
    type Err = String;

    fn from_str(name: &str) -> Result<Player, String> {
        match name {
            "random" => Ok(Player::Random),
            "beginner" => Ok(Player::Beginner),
            level => level
                .parse()
                .map(Player::Computer)
                .map_err(|levels| format!("a player is random, beginner or a level; {levels}")),
        }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Player::Random => f.write_str("random"),
            Player::Beginner => f.write_str("beginner"),
            Player::Computer(level) => level.fmt(f),
        }
    }
}
