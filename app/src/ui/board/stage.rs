//! What the board shows of a game. It trails the game, and can be thrown away at any moment.

use rules::{Game, Hole, Next, Pit, Ply, Side};

use super::stones::{Beat, Stones, beats};
use crate::ui::words::Who;

#[derive(Clone, Debug, PartialEq)]
pub struct Stage {
    /// Whose row is near.
    pub viewer: Side,
    /// By [`Side::index`].
    pub players: [Who; 2],
    pub stones: Stones,
    /// The beat on show, or `None` at rest.
    pub beat: Option<Beat>,
    /// The pit of the side to move that the player is considering.
    pub preview: Option<Pit>,
    /// Why the last tap did nothing.
    pub refusal: Option<Refusal>,
    /// The game has been ended early, so nobody is to move.
    pub stopped: bool,
    game: Game,
    /// How many of the game's moves have begun to show.
    begun: usize,
    /// The rest of the move on show, last beat first.
    pending: Vec<Beat>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    EmptyPit,
    OtherRow,
    NotNow,
    /// It was a long press, which only previews.
    Held,
}

impl Stage {
    /// At rest after the game's last move.
    pub fn new(game: &Game, viewer: Side, players: [Who; 2]) -> Stage {
        let mut stones = Stones::new(&game.prefix(0).seen_by(viewer));
        for ply in game.plies() {
            beats(ply, viewer)
                .into_iter()
                .for_each(|beat| stones.apply(beat));
        }
        Stage {
            viewer,
            players,
            stones,
            beat: None,
            preview: None,
            refusal: None,
            stopped: false,
            game: game.clone(),
            begun: game.plies().len(),
            pending: Vec::new(),
        }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn player(&self, side: Side) -> Who {
        self.players[side.index()]
    }

    /// Queues the moves that `game` adds. If it does not continue what is on show, the stage jumps
    /// to it and this returns false.
    pub fn follow(&mut self, game: &Game) -> bool {
        let continues = game.setup() == self.game.setup() && game.plies().starts_with(self.shown());
        if continues {
            self.game = game.clone();
        } else {
            *self = Stage::new(game, self.viewer, self.players);
        }
        continues
    }

    /// Goes back to show the last turn again, and a capture just before it.
    pub fn rewind(&mut self) {
        let plies = self.game.plies();
        let last_side = plies.last().map(|ply| ply.side);
        let start = match plies.iter().rposition(|ply| Some(ply.side) != last_side) {
            Some(before) if plies[before].sowing.capture.is_some() => before,
            Some(before) => before + 1,
            None => 0,
        };
        *self = Stage {
            game: self.game.clone(),
            stopped: self.stopped,
            ..Stage::new(&self.game.prefix(start), self.viewer, self.players)
        };
    }

    /// Shows the next beat, or comes to rest.
    pub fn advance(&mut self) -> Option<Beat> {
        self.beat = loop {
            match (self.pending.pop(), self.game.plies().get(self.begun)) {
                (Some(Beat::Sweep { pit, .. }), _) if self.stones.count(pit) == 0 => {}
                (Some(beat), _) => break Some(beat),
                (None, None) => break None,
                (None, Some(ply)) => {
                    self.pending = beats(ply, self.viewer).into_iter().rev().collect();
                    self.begun += 1;
                }
            }
        };
        if let Some(beat) = self.beat {
            self.stones.apply(beat);
            (self.preview, self.refusal) = (None, None);
        }
        self.beat
    }

    pub fn is_busy(&self) -> bool {
        self.beat.is_some() || self.begun < self.game.plies().len()
    }

    /// Whether the game is over and all of it has been shown.
    pub fn has_ended(&self) -> bool {
        !self.is_busy() && self.game.is_over()
    }

    /// The moves that have begun to show.
    pub fn shown(&self) -> &[Ply] {
        &self.game.plies()[..self.begun]
    }

    /// The moves whose last stone is down.
    pub fn landed(&self) -> &[Ply] {
        let sowing = self.pending.contains(&Beat::Land);
        &self.shown()[..self.begun - usize::from(sowing)]
    }

    /// The move to mark and describe. A free turn keeps the place while the next move is aimed.
    pub fn featured(&self) -> Option<(&Ply, bool)> {
        match (self.beat, self.landed().last()) {
            (Some(Beat::Aim(_)), Some(ply))
                if ply.sowing.next == Next::Again || ply.sowing.capture.is_some() =>
            {
                Some((ply, true))
            }
            _ => Some((self.shown().last()?, self.landed().len() == self.begun)),
        }
    }

    /// The side whose move is on show or, at rest, the side to move.
    pub fn turn(&self) -> Option<Side> {
        match self.beat {
            Some(_) => self.shown().last().map(|ply| ply.side),
            None if self.stopped => None,
            None => self.game.prefix(self.begun).turn(),
        }
    }

    /// The side whose store on show holds more than half of the stones.
    pub fn decided(&self) -> Option<Side> {
        let needed = usize::from(self.game.setup().winning_store());
        let stores = [
            (Hole::NearStore, self.viewer),
            (Hole::FarStore, self.viewer.other()),
        ];
        let full = stores
            .into_iter()
            .find(|&(store, _)| self.stones.count(store) >= needed);
        full.map(|(_, side)| side)
    }
}

#[cfg(test)]
mod tests {
    use rules::Setup;

