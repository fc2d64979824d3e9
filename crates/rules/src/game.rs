use std::{cmp::Ordering, fmt};

use crate::{Hole, MoveError, Next, Pit, Position, Setup, Side, Sowing, Step};

/// A set-up and the moves played from it. It is written as one digit per sowing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    setup: Setup,
    plies: Vec<Ply>,
}

/// One sowing of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ply {
    pub side: Side,
    /// The board before the move, as `side` sees it.
    pub before: Position,
    pub sowing: Sowing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Win(Side),
    Draw,
}

/// The first move of a written game that cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("move {number} ('{}') cannot be played: {cause}", symbol.escape_default())]
pub struct ReplayError {
    /// Counted from 1.
    pub number: usize,
    pub symbol: char,
    pub cause: MoveError,
}

impl Game {
    /// Far more than people play. It bounds what a room keeps of a game that could go on for ever.
    pub const MOST_MOVES: usize = 20_000;

    pub fn new(setup: Setup) -> Game {
        Game {
            setup,
            plies: Vec::new(),
        }
    }

    /// # Errors
    /// At the first move that cannot be played.
    pub fn replay(setup: Setup, moves: &str) -> Result<Game, ReplayError> {
        let mut game = Game::new(setup);
        game.play_all(moves)?;
        Ok(game)
    }

    /// Plays written moves.
    ///
    /// # Errors
    /// At the first move that cannot be played. Those before it stay played.
    pub fn play_all(&mut self, moves: &str) -> Result<(), ReplayError> {
        for symbol in moves.chars() {
            Pit::from_digit(symbol)
                .ok_or(MoveError::NotAPit(self.setup.start.shape().row()))
                .and_then(|pit| self.play(pit))
                .map_err(|cause| ReplayError {
                    number: self.plies.len() + 1,
                    symbol,
                    cause,
                })?;
        }
        Ok(())
    }

    /// Sows a pit of the side to move.
    ///
    /// # Errors
    /// When the game is over or the pit may not be sown. The game is then unchanged.
    pub fn play(&mut self, pit: Pit) -> Result<Ply, MoveError> {
        let (side, before) = self.latest();
        let sowing = self.sowing(pit)?;
        let ply = Ply {
            side,
            before,
            sowing,
        };
        self.plies.push(ply);
        Ok(ply)
    }

    /// What sowing a pit of the side to move would do.
    ///
    /// # Errors
    /// When the game is over or the pit may not be sown.
    pub fn sowing(&self, pit: Pit) -> Result<Sowing, MoveError> {
        if self.plies.len() >= Game::MOST_MOVES {
            return Err(MoveError::TooLong(Game::MOST_MOVES));
        }
        self.position()
            .play(pit, self.setup.rules, &|board| self.has_stood(board), None)
    }

    /// Every legal move of the side to move, from pit 1 on.
    pub fn sowings(&self) -> impl Iterator<Item = Sowing> + '_ {
        self.setup
            .start
            .shape()
            .pits()
            .filter_map(|pit| self.sowing(pit).ok())
    }

    /// The game once one of its legal sowings is made.
    #[must_use]
    pub fn after(&self, sowing: &Sowing) -> Game {
        let mut game = self.clone();
        let _ = game.play(sowing.pit);
        game
    }

    /// This round's moves since the last capture. Only their boards can come again.
    pub fn since_capture(&self) -> &[Ply] {
        let last = self
            .plies
            .iter()
            .rposition(|ply| ply.sowing.capture.is_some() || ply.sowing.next == Next::Over);
        &self.plies[last.map_or(0, |last| last + 1)..]
    }

    /// The steps of one of this game's moves.
    pub fn steps(&self, ply: &Ply) -> Vec<Step> {
        self.steps_from(&ply.before, ply.sowing.pit, ply.sowing.next == Next::Over)
    }

    /// The steps that sowing a pit of the side to move would take.
    ///
    /// # Errors
    /// When the game is over or the pit may not be sown.
    pub fn preview(&self, pit: Pit) -> Result<Vec<Step>, MoveError> {
        Ok(self.steps_from(&self.position(), pit, self.sowing(pit)?.next == Next::Over))
    }

    /// The game as it stood after its first `plies` moves.
    #[must_use]
    pub fn prefix(&self, plies: usize) -> Game {
        Game {
            setup: self.setup,
            plies: self.plies.iter().take(plies).copied().collect(),
        }
    }

    pub fn setup(&self) -> Setup {
        self.setup
    }

    pub fn plies(&self) -> &[Ply] {
        &self.plies
    }

    /// The side to move, or `None` once the game is over.
    pub fn turn(&self) -> Option<Side> {
        let (side, position) = self.latest();
        (!position.is_over(self.setup.rules)).then_some(side)
    }

    pub fn is_over(&self) -> bool {
        self.turn().is_none()
    }

    /// The board as the side to move sees it; once the game is over, as the last mover does.
    pub fn position(&self) -> Position {
        self.latest().1
    }

    pub fn seen_by(&self, viewer: Side) -> Position {
        match self.latest() {
            (side, position) if side == viewer => position,
            (_, position) => position.flipped(),
        }
    }

    pub fn store(&self, side: Side) -> u8 {
        self.seen_by(side)[Hole::NearStore]
    }

    pub fn has_moved(&self, side: Side) -> bool {
        self.plies.iter().any(|ply| ply.side == side)
    }

    pub fn have_both_moved(&self) -> bool {
        Side::BOTH.into_iter().all(|side| self.has_moved(side))
    }

    /// The side whose store can no longer be beaten, though the game may go on.
    pub fn decided_for(&self) -> Option<Side> {
        let is_full = |&side: &Side| self.store(side) >= self.setup.winning_store();
        (Side::BOTH.into_iter().find(is_full)).filter(|_| self.is_in_last_round())
    }

    /// The result, once the game is over.
    pub fn outcome(&self) -> Option<Outcome> {
        self.is_over()
            .then(|| match self.seen_by(Side::South).lead().cmp(&0) {
                Ordering::Greater => Outcome::Win(Side::South),
                Ordering::Less => Outcome::Win(Side::North),
                Ordering::Equal => Outcome::Draw,
            })
    }

    /// A move that `ends` the game for no other reason does so by repetition.
    fn steps_from(&self, before: &Position, pit: Pit, ends: bool) -> Vec<Step> {
        let mut steps = Vec::new();
        let _ = before.play(pit, self.setup.rules, &|_| ends, Some(&mut steps));
        steps
    }

    /// Whether the side that is not to move has faced this board.
    fn has_stood(&self, board: &Position) -> bool {
        let waiting = self.latest().0.other();
        (self.since_capture().iter()).any(|ply| ply.side == waiting && ply.before == *board)
    }

    fn latest(&self) -> (Side, Position) {
        match self.plies.last() {
            None => (self.setup.opener, self.setup.start.swept(self.setup.rules)),
            Some(ply) if ply.sowing.next == Next::Pass => {
                (ply.side.other(), ply.sowing.next_position())
            }
            Some(ply) => {
                (self.round_after(self.plies.len())).unwrap_or((ply.side, ply.sowing.after))
            }
        }
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.plies.iter().try_for_each(|ply| ply.sowing.pit.fmt(f))
    }
}
