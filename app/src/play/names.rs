//! The names of two who play on one device.

use protocol::Name;

use super::Who;

/// No name holds it, since a name is one line with single spaces.
const BETWEEN: char = '\t';

/// South's name and North's as one text, which is how saves and links hold them. Either may be empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Names(String);

impl Names {
    /// From what was typed.
    pub fn new(typed: [&str; 2]) -> Names {
        match typed.map(|name| Name::new(name).in_text().unwrap_or_default()) {
            [south, north] if south.is_empty() && north.is_empty() => Names::default(),
            [south, north] => Names(format!("{south}{BETWEEN}{north}")),
        }
    }

    /// From [`Names::as_str`]. It is `None` if a name is too long, or is not one line.
    pub fn read(text: &str) -> Option<Names> {
        let names = Names(text.into());
        let is_name = |name: &&str| {
            name.len() <= Who::MOST_NAME_BYTES && name.bytes().all(|byte| byte >= b' ')
        };
        names.each().iter().all(is_name).then_some(names)
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn each(&self) -> [&str; 2] {
        self.0.split_once(BETWEEN).unwrap_or((&self.0, "")).into()
    }

    /// Whoever has no name keeps the one in `usual`.
    pub fn given_to(&self, mut usual: [Who; 2]) -> [Who; 2] {
        for (player, name) in usual.iter_mut().zip(self.each()) {
            if !name.is_empty() {
                *player = Who::friend(Some(name));
            }
        }
        usual
    }
}

/// Whether only the start of what was typed makes the name.
pub fn is_cut(typed: &str) -> bool {
    let letters = typed.split_whitespace().map(|word| word.chars().count());
    Name::new(typed).as_str().chars().count() < letters.sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_typed_names_are_read_back_and_a_missing_one_stays_a_number() {
        let long = "कि".repeat(40);
        for typed in [["A\tB", "C\nD"], ["", "سارا"], [&long, "<b>"], [" ", ""]] {
            let names = Names::new(typed);
            assert_eq!(Names::read(names.as_str()).as_ref(), Some(&names));
            assert_eq!(names.each().map(Name::new), typed.map(Name::new));
        }
        assert_eq!(
            Names::new(["", "Ben"]).given_to(Who::pair(None)),
            [Who::PlayerOne, Who::friend(Some("Ben"))]
        );
        assert_eq!([Names::read("a\tb\tc"), Names::read(&long)], [None, None]);
    }
}
