//! A game on this device: against the computer, or between two players.

use engine::{Level, Situation, games, message::Job};
use rules::{Game, MoveError, Pit, Setup, Side, Variant};

use super::{Conclusion, Finished, Mode, Names, Opponent, Who, house_rules::HouseRules};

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
    /// The player has ended it, once a store held more than half.
    pub ended_early: bool,
    /// Only two players have any.
    pub names: Names,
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
            ended_early: false,
            names: Names::default(),
        }
    }

    /// The game that a mode starts with.
    pub fn first(id: String, mode: Mode, variant: Variant) -> LocalGame {
        let level = (mode == Mode::Computer).then_some(Level::Easy);
        LocalGame::new(id, level, HouseRules::usual(variant).setup(Side::South, 0))
    }

    /// The same opponent and rules with the other player starting. A practice position is played
    /// again from the same side, and the computer is given no start that could end the game.
    pub fn rematch(&self, id: String) -> LocalGame {
        let setup = self.game.setup();
        let setup = match self.level {
            _ if self.practice => setup,
            Some(_) => with_a_say(setup.rematch()),
            None => setup.rematch(),
        };
        LocalGame {
            practice: self.practice,
            names: self.names.clone(),
            ..LocalGame::new(id, self.level, setup)
        }
    }

    /// The same rules against another level.
    pub fn against(&self, id: String, level: Level) -> LocalGame {
        LocalGame::new(id, Some(level), with_a_say(self.game.setup()))
    }

    pub fn mode(&self) -> Mode {
        self.level.map_or(Mode::SameDevice, |_| Mode::Computer)
    }

    pub fn opponent(&self) -> Opponent {
        self.level.map_or(Opponent::SameDevice, Opponent::Computer)
    }

    /// South and North.
    pub fn players(&self) -> [Who; 2] {
        self.names.given_to(Who::pair(Some(self.opponent())))
    }

    pub fn is_human(&self, side: Side) -> bool {
        side == Side::South || self.level.is_none()
    }

    /// Whether replacing this game would throw away somebody's moves.
    pub fn in_progress(&self) -> bool {
        self.last_decision().is_some() && !self.is_over()
    }

    /// The side to move, or `None` once the game is over.
    pub fn turn(&self) -> Option<Side> {
        self.game.turn().filter(|_| !self.ended_early)
    }

    pub fn is_over(&self) -> bool {
        self.turn().is_none()
    }

    /// How it ended, once it has.
    pub fn conclusion(&self) -> Option<Conclusion> {
        match self.game.decided_for().filter(|_| self.ended_early) {
            Some(winner) => Some(Conclusion::Resigned(winner.other())),
            None => self.game.is_over().then_some(Conclusion::Played),
        }
    }

    /// Whether the rest of a game against the computer can no longer change who wins.
    pub fn can_end_early(&self) -> bool {
        self.level.is_some() && !self.is_over() && self.game.decided_for().is_some()
    }

    pub fn end_early(&mut self) {
        if self.can_end_early() {
            self.ended_early = true;
            self.revision = self.revision.saturating_add(1);
        }
    }

    /// Whether to show another tab's game in place of this one: any but an earlier state of this one.
    pub fn yields_to(&self, other: &LocalGame) -> bool {
        self.id != other.id || other.revision >= self.revision
    }

    /// Whether `later` is this game, or this game played on.
    pub fn leads_to(&self, later: &Game) -> bool {
        self.game.setup() == later.setup() && later.plies().starts_with(self.game.plies())
    }

    pub fn play(&mut self, pit: Pit) -> Result<(), MoveError> {
        if self.ended_early {
            return Err(MoveError::GameOver);
        }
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
            self.ended_early = false;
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
        let level = self.level.filter(|_| self.turn() == Some(Side::North))?;
        let facts = games::facts(self.game.setup().variant());
        let is_provable = !self.practice && (facts.top_level_covers)(&self.game.setup());
        // Only an edited save has a level that its game lacks.
        let job = match facts.levels.contains(&level) && (level != Level::Perfect || is_provable) {
            true => Job::Move {
                situation,
                level,
                seed,
            },
            false => Job::BestReply { situation, seed },
        };
        Some(job.within(&self.game))
    }

    /// The entry for the history, once the game is over. A game in which the player made no move has none.
    pub fn finished(&self, at: u64) -> Option<Finished> {
        self.last_decision().and(self.result(at))
    }

    /// How the game came out, whether or not that is recorded.
    pub fn result(&self, at: u64) -> Option<Finished> {
        let mut finished = Finished::new(
            &self.id,
            at,
            self.opponent(),
            &self.game,
            self.conclusion()?,
        )?;
        finished.names = self.names.clone();
        Some(finished.helped(self.assisted, self.practice))
    }

    fn last_decision(&self) -> Option<usize> {
        let plies = self.game.plies();
        plies.iter().rposition(|ply| self.is_human(ply.side))
    }
}

/// The set-up with the player starting, if the computer's first turn could settle the game.
pub(super) fn with_a_say(setup: Setup) -> Setup {
    match games::facts(setup.variant()).favours_opener {
        true => Setup {
            opener: Side::South,
            ..setup
        },
        false => setup,
    }
}

#[cfg(test)]
mod tests {
    use rules::Variant;

    use super::*;

    fn after(mode: Mode, moves: &str) -> LocalGame {
        let mut local = LocalGame::first("id".into(), mode, Variant::default());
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
    fn a_decided_game_can_be_ended_as_that_result_and_taken_up_again() {
        let start = "1,1,0,0,2,1,24,1,1,1,1,1,1,13".parse().unwrap();
        let mut local = LocalGame::new(
            "id".into(),
            Some(Level::Easy),
            Setup {
                start,
                ..Setup::STANDARD
            },
        );
        local.end_early();
        local.play(Pit::ALL[5]).unwrap();
        local.end_early();
        assert_eq!(
            local.finished(0).unwrap().verdict,
            crate::play::Verdict::Win
        );
        assert!(!local.in_progress());
        assert_eq!(local.play(Pit::ALL[0]), Err(MoveError::GameOver));
        local.undo();
        assert_eq!(local.turn(), Some(Side::South));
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

    #[test]
    fn fault_61_neither_a_rematch_nor_the_next_level_lets_the_computer_start_avalanche() {
        let next_openers = |level, setup| {
            let local = LocalGame::new("id".into(), level, setup);
            let next = [
                local.rematch("a".into()),
                local.against("b".into(), Level::Hard),
            ];
            next.map(|next| next.game.setup().opener)
        };
        let (avalanche, easy) = (Variant::Avalanche.setup(), Some(Level::Easy));
        for setup in [avalanche, avalanche.rematch()] {
            assert_eq!(next_openers(easy, setup), [Side::South; 2]);
        }
        assert_eq!(next_openers(None, avalanche)[0], Side::North);
        assert_eq!(
            next_openers(easy, Variant::Oware.setup()),
            [Side::North, Side::South]
        );
    }

    #[test]
    fn fault_61_a_game_with_no_move_of_the_players_is_shown_and_not_recorded() {
        let setup = Variant::Avalanche.setup().rematch();
        let mut local = LocalGame::new("id".into(), Some(Level::Hard), setup);
        for pit in games::avalanche::richest_turn(&setup.start).pits {
            local.play(pit).unwrap();
        }
        local.end_early();
        assert_eq!(local.result(0).unwrap().verdict, crate::play::Verdict::Loss);
        assert_eq!(local.finished(0), None);
    }
}
