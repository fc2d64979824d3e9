use arrayvec::ArrayString;
use protocol::{Name, client::Table, room::Pace};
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
    /// Their name is empty if they gave none.
    Friend(ArrayString<{ Who::MOST_NAME_BYTES }>),
}

impl Who {
    /// With room for the marks that set a name apart.
    pub const MOST_NAME_BYTES: usize = Name::MOST_BYTES + 6;

    /// South and North, against this opponent or, without one, as an onlooker sees them.
    pub fn pair(opponent: Option<Opponent>) -> [Who; 2] {
        match opponent {
            Some(Opponent::Computer(_)) => [Who::You, Who::Computer],
            Some(Opponent::Online) => [Who::You, Who::Opponent],
            Some(Opponent::SameDevice) | None => [Who::PlayerOne, Who::PlayerTwo],
        }
    }

    /// `name` is as [`Name::in_text`] gives it.
    pub fn friend(name: Option<&str>) -> Who {
        Who::Friend(
            name.and_then(|name| ArrayString::from(name).ok())
                .unwrap_or_default(),
        )
    }

    /// South and North, as the player at this table, or a watcher, calls them.
    pub fn online(table: &Table) -> [Who; 2] {
        Side::BOTH.map(|side| match (table.side, table.facts.pace) {
            (None, _) if table.facts.people[side.index()].name == Name::default() => {
                Who::pair(None)[side.index()]
            }
            (Some(me), _) if me == side => Who::You,
            (_, Pace::Quick) => Who::Opponent,
            (_, Pace::Relaxed | Pace::Clock) => {
                Who::friend(table.facts.people[side.index()].name.in_text().as_deref())
            }
        })
    }
}
