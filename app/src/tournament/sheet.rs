//! The score sheet of a tournament on wooden boards: typed names, who is here, and the rounds.

use tournament::{Player, Tournament};

use super::{Roster, names};

/// Over a whole tournament. A round holds [`tournament::MOST_PRESENT`].
pub const MOST_NAMES: usize = 100;
/// Of a name or a title, in code points.
pub const MOST_LETTERS: usize = 60;
pub const MOST_PASTED_LETTERS: usize = 20_000;
/// No more are created on one device, though an import may bring more.
pub const MOST_SHEETS: usize = 200;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sheet {
    pub id: String,
    /// In milliseconds since 1970.
    pub created: u64,
    /// It rises at each change.
    pub revision: u32,
    /// It may be empty.
    pub title: String,
    /// A player's number is their place here.
    pub entrants: Vec<Entrant>,
    pub tournament: Tournament,
    pub is_finished: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Entrant {
    pub name: String,
    /// Whether the next round pairs them.
    pub is_present: bool,
}

/// Why what was typed changed nothing.
#[derive(Clone, Debug, PartialEq)]
pub enum Refusal {
    NoName,
    TextTooLong,
    NameTooLong(String),
    NameTaken(String),
    /// With how many there would be.
    TooManyNames(usize),
    TooManySheets,
}

/// What the organiser should hear about names that were given twice.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Repeats {
    /// These were listed already, as when a whole list is pasted again.
    pub skipped: Vec<String>,
    /// These came twice in one list, so they are two people, and the second has a number.
    pub numbered: Vec<String>,
}

fn checked(typed: &str) -> Result<String, Refusal> {
    let name = names::tidy(typed);
    match name.chars().count() > MOST_LETTERS {
        true => Err(Refusal::NameTooLong(name)),
        false => Ok(name),
    }
}

impl Sheet {
    pub fn set_title(&mut self, typed: &str) -> Result<(), Refusal> {
        self.title = checked(typed)?;
        Ok(())
    }

    /// Adds all the names in a text or, with a refusal, none. They play from the next round.
    pub fn add_names(&mut self, text: &str) -> Result<Repeats, Refusal> {
        if text.chars().count() > MOST_PASTED_LETTERS {
            return Err(Refusal::TextTooLong);
        }
        let given = names::read(text);
        match given.len() {
            0 => return Err(Refusal::NoName),
            count if count > MOST_NAMES => return Err(Refusal::TooManyNames(count)),
            _ => {}
        }
        let (mut repeats, mut added) = (Repeats::default(), Vec::<String>::new());
        for first in &given {
            let (mut name, mut number) = (checked(first)?, 1);
            let is_given = |name: &str| {
                (added.iter().chain(&repeats.skipped)).any(|other| other.eq_ignore_ascii_case(name))
            };
            while is_given(&name) {
                number += 1;
                name = checked(&format!("{first} ({number})"))?;
            }
            if self.named(&name).is_some() {
                repeats.skipped.push(name);
            } else {
                repeats.numbered.extend((number > 1).then(|| name.clone()));
                added.push(name);
            }
        }
        let count = self.entrants.len() + added.len();
        if count > MOST_NAMES {
            return Err(Refusal::TooManyNames(count));
        }
        let is_present = true;
        (self.entrants).extend(added.into_iter().map(|name| Entrant { name, is_present }));
        Ok(repeats)
    }

    pub fn rename(&mut self, place: usize, typed: &str) -> Result<(), Refusal> {
        let name = checked(typed)?;
        if self.named(&name).is_some_and(|other| other != place) {
            return Err(Refusal::NameTaken(name));
        }
        let entrant = self.entrants.get_mut(place).filter(|_| !name.is_empty());
        entrant.ok_or(Refusal::NoName)?.name = name;
        Ok(())
    }

    fn named(&self, name: &str) -> Option<usize> {
        (self.entrants.iter()).position(|entrant| entrant.name.eq_ignore_ascii_case(name))
    }

    /// A name can go until a round has been paired with it, or with one listed after it.
    pub fn can_remove(&self, place: usize) -> bool {
        place < self.entrants.len() && self.names_in_use() <= place
    }

    pub fn remove(&mut self, place: usize) {
        if self.can_remove(place) {
            self.entrants.remove(place);
        }
    }

    /// How long the list of names must be for every player of a round to have one.
    pub fn names_in_use(&self) -> usize {
        let players = self
            .tournament
            .rounds()
            .iter()
            .flat_map(|round| round.players());
        players.max().map_or(0, |last| usize::from(last) + 1)
    }

    pub fn present(&self) -> Vec<Player> {
        let numbered = (0..).zip(&self.entrants);
        numbered
            .filter_map(|(player, entrant)| entrant.is_present.then_some(player))
            .collect()
    }

