//! A game on this device: against the computer, or between two players.

use engine::{Level, Situation, message::Job, perfect};
use rules::{Game, MoveError, Pit, Setup, Side};

use super::{Conclusion, Finished, Mode, Opponent};

#[derive(Clone, Debug, PartialEq)]
pub struct LocalGame {
    /// Random. The game keeps it through undo and reload, and so counts once.
    pub id: String,
    /// Rises with every change, so that two tabs can tell whose copy is newer.
    pub revision: u32,
    /// The computer's level, or `None` for two players.
    pub level: Option<Level>,
    pub game: Game,
    /// Undo or a hint was used.
    pub assisted: bool,
    /// It began from a position of the player's choosing, so it stays out of the record.
    pub practice: bool,
}

impl LocalGame {
    pub fn new(id: String, level: Option<Level>, setup: Setup) -> LocalGame {
        LocalGame {
            id,
            revision: 0,
            level,
            game: Game::new(setup),
            assisted: false,
            practice: false,
        }
    }

    /// The game that a mode starts with.
    pub fn first(id: String, mode: Mode) -> LocalGame {
        let level = (mode == Mode::Computer).then_some(Level::Easy);
        LocalGame::new(id, level, Setup::STANDARD)
    }

    /// The same opponent and rules with the other player starting. A practice position is played
    /// again from the same side.
    pub fn rematch(&self, id: String) -> LocalGame {
        let setup = self.game.setup();
        let setup = if self.practice {
            setup
        } else {
            setup.rematch()
        };
        LocalGame {
            practice: self.practice,
            ..LocalGame::new(id, self.level, setup)
        }
    }

    pub fn mode(&self) -> Mode {
        self.level.map_or(Mode::SameDevice, |_| Mode::Computer)
    }

    pub fn opponent(&self) -> Opponent {
        self.level.map_or(Opponent::SameDevice, Opponent::Computer)
    }

    pub fn is_human(&self, side: Side) -> bool {
        side == Side::South || self.level.is_none()
    }

    /// Whether replacing this game would throw away somebody's moves.
    pub fn in_progress(&self) -> bool {
        self.last_decision().is_some() && !self.game.is_over()
    }

    /// Whether to show another tab's game in place of this one: the same game taken further, or
    /// any game when this one has not been touched.
    pub fn yields_to(&self, other: &LocalGame) -> bool {
        if self.id == other.id {
            other.revision > self.revision
        } else {
            self.revision == 0 && !self.practice
        }
    }

    pub fn play(&mut self, pit: Pit) -> Result<(), MoveError> {
        self.game.play(pit)?;
        self.revision = self.revision.saturating_add(1);
        Ok(())
    }

    pub fn can_undo(&self) -> bool {
        self.last_decision().is_some()
    }

    /// Takes back the last move that a person made, and all of the computer's after it.
    pub fn undo(&mut self) {
        if let Some(ply) = self.last_decision() {
            self.game = self.game.prefix(ply);
            self.mark_assisted();
        }
    }

    pub fn mark_assisted(&mut self) {
        self.assisted = self.level.is_some();
        self.revision = self.revision.saturating_add(1);
    }

    /// The computer's seed for its next move. A reload or a second tab gets the same reply.
    pub fn seed(&self) -> u32 {
        let mix = |seed: u32, byte: u8| (seed ^ u32::from(byte)).wrapping_mul(0x0100_0193);
        self.id.bytes().fold(self.game.plies().len() as u32, mix)
    }

    /// What the engine must work out, if the computer is to move.
    pub fn reply_job(&self) -> Option<Job> {
        let (situation, seed) = (Situation::of(&self.game), self.seed());
        let level = self
            .level
            .filter(|_| self.game.turn() == Some(Side::North))?;
        let provable = !self.practice && perfect::covers(&self.game.setup());
        Some(match level {
            Level::Perfect if !provable => Job::BestReply { situation, seed },
            _ => Job::Move {
                situation,
                level,
                seed,
            },
        })
    }

    /// The entry for the history, once the game is over.
    pub fn finished(&self, at: u64) -> Option<Finished> {
        let finished = Finished::new(
            &self.id,
            at,
            self.opponent(),
            &self.game,
            Conclusion::Played,
        )?;
        Some(finished.helped(self.assisted, self.practice))
    }

    fn last_decision(&self) -> Option<usize> {
        let plies = self.game.plies();
        plies.iter().rposition(|ply| self.is_human(ply.side))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(mode: Mode, moves: &str) -> LocalGame {
        let mut local = LocalGame::first("id".into(), mode);
        local.game.play_all(moves).unwrap();
        local
    }

    #[test]
    fn undo_takes_back_one_decision_and_every_reply() {
        let mut local = after(Mode::Computer, "3621");
        for left in ["3", "", ""] {
            local.undo();
            assert_eq!(local.game.to_string(), left);
            assert_eq!(local.game.turn(), Some(Side::South));
        }
        assert!(local.assisted && !local.can_undo());
    }

    #[test]
    fn two_players_undo_one_sowing_at_a_time() {
        let mut local = after(Mode::SameDevice, "3621");
        local.undo();
        assert_eq!(local.game.to_string(), "362");
        assert!(!local.assisted);
    }

    #[test]
    fn the_computers_opening_alone_is_no_game_in_progress() {
        let mut local = after(Mode::Computer, "").rematch("next".into());
        local.game.play_all("36").unwrap();
        assert!(!local.in_progress() && !local.can_undo());
        local.game.play_all("2").unwrap();
        assert!(local.in_progress());
    }
}
