//! The rows of the record: one for each level, one for each friend, and one for strangers.

use std::collections::HashMap;

use engine::Level;
use protocol::Name;

use super::{Category, Finished, Friend, Opponent, Record, ladder::levels};

#[derive(Clone, Debug, PartialEq)]
pub enum Rival {
    Computer(Level),
    /// The same name at several tables is one friend.
    Friend(Name),
    /// A friend who has never given a name, by the code of their table.
    Table(String),
    Strangers,
}

/// Who each game of a history was against. A friend goes by the latest name that they had at its table.
pub struct Rivals<'a> {
    history: &'a [Finished],
    names: HashMap<&'a str, &'a str>,
}

impl<'a> Rivals<'a> {
    /// `history` must be oldest first.
    pub fn of(history: &'a [Finished]) -> Rivals<'a> {
        let friends = history.iter().filter_map(|game| game.friend.as_ref());
        let named = friends.filter(|friend| !friend.name.is_empty());
        let names = (named.map(|friend| (&*friend.table, &*friend.name))).collect();
        Rivals { history, names }
    }

    /// The name that a friend had in a game or, without one, has given at its table since.
    pub fn name(&self, friend: &Friend) -> Name {
        match self.names.get(&*friend.table) {
            Some(name) if friend.name.is_empty() => Name::new(name),
            _ => Name::new(&friend.name),
        }
    }

    /// `None` for two who played on one device.
    pub fn rival(&self, game: &Finished) -> Option<Rival> {
        Some(match (game.opponent, &game.friend) {
            (Opponent::SameDevice, _) => return None,
            (Opponent::Computer(level), _) => Rival::Computer(level),
            (Opponent::Online, None) => Rival::Strangers,
            (Opponent::Online, Some(friend)) => match self.names.get(&*friend.table) {
                Some(name) => Rival::Friend(Name::new(name)),
                None => Rival::Table(friend.table.clone()),
            },
        })
    }

    /// The levels from the weakest, and then whoever was played online, the latest first.
    pub fn records(&self, category: Category) -> Vec<(Rival, Record)> {
        let mut online: Vec<(Rival, Record)> = Vec::new();
        let counts =
            |game: &&Finished| game.opponent == Opponent::Online && game.category == category;
        for game in self.history.iter().filter(counts) {
            let rival = self.rival(game).unwrap_or(Rival::Strangers);
            let place = online.iter().rposition(|(known, _)| *known == rival);
            let mut record = place.map_or(Record::default(), |place| online.remove(place).1);
            record.add(game);
            online.push((rival, record));
        }
        let against = |level| {
            let record = Record::of(self.history, Opponent::Computer(level), category);
            (record != Record::default()).then_some((Rival::Computer(level), record))
        };
        let levels = category.variant().into_iter().flat_map(levels);
        (levels.filter_map(against).chain(online.into_iter().rev())).collect()
    }
}

#[cfg(test)]
mod tests {
    use rules::{Game, Setup, Side, Variant};

    use super::*;
    use crate::play::Conclusion;

    #[test]
    fn each_friend_has_one_row_under_their_latest_name() {
        let game = |friend: Option<(&str, &str)>, loser| Finished {
            friend: friend.map(|(name, table)| Friend {
                name: name.into(),
                table: table.into(),
            }),
            ..Finished::new(
                "id",
                0,
                Opponent::Online,
                &Game::new(Setup::STANDARD),
                Conclusion::Resigned(loser),
            )
            .unwrap()
        };
        let history = [
            game(Some(("", "AAAAAA")), Side::North),
            game(None, Side::South),
            game(Some(("", "CCCCCC")), Side::South),
            game(Some(("", "DDDDDD")), Side::North),
            game(Some(("Asha", "BBBBBB")), Side::South),
            game(Some(("Asha", "AAAAAA")), Side::North),
        ];
        let first = history[0].friend.as_ref().unwrap();
        assert_eq!(Rivals::of(&history).name(first).as_str(), "Asha");
        let rows = Rivals::of(&history).records(Category::Game(Variant::default()));
        let counted = |(rival, record): (Rival, Record)| (rival, record.wins, record.losses);
        assert_eq!(
            Vec::from_iter(rows.into_iter().map(counted)),
            [
                (Rival::Friend(Name::new("Asha")), 2, 1),
                (Rival::Table("DDDDDD".into()), 1, 0),
                (Rival::Table("CCCCCC".into()), 0, 1),
                (Rival::Strangers, 0, 1),
            ]
        );
    }
}
