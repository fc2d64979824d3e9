//! The languages, with one method per string of `locales/*.toml`: `[play] undo` is `play_undo()`.

use std::fmt::{Display, Write};

/// One of the files in `locales/`. The default is English.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Lang(usize);

include!(concat!(env!("OUT_DIR"), "/strings.rs"));

impl Lang {
    pub fn all() -> impl Iterator<Item = Lang> {
        (0..CODES.len()).map(Lang)
    }

    /// The language of a tag such as `hi` or `hi-IN`.
    pub fn from_tag(tag: &str) -> Option<Lang> {
        let code = tag.split('-').next()?;
        Lang::all().find(|lang| lang.code().eq_ignore_ascii_case(code))
    }

    pub fn code(self) -> &'static str {
        CODES[self.0]
    }

    /// The language that the header's button switches to.
    pub fn next(self) -> Lang {
        Lang((self.0 + 1) % CODES.len())
    }

    /// This language's part of a string that has each language's in turn, with NUL between them.
    #[inline(never)]
    fn pick(self, texts: &'static str) -> &'static str {
        texts.split('\0').nth(self.0).unwrap_or_default()
    }

    /// Fills a string's placeholders in one pass, so that braces in a value stay text.
    fn fill(self, texts: &'static str, values: &[(&str, &dyn Display)]) -> String {
        let mut pieces = self.pick(texts).split('{');
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for (name, rest) in pieces.filter_map(|piece| piece.split_once('}')) {
            if let Some((_, value)) = values.iter().find(|(known, _)| *known == name) {
                let _ = write!(text, "{value}");
            }
            text += rest;
        }
        text
    }
}

#[cfg(test)]
mod tests {
    use toml::{Table, Value};

    use super::*;

    fn texts(value: Value) -> Vec<String> {
        match value {
            Value::Table(table) => table
                .into_iter()
                .flat_map(|(_, value)| texts(value))
                .collect(),
            Value::Array(items) => items.into_iter().flat_map(texts).collect(),
            text => vec![text.as_str().unwrap().into()],
        }
    }

    #[test]
    fn hindi_is_written_in_devanagari_with_western_digits() {
        let [hindi, english] = [
            include_str!("../locales/hi.toml"),
            include_str!("../locales/en.toml"),
        ]
        .map(|file| texts(file.parse::<Table>().unwrap().into()));
        assert!(hindi.len() == english.len() && hindi.len() > 400);
        for (text, english) in hindi.iter().zip(english) {
            let outside_placeholders = |piece: &str| piece.rsplit('}').next().unwrap().to_owned();
            let words: String = english.split('{').map(outside_placeholders).collect();
            let needs_translating = words.chars().any(char::is_alphabetic);
            let devanagari = text.chars().any(|letter| ('अ'..='ह').contains(&letter));
            assert!(devanagari || !needs_translating, "{text}");
            assert!(
                !text.chars().any(|digit| ('०'..='९').contains(&digit)),
                "{text}"
            );
        }
    }

    #[test]
    fn plurals_follow_the_count_and_values_stay_text() {
        let english = Lang::default();
        assert_eq!(english.board_stones(1u8), "1 stone");
        assert_eq!(english.board_stones(0u8), "0 stones");
        assert_eq!(Lang::from_tag("hi-IN").unwrap().board_stones(2u8), "2 पत्थर");
        assert_eq!(english.play_computer_at("{level}"), "Computer · {level}");
    }
}
