use protocol::{Face, Name};

use super::preferences::Speed;
use crate::lang::Lang;

/// What an import or a move did.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Imported {
    /// Finished games that were added.
    pub games: usize,
    /// Results that gave way to a later one, because their game was undone and finished anew.
    pub replaced: usize,
    /// Games in progress here that the other device has finished.
    pub ended: usize,
    /// Games in progress that were added, or taken further.
    pub running: usize,
    /// Those of them that are not on the board, because another game is. They wait in Games.
    pub running_skipped: usize,
    pub tables: usize,
    /// Tournaments on wooden boards that were added, or taken further.
    pub tournaments: usize,
    pub clubs: usize,
    /// Clubs that did not come, because someone else is a member of them here.
    pub clubs_left: usize,
    pub reviews: usize,
    pub mistakes: usize,
    pub puzzles: usize,
    /// Whether it brought other progress, such as days of the daily puzzle or a finished lesson.
    pub learning: bool,
    /// Whether it brought the homework that was being put together there.
    pub homework: bool,
    pub settings: bool,
    pub name: bool,
    pub face: bool,
    // What was chosen there, where something else was chosen here. Ours stays until the player says.
    pub other_name: Option<Name>,
    pub other_face: Option<Face>,
    pub other_lang: Option<Lang>,
    pub other_speed: Option<Speed>,
}
