//! A round, its pairings and their scores.

use serde::{Deserialize, Serialize};

/// A club's member number, or an index into typed names.
pub type Player = u16;

/// How one game ended. "First" is [`Pairing::players`]`[0]` in both games, whoever started.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Score {
    FirstWins,
    Draw,
    SecondWins,
    /// Gives nobody a point.
    Unplayed,
}

/// Two games with the start swapped: `players[0]` starts game 0, and `players[1]` game 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pairing {
    pub players: [Player; 2],
    pub games: [Option<Score>; 2],
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Round {
    /// The leaders' pairing comes first.
    pub pairings: Vec<Pairing>,
    /// The one player who was left over, and scores [`crate::BYE_HALF_POINTS`].
    pub bye: Option<Player>,
    /// When several are left over because they have met each other, they rest and score nothing.
    pub resting: Vec<Player>,
}

impl Score {
    /// What each of the pairing's players gets.
    pub fn half_points(self) -> [u32; 2] {
        match self {
            Score::FirstWins => [2, 0],
            Score::Draw => [1, 1],
            Score::SecondWins => [0, 2],
            Score::Unplayed => [0, 0],
        }
    }
}

impl Pairing {
    pub fn is_over(&self) -> bool {
        self.games.iter().all(Option::is_some)
    }

    /// What each player has from the games so far.
    pub fn half_points(&self) -> [u32; 2] {
        let scores = self.games.iter().flatten().map(|score| score.half_points());
        scores.fold([0, 0], |sum, game| [sum[0] + game[0], sum[1] + game[1]])
    }

    pub fn opponent_of(&self, player: Player) -> Option<Player> {
        let seat = self.players.iter().position(|&seated| seated == player)?;
        Some(self.players[1 - seat])
    }
}

impl Round {
    /// Whether every game has a score.
    pub fn is_over(&self) -> bool {
        self.pairings.iter().all(Pairing::is_over)
    }

    /// The index of the player's pairing.
    pub fn pairing_of(&self, player: Player) -> Option<usize> {
        (self.pairings.iter()).position(|pairing| pairing.players.contains(&player))
    }

    /// Everyone who was present, paired or not.
    pub fn players(&self) -> Vec<Player> {
        let mut players = self.resting.clone();
        players.extend(self.bye);
        for pairing in &self.pairings {
            players.extend(pairing.players);
        }
        players
    }
}
