//! The names and faces behind a tournament's player numbers.

use protocol::Face;
use tournament::Player;

use crate::lang::Lang;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Roster {
    people: Vec<(Player, String, Option<Face>)>,
    /// The player at this screen, whose rows are marked.
    pub me: Option<Player>,
    /// What a player who is not listed is called, in place of their number.
    pub unlisted: Option<&'static str>,
}

impl Roster {
    pub fn add(&mut self, player: Player, name: &str, face: Option<Face>) {
        self.people.push((player, name.into(), face));
    }

    pub fn players(&self) -> Vec<Player> {
        self.people.iter().map(|person| person.0).collect()
    }

    pub fn name(&self, lang: Lang, player: Player) -> String {
        match self.person(player) {
            Some((_, name, _)) if !name.is_empty() => name.clone(),
            _ => (self.unlisted).map_or_else(
                || lang.tournament_unnamed(usize::from(player) + 1),
                String::from,
            ),
        }
    }

    pub fn face(&self, player: Player) -> Option<Face> {
        self.person(player)?.2
    }

    fn person(&self, player: Player) -> Option<&(Player, String, Option<Face>)> {
        self.people.iter().find(|person| person.0 == player)
    }
}
