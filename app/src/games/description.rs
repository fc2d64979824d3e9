//! What a game tells the page. Its rules are in `rules`, and its levels in `engine`.

use engine::{Level, Skill, puzzle::Theme};
use rules::{Game, Position, Ruleset, Variant};

use super::lesson::{Exercise, game_from};
use crate::lang::{Lang, Passage, Phrase};

/// A [`Passage`] that is not yet in any language.
type Caption = fn(Lang) -> Passage;
/// Tells of a capture, from its doer, its stones and its pits.
type CaptureTeller = fn(Lang, String, u8, usize) -> String;

/// What Play says about a game. Its strings must be in the first download, or the summary's in a table's.
pub struct Words {
    /// Its name, and what sets it apart.
    pub name: Caption,
    /// Where it is played, in a word or two.
    pub home: Phrase,
    pub look: Look,
    /// The move that it is known by, as an SVG path over the picker's board. That is 96 by 40, with
    /// its rows at heights 11 and 29, between 18 and 78.
    pub motif: &'static str,
    /// What a closed pit is called, in a game where it belongs to the player of the other row.
    pub held_pit: Option<Phrase>,
    /// One for each of the house rules in its description.
    pub house_rules: &'static [Caption],
    /// What to know before choosing other stones than the usual.
    pub stones_note: Option<Phrase>,
    /// For the boards that the engine offers in place of the even one.
    pub uneven_start: Option<Caption>,
    /// The rules in force, for someone who knows how to sow.
    pub summary: fn(Lang, Ruleset) -> Vec<&'static str>,
    /// How a level plays, where the line for every game is not true of this one.
    pub level: fn(Lang, Level) -> Option<&'static str>,
    /// For a capture that began in the opponent's row.
    pub far_capture: Option<CaptureTeller>,
}

/// What a game's board and stones look like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    /// Heaps of coloured glass, on light wood.
    Glass,
    /// Cowrie shells in round cups, on dark wood.
    Cowries,
    /// Stones that lie in pairs, so that an odd one stands out.
    Pairs,
}

impl Look {
    /// Its class in the style sheets.
    pub fn class(self) -> &'static str {
        match self {
            Look::Glass => "glass",
            Look::Cowries => "cowries",
            Look::Pairs => "pairs",
        }
    }
}

/// What Learn and the coach say about a game.
pub struct Course {
    pub lesson: &'static [Exercise],
    pub pictures: &'static [Picture],
    /// The exact rules, in order.
    pub rules: fn(Lang) -> Vec<&'static str>,
    /// What to practise, where the words for every game do not fit.
    pub advice: fn(Lang, Skill) -> Option<Passage>,
    /// Why a board cannot be played from.
    pub already_over: Phrase,
    /// The rule that a board breaks, if it is one that play can never lead to.
    pub broken_rule: fn(Lang, &Position) -> Option<&'static str>,
    /// Why some values on the analysis board stay estimates.
    pub unproven: Phrase,
    pub puzzle_intro: Phrase,
    /// What a puzzle of this grade asks for.
    pub puzzle_task: fn(Lang, u8) -> String,
    /// What is said of a wrong move.
    pub puzzle_missed: Phrase,
    /// What is said of a solved puzzle, where the words for every game do not fit.
    pub puzzle_theme: fn(Lang, Theme) -> Option<Passage>,
}

/// A diagram of "How to play".
pub struct Picture {
    pub board: &'static str,
    /// They are made before the picture is taken.
    pub moves: &'static str,
    /// The pit whose move is previewed.
    pub pit: u8,
    pub caption: Caption,
}

impl Picture {
    pub const fn new(board: &'static str, pit: u8, caption: Caption) -> Picture {
        Picture {
            board,
            moves: "",
            pit,
            caption,
        }
    }

    pub fn game(&self, variant: Variant) -> Game {
        let mut game = game_from(self.board, variant);
        let _ = game.play_all(self.moves);
        game
    }
}