    /// Those who have been in a round and, until the end, those who will be in the next.
    pub fn roster(&self) -> Roster {
        let (mut roster, standings) = (Roster::default(), self.tournament.standings());
        for (player, entrant) in (0..).zip(&self.entrants) {
            let is_expected = entrant.is_present && !self.is_finished;
            if is_expected || standings.iter().any(|row| row.player == player) {
                roster.add(player, &entrant.name, None);
            }
        }
        roster
    }

    /// How many games of the last round have no result yet.
    pub fn games_left(&self) -> usize {
        let pairings = self
            .tournament
            .rounds()
            .last()
            .map_or(&[][..], |round| &round.pairings);
        pairings
            .iter()
            .flat_map(|pairing| pairing.games)
            .filter(Option::is_none)
            .count()
    }

    /// Whether it has every name, pairing and result of another copy, which could then go with no loss.
    pub fn covers(&self, other: &Sheet) -> bool {
        fn each<T>(ours: &[T], theirs: &[T], covers: impl Fn(&T, &T) -> bool) -> bool {
            ours.len() >= theirs.len() && ours.iter().zip(theirs).all(|(a, b)| covers(a, b))
        }
        each(&self.entrants, &other.entrants, |ours, theirs| {
            ours.name == theirs.name
        }) && each(
            self.tournament.rounds(),
            other.tournament.rounds(),
            |ours, theirs| {
                each(&ours.pairings, &theirs.pairings, |ours, theirs| {
                    ours.players == theirs.players
                        && each(&ours.games, &theirs.games, |ours, theirs| {
                            theirs.is_none() || ours == theirs
                        })
                })
            },
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sheet(text: &str) -> Sheet {
        let mut sheet = Sheet::default();
        sheet.add_names(text).unwrap();
        sheet
    }

    fn names(sheet: &Sheet) -> Vec<&str> {
        sheet
            .entrants
            .iter()
            .map(|entrant| &*entrant.name)
            .collect()
    }

    #[test]
    fn two_of_one_name_are_two_people_and_a_list_pasted_again_adds_only_what_is_new() {
        let mut sheet = Sheet::default();
        let repeats = sheet.add_names("Priya, Ravi, priya").unwrap();
        assert_eq!(repeats.numbered, ["priya (2)"]);
        let repeats = sheet.add_names("Priya, Ravi, Priya, Meena").unwrap();
        assert_eq!(repeats.skipped, ["Priya", "Ravi", "Priya (2)"]);
        assert_eq!(names(&sheet), ["Priya", "Ravi", "priya (2)", "Meena"]);
    }

    #[test]
    fn a_refusal_names_its_cause_and_changes_nothing() {
        let (mut sheet, long) = (sheet("Asha, Ravi"), "x".repeat(MOST_LETTERS + 1));
        let crowd = |count| String::from_iter((0..count).map(|number| format!("P{number}\n")));
        for (text, refusal) in [
            (" \n,".into(), Refusal::NoName),
            (format!("Meena\n{long}"), Refusal::NameTooLong(long.clone())),
            (crowd(99), Refusal::TooManyNames(101)),
            (crowd(500), Refusal::TooManyNames(500)),
            (crowd(5_000), Refusal::TextTooLong),
        ] {
            assert_eq!(sheet.add_names(&text), Err(refusal));
        }
        assert_eq!(
            sheet.rename(0, "RAVI"),
            Err(Refusal::NameTaken("RAVI".into()))
        );
        assert_eq!(sheet.rename(0, "\u{202E} "), Err(Refusal::NoName));
        assert_eq!(sheet.set_title(&long), Err(Refusal::NameTooLong(long)));
        assert_eq!(names(&sheet), ["Asha", "Ravi"]);
        sheet.rename(0, " ASHA ").unwrap();
        assert_eq!(names(&sheet), ["ASHA", "Ravi"]);
    }

    #[test]
    fn an_absentee_is_not_paired_and_a_late_comer_joins_the_next_round() {
        let mut sheet = sheet("Asha, Ravi, Meena");
        sheet.entrants[1].is_present = false;
        sheet.tournament.start_round(&sheet.present(), 1).unwrap();
        sheet.add_names("Kabir, Typo").unwrap();
        // Removing a name before Meena's would give her results to someone else.
        (0..6)
            .filter(|&place| place != 3)
            .for_each(|place| sheet.remove(place));
        assert_eq!(names(&sheet), ["Asha", "Ravi", "Meena", "Kabir"]);
        assert_eq!(
            (sheet.roster().players(), sheet.games_left()),
            (vec![0, 2, 3], 2)
        );

        sheet.tournament.end_round();
        sheet.tournament.start_round(&sheet.present(), 1).unwrap();
        assert!(sheet.tournament.rounds()[1].pairing_of(3).is_some());
    }
}
