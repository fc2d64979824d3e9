//! What a player shows of themselves.

use serde::{Deserialize, Serialize};
use unicode_segmentation::UnicodeSegmentation;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Person {
    /// Only the other seat of a table, and the members of a club, are told it.
    pub name: Name,
    /// `None` for an app that has no faces.
    pub face: Option<Face>,
}

/// A typed name, which may be empty. Whatever it is made from, it is one short line that has no say
/// in the direction of the text around it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "String")]
pub struct Name(String);

/// As a [`Name`], but twice as long.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "String")]
pub struct ClubName(String);

/// One of [`Face::COUNT`] pictures, which the app has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "u8")]
pub struct Face(u8);

impl Name {
    /// Characters as a reader counts them, so that a Hindi syllable or an emoji is one.
    pub const MOST_CHARACTERS: usize = 20;
    /// Room for any real name of that length, and for no tower of accents.
    pub const MOST_BYTES: usize = 180;

    pub fn new(typed: &str) -> Name {
        Name(one_line(typed, Name::MOST_CHARACTERS, Name::MOST_BYTES))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The name with a number after it, and cut to make room for that.
    #[must_use]
    pub fn numbered(&self, number: usize) -> Name {
        let suffix = format!(" {number}");
        let [characters, bytes] =
            [Name::MOST_CHARACTERS, Name::MOST_BYTES].map(|most| most.saturating_sub(suffix.len()));
        Name::new(&(one_line(&self.0, characters, bytes) + &suffix))
    }

    /// For use in a sentence. A name in a script that runs from right to left is set apart, or it
    /// would draw the numbers beside it along. `None` if it is empty.
    pub fn in_text(&self) -> Option<String> {
        set_apart(&self.0)
    }
}

impl ClubName {
    pub const MOST_CHARACTERS: usize = 2 * Name::MOST_CHARACTERS;

    pub fn new(typed: &str) -> ClubName {
        ClubName(one_line(
            typed,
            ClubName::MOST_CHARACTERS,
            2 * Name::MOST_BYTES,
        ))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// As [`Name::in_text`].
    pub fn in_text(&self) -> Option<String> {
        set_apart(&self.0)
    }
}

fn one_line(typed: &str, most_characters: usize, most_bytes: usize) -> String {
    let is_steering = |letter| matches!(letter, '\u{61C}' | '\u{200B}' | '\u{200E}' | '\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | '\u{FEFF}');
    let plain: String = (typed.chars())
        .filter(|&letter| letter.is_whitespace() || !(letter.is_control() || is_steering(letter)))
        .collect();
    let line = plain.split_whitespace().collect::<Vec<_>>().join(" ");
    let mut name = String::new();
    for character in line.graphemes(true).take(most_characters) {
        if name.len() + character.len() > most_bytes {
            break;
        }
        name += character;
    }
    name.trim_end().into()
}

fn set_apart(name: &str) -> Option<String> {
    let runs_left = |letter| matches!(letter, '\u{590}'..='\u{8FF}' | '\u{FB1D}'..='\u{FDFF}' | '\u{FE70}'..='\u{FEFE}' | '\u{10800}'..='\u{10FFF}' | '\u{1E800}'..='\u{1EFFF}');
    match name {
        "" => None,
        name if name.chars().any(runs_left) => Some(format!("\u{2068}{name}\u{2069}")),
        name => Some(name.into()),
    }
}

impl From<String> for ClubName {
    fn from(typed: String) -> ClubName {
        ClubName::new(&typed)
    }
}

impl From<String> for Name {
    fn from(typed: String) -> Name {
        Name::new(&typed)
    }
}

impl Face {
    pub const COUNT: u8 = 12;

    pub fn number(self) -> u8 {
        self.0
    }
}

/// A later release may have more faces, and each still shows as one of ours.
impl From<u8> for Face {
    fn from(number: u8) -> Face {
        Face(number % Face::COUNT)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_one_line_of_twenty_characters_that_steers_no_text() {
        for (typed, name) in [
            ("  नानी \n माँ ", "नानी माँ"),
            ("\u{202E}evil\0\u{2066}", "evil"),
            ("<b>abcdefghijklmnopqrstuvwxyz", "<b>abcdefghijklmnopq"),
            (&"कि".repeat(25), &"कि".repeat(20)),
            (&format!("ab{}", "\u{301}".repeat(500)), "a"),
        ] {
            assert_eq!(Name::new(typed).as_str(), name);
            assert_eq!(Name::new(name).as_str(), name);
        }
        assert_eq!(Name::new("سارا").in_text().unwrap(), "\u{2068}سارا\u{2069}");
        assert_eq!(Name::new(" ").in_text(), None);
    }
}
