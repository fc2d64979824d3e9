//! The languages, with one method per string of `locales/CODE/*.toml`: `[play] undo` is `play_undo()`.
//!
//! The wasm holds no strings. Each language's come in files of their own, which must be adopted
//! before they are used. Outside a browser they are always at hand.

use std::{
    cell::OnceCell,
    fmt::{Display, Write},
};

use rules::Variant;

use crate::part::Part;

/// One of the folders in `locales/`. The default is English.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Lang(usize);

/// A heading and the words under it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Passage {
    pub title: &'static str,
    pub text: &'static str,
}

/// A string of the locale files, not yet in any language.
pub type Phrase = fn(Lang) -> &'static str;

/// Names the plural form for a count, as `Intl.PluralRules` does.
pub type PluralForm = Box<dyn Fn(usize) -> String>;

struct Language {
    code: &'static str,
    name: &'static str,
    locale: &'static str,
    is_bundled: bool,
    first_game: Option<&'static str>,
}

struct Strings {
    texts: Vec<String>,
    plural_form: PluralForm,
}

thread_local! {
    static ADOPTED: [[OnceCell<&'static Strings>; Part::ALL.len()]; LANGUAGES.len()] =
        const { [const { [const { OnceCell::new() }; Part::ALL.len()] }; LANGUAGES.len()] };
}

include!(concat!(env!("OUT_DIR"), "/strings.rs"));

impl Lang {
    pub fn all() -> impl Iterator<Item = Lang> {
        (0..LANGUAGES.len()).map(Lang)
    }

    /// The languages that every page and every install carries.
    pub fn bundled() -> impl Iterator<Item = Lang> {
        Lang::all().filter(|lang| lang.is_bundled())
    }

    /// The language of a tag such as `hi` or `hi-IN`.
    pub fn from_tag(tag: &str) -> Option<Lang> {
        let code = tag.split('-').next()?;
        Lang::all().find(|lang| lang.code().eq_ignore_ascii_case(code))
    }

    pub fn code(self) -> &'static str {
        LANGUAGES[self.0].code
    }

    /// In the language itself.
    pub fn name(self) -> &'static str {
        LANGUAGES[self.0].name
    }

    /// The tag that `Intl` is given.
    pub fn locale(self) -> &'static str {
        LANGUAGES[self.0].locale
    }

    pub fn is_bundled(self) -> bool {
        LANGUAGES[self.0].is_bundled
    }

    /// The game that its readers are offered first.
    pub fn first_game(self) -> Variant {
        let named = LANGUAGES[self.0].first_game;
        named.and_then(|name| name.parse().ok()).unwrap_or_default()
    }

    /// The bundled language after the default one.
    pub fn second() -> Lang {
        Lang::bundled().nth(1).unwrap_or_default()
    }

    /// The name of this language's strings in the build's folder. `boot.js` fetches it too.
    pub fn file_name(self, part: Part) -> String {
        format!("{}-{}.json", part.strings(), self.code())
    }

    /// What that file holds. The page must not call this, or its wasm would hold every language.
    pub fn file(self, part: Part) -> &'static str {
        FILES[self.0][part as usize]
    }

    /// Takes in the text of this language's file, and returns whether it is this build's.
    pub fn adopt(self, part: Part, file: &str, plural_form: PluralForm) -> bool {
        let texts: Vec<String> = json::decode(file).unwrap_or_default();
        let is_whole = texts.len() == STRING_COUNTS[part as usize];
        if is_whole {
            let keep = || &*Box::leak(Box::new(Strings { texts, plural_form }));
            ADOPTED.with(|all| _ = all[self.0][part as usize].get_or_init(keep));
        }
        is_whole
    }

    pub fn is_adopted(self, part: Part) -> bool {
        self.strings(part).is_some()
    }

    fn strings(self, part: Part) -> Option<&'static Strings> {
        let adopted = || ADOPTED.with(|all| all[self.0][part as usize].get().copied());
        #[cfg(not(target_arch = "wasm32"))]
        if adopted().is_none() {
            self.adopt(part, self.file(part), native_plural_form(self.code()));
        }
        adopted()
    }

    #[inline(never)]
    fn text(self, mut place: usize) -> &'static str {
        for (part, count) in Part::ALL.into_iter().zip(STRING_COUNTS) {
            if place < count {
                return self
                    .strings(part)
                    .map_or("", |strings| &strings.texts[place]);
            }
            place -= count;
        }
        ""
    }

    fn passage(self, place: usize) -> Passage {
        Passage {
            title: self.text(place),
            text: self.text(place + 1),
        }
    }

    /// The form for `count`, or `other` if the language's file lacks it.
    fn plural(self, place: usize, count: usize) -> &'static str {
        let wanted = self
            .strings(Part::First)
            .map(|strings| (strings.plural_form)(count));
        let other = PLURAL_FORMS.len() - 1;
        let form = PLURAL_FORMS
            .iter()
            .position(|&form| Some(form) == wanted.as_deref());
        match self.text(place + form.unwrap_or(other)) {
            "" => self.text(place + other),
            text => text,
        }
    }
}

