//! The steps of a game's first lesson, and the common ways to judge a move in one.

use rules::{Game, Next, Pit, Setup, Side, Step, Variant};

use crate::lang::{Lang, Passage, Phrase};

/// In place of a board: the game's usual start.
pub const START: &str = "";

pub struct Exercise {
    /// As a position is written.
    pub board: &'static str,
    pub task: fn(Lang) -> Passage,
    /// Judges the game after the learner's move. It may add an answer that shows what that leads to.
    pub is_right: fn(&mut Game) -> bool,
    pub praise: Phrase,
    pub correction: Phrase,
    /// Whether its words call a pit by its number, which the board must then show.
    pub names_pits: bool,
}

/// The learner's move, with any answer that shows what it leads to.
#[derive(Clone, Debug, PartialEq)]
pub struct Attempt {
    pub game: Game,
    pub right: bool,
}

impl Exercise {
    pub fn game(&self, variant: Variant) -> Game {
        game_from(self.board, variant)
    }

    /// `None` if the pit cannot be sown.
    pub fn attempt(&self, variant: Variant, pit: Pit) -> Option<Attempt> {
        let mut game = self.game(variant);
        game.play(pit).ok()?;
        let right = (self.is_right)(&mut game);
        Some(Attempt { game, right })
    }

    pub fn feedback(&self, lang: Lang, is_right: bool) -> &'static str {
        if is_right {
            (self.praise)(lang)
        } else {
            (self.correction)(lang)
        }
    }
}

pub fn game_from(board: &str, variant: Variant) -> Game {
    Game::new(Setup::read(board, variant.rules(), Side::South).unwrap_or(variant.setup()))
}

pub fn last_steps(game: &Game) -> Vec<Step> {
    game.plies()
        .last()
        .map_or(Vec::new(), |ply| game.steps(ply))
}

pub fn has_captured(game: &Game) -> bool {
    game.plies()
        .last()
        .is_some_and(|ply| ply.sowing.capture.is_some())
}

pub fn has_free_turn(game: &Game) -> bool {
    game.plies()
        .last()
        .is_some_and(|ply| ply.sowing.next == Next::Again)
}

/// Plays the first answer that leads to a `wanted` game, and returns whether there was one.
pub fn answer_if(game: &mut Game, wanted: fn(&Game) -> bool) -> bool {
    let found = game
        .sowings()
        .map(|sowing| game.after(&sowing))
        .find(wanted);
    found.map(|after| *game = after).is_some()
}
