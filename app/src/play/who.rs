use rules::Side;

use super::Opponent;

/// What a player is called.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Who {
    You,
    Computer,
    Opponent,
    PlayerOne,
    PlayerTwo,
}

impl Who {
    /// South and North, against this opponent or, without one, as an onlooker sees them.
    pub fn pair(opponent: Option<Opponent>) -> [Who; 2] {
        match opponent {
            Some(Opponent::Computer(_)) => [Who::You, Who::Computer],
            Some(Opponent::Online) => [Who::You, Who::Opponent],
            Some(Opponent::SameDevice) | None => [Who::PlayerOne, Who::PlayerTwo],
        }
    }

    /// South and North, as the player in this online seat, or a watcher, calls them.
    pub fn online(me: Option<Side>) -> [Who; 2] {
        match me {
            Some(Side::South) => [Who::You, Who::Opponent],
            Some(Side::North) => [Who::Opponent, Who::You],
            None => [Who::PlayerOne, Who::PlayerTwo],
        }
    }
}