    use super::*;

    fn stage(game: &Game, viewer: Side) -> Stage {
        Stage::new(game, viewer, Who::pair(None))
    }

    #[test]
    fn beats_end_on_the_games_position_and_move_no_resting_stone() {
        let games = include_str!("../../../../tests/vectors/games.txt")
            .lines()
            .take(40);
        for (line, viewer) in games.zip(Side::BOTH.into_iter().cycle()) {
            let game = Game::replay(Setup::STANDARD, line.split(' ').next().unwrap()).unwrap();
            let mut shown = stage(&game.prefix(0), viewer);
            for plies in 1..=game.plies().len() {
                assert!(shown.follow(&game.prefix(plies)));
                let mut before = shown.stones.places();
                while shown.advance().is_some() {
                    let after = shown.stones.places();
                    assert_eq!(after.len(), 48);
                    let mut stayed = before
                        .iter()
                        .zip(&after)
                        .filter(|(a, b)| a.hole == b.hole && !a.held && !b.held);
                    assert!(stayed.all(|(a, b)| a.slot == b.slot));
                    before = after;
                }
                let counts: Vec<u8> = Hole::all()
                    .map(|hole| shown.stones.count(hole) as u8)
                    .collect();
                assert_eq!(counts, game.prefix(plies).seen_by(viewer).counts());
            }
            assert_eq!(shown.stones.places(), stage(&game, viewer).stones.places());
        }
    }

    #[test]
    fn an_undo_in_mid_sowing_jumps_and_leaves_nothing_queued() {
        let game = Game::replay(Setup::STANDARD, "3621").unwrap();
        let mut shown = stage(&game.prefix(0), Side::South);
        shown.follow(&game);
        (0..4).for_each(|_| assert!(shown.advance().is_some()));
        assert!(!shown.follow(&game.prefix(0)));
        assert_eq!(shown, stage(&game.prefix(0), Side::South));
    }

    #[test]
    fn a_replay_shows_the_whole_last_turn() {
        let game = Game::replay(Setup::STANDARD, "3621").unwrap();
        let mut shown = stage(&game, Side::South);
        shown.rewind();
        let lifts =
            std::iter::from_fn(|| shown.advance()).filter(|beat| matches!(beat, Beat::Lift(_)));
        let far = |pit| Beat::Lift(Hole::Far(Pit::new(pit).unwrap()));
        assert_eq!(lifts.collect::<Vec<_>>(), [far(2), far(1)]);
    }
}