/// Unicode's rules again, for prerendering and tests.
#[cfg(not(target_arch = "wasm32"))]
fn native_plural_form(code: &str) -> PluralForm {
    use intl_pluralrules::{PluralRuleType::CARDINAL, PluralRules};

    let language = code.parse::<unic_langid::LanguageIdentifier>().ok();
    let rules = language.and_then(|language| PluralRules::create(language, CARDINAL).ok());
    Box::new(move |count| {
        let form = rules.as_ref().and_then(|rules| rules.select(count).ok());
        form.map_or("other".into(), |form| format!("{form:?}").to_lowercase())
    })
}

/// Fills a string's placeholders in one pass, so that braces in a value stay text.
fn fill(template: &str, values: &[(&str, &dyn Display)]) -> String {
    let mut pieces = template.split('{');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for (name, rest) in pieces.filter_map(|piece| piece.split_once('}')) {
        if let Some((_, value)) = values.iter().find(|(known, _)| *known == name) {
            let _ = write!(text, "{value}");
        }
        text += rest;
    }
    text
}

#[cfg(test)]
mod tests {
    use toml::{Table, Value};

    use super::*;

    fn sections(code: &str) -> Table {
        let folder = format!("{}/locales/{code}", env!("CARGO_MANIFEST_DIR"));
        let read = |file: std::fs::DirEntry| std::fs::read_to_string(file.path()).unwrap();
        let files = std::fs::read_dir(folder).unwrap().flatten().map(read);
        let mut sections = Table::new();
        for (name, keys) in files.flat_map(|text| text.parse::<Table>().unwrap()) {
            let section = sections.entry(name).or_insert(Table::new().into());
            (section.as_table_mut().unwrap()).extend(keys.try_into::<Table>().unwrap());
        }
        sections
    }

    fn texts(value: Value) -> Vec<String> {
        match value {
            Value::Table(table) => table
                .into_iter()
                .flat_map(|(_, value)| texts(value))
                .collect(),
            text => vec![text.as_str().unwrap().into()],
        }
    }

    #[test]
    fn each_translation_is_written_in_its_script_with_western_digits() {
        let strings = |code| {
            let mut sections = sections(code);
            sections.remove("language");
            texts(sections.into())
        };
        let english = strings("en");
        for (code, letters, digits) in [("hi", 'अ'..='ह', '०'..='९'), ("ta", 'அ'..='ஹ', '௦'..='௯')]
        {
            let translation = strings(code);
            assert!(translation.len() == english.len() && translation.len() > 400);
            for (text, english) in translation.iter().zip(&english) {
                let outside_placeholders =
                    |piece: &str| piece.rsplit('}').next().unwrap().to_owned();
                let words: String = english.split('{').map(outside_placeholders).collect();
                let needs_translating = words.chars().any(char::is_alphabetic);
                let is_translated = text.chars().any(|letter| letters.contains(&letter));
                assert!(
                    is_translated || !needs_translating,
                    "app/locales/{code} has no letter of its script in: {text}"
                );
                assert!(!text.chars().any(|digit| digits.contains(&digit)), "{text}");
            }
        }
    }

    #[test]
    fn every_language_gives_each_plural_form_that_it_has() {
        for lang in Lang::all() {
            let sections = sections(lang.code());
            let entries = sections.values().flat_map(|keys| keys.as_table().unwrap());
            let plural_form = &lang.strings(Part::First).unwrap().plural_form;
            for (key, forms) in entries.filter(|(_, entry)| entry.get("other").is_some()) {
                for form in (0..=200).map(plural_form) {
                    assert!(
                        forms.get(&form).is_some(),
                        "{}: {key} lacks {form}",
                        lang.code()
                    );
                }
            }
        }
    }

    #[test]
    fn a_language_offers_first_the_game_that_it_names() {
        for lang in Lang::all() {
            let sections = sections(lang.code());
            let named = sections["language"].get("first_game");
            let name = named.map_or(Variant::default().name(), |name| name.as_str().unwrap());
            assert_eq!(lang.first_game().name(), name, "{}", lang.code());
        }
    }

    #[test]
    fn a_file_of_another_build_is_refused_and_a_missing_form_is_other() {
        let hindi = Lang::from_tag("hi").unwrap();
        for wrong in ["<html>", r#"["one string"]"#] {
            assert!(!hindi.adopt(Part::First, wrong, Box::new(|_| "few".into())));
        }
        assert!(hindi.adopt(
            Part::First,
            hindi.file(Part::First),
            Box::new(|_| "few".into())
        ));
        assert_eq!(hindi.board_of_stones(1u8), "1 पत्थरों");
    }

    #[test]
    fn plurals_follow_the_count_and_values_stay_text() {
        let english = Lang::default();
        assert_eq!(english.board_stones(1u8), "1 stone");
        assert_eq!(english.board_stones(0u8), "0 stones");
        assert_eq!(Lang::from_tag("hi-IN").unwrap().board_stones(2u8), "2 पत्थर");
        assert_eq!(Lang::from_tag("hi").unwrap().board_of_stones(0u8), "0 पत्थर");
        assert_eq!(english.play_computer_at("{level}"), "Computer · {level}");
    }
}
