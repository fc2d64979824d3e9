//! Turns `locales/CODE/*.toml` into a file of strings for each language and part, and typed methods on `Lang` that
//! index them. A missing string, a wrong placeholder or an unused string stops the build.

use std::{
    collections::{BTreeMap, BTreeSet},
    env,
    error::Error,
    fmt::Write,
    fs,
    path::Path,
};

use serde::Deserialize;

/// The language that the others are checked against.
const REFERENCE: &str = "en";

/// A plural takes a place for each of these, in this order.
const PLURAL_FORMS: [&str; 6] = ["zero", "one", "two", "few", "many", "other"];

/// As many as `Part::ALL` has.
const PART_COUNT: usize = 4;

/// The place in `Part::ALL` of the part that brings a string, by its name and its file in the reference.
fn part_of(file: &Path, name: &str) -> usize {
    match file.file_stem().and_then(|stem| stem.to_str()) {
        Some("play" | "games" | "boards") => 0,
        Some("online" | "clubs" | "links" | "language") => 1,
        Some("club") => 3,
        // Of a game's own file, a table shows only the rules.
        _ if name.starts_with("rule_") => 1,
        _ => 2,
    }
}

#[derive(Deserialize)]
struct LocaleFile {
    language: Option<Language>,
    #[serde(flatten)]
    sections: BTreeMap<String, BTreeMap<String, toml::Value>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Language {
    name: String,
    locale: String,
    #[serde(default)]
    bundled: bool,
    first_game: Option<String>,
}

struct Locale {
    code: String,
    language: Language,
    /// By `section.key`.
    entries: BTreeMap<String, Entry>,
}

struct Entry {
    shape: Shape,
    /// A plural's are empty for the forms that it lacks.
    texts: Vec<String>,
    /// What [`part_of`] says of it.
    part: usize,
}

#[derive(PartialEq, Debug)]
enum Shape {
    Text,
    /// `{ one = "…", other = "…" }`, chosen by `{count}`.
    Plural,
    /// `{ title = "…", text = "…" }`
    Passage,
}

fn main() {
    println!("cargo::rerun-if-changed=locales");
    let is = |variable, value| env::var(variable).is_ok_and(|found| found == value);
    if is("CARGO_CFG_TARGET_ARCH", "wasm32") && is("PROFILE", "release") {
        // The splitter follows these to find what only the later screens use.
        println!("cargo::rustc-link-arg-bin=app=--emit-relocs");
    }
    match read_all() {
        Ok(locales) => {
            let out = env::var("OUT_DIR").expect("cargo sets OUT_DIR");
            fs::write(Path::new(&out).join("strings.rs"), generate(&locales))
                .expect("OUT_DIR is writable");
        }
        Err(problem) => {
            for line in problem.lines() {
                println!("cargo::error={line}");
            }
        }
    }
}

/// The reference comes first.
fn read_all() -> Result<Vec<Locale>, String> {
    let mut locales = Vec::new();
    for folder in fs::read_dir("locales").map_err(|error| error.to_string())? {
        let path = folder.map_err(|error| error.to_string())?.path();
        if path.is_dir() {
            let code = path.file_name().unwrap_or_default().display().to_string();
            locales
                .push(read(&code, &path).map_err(|problem| format!("locales/{code}: {problem}"))?);
        }
    }
    locales.sort_by_key(|Locale { code, .. }| (code != REFERENCE, code.clone()));
    let reference = locales.first().ok_or("locales/ is empty")?;
    for locale in &locales {
        compare(locale, reference)
            .map_err(|problem| format!("locales/{}: {problem}", locale.code))?;
    }
    // These are the server's, and crates/push reads them.
    for locale in &mut locales {
        locale.entries.retain(|key, _| !key.starts_with("push."));
    }
    Ok(locales)
}

/// A section may go on in several of a language's files.
fn read(code: &str, folder: &Path) -> Result<Locale, Box<dyn Error>> {
    let (mut language, mut entries) = (None, BTreeMap::new());
    for file in fs::read_dir(folder)? {
        let path = file?.path();
        if path.extension().is_none_or(|extension| extension != "toml") {
            continue;
        }
        let file: LocaleFile = toml::from_str(&fs::read_to_string(&path)?)
            .map_err(|error| format!("{}: {error}", path.display()))?;
        language = language.or(file.language);
        for (section, keys) in &file.sections {
            for (name, value) in keys {
                let key = format!("{section}.{name}");
                let entry = entry(value, part_of(&path, name)).ok_or(format!(
                    "{key} is not text, a plural with `other`, or a title and a text"
                ))?;
                if entries.insert(key, entry).is_some() {
                    return Err(format!("{section}.{name} is in two files").into());
                }
            }
        }
    }
    Ok(Locale {
        code: code.into(),
        language: language.ok_or("[language] is missing")?,
        entries,
    })
}

fn entry(value: &toml::Value, part: usize) -> Option<Entry> {
    let text = |value: &toml::Value| {
        Some(
            value
                .as_str()
                .filter(|text| !text.trim().is_empty())?
                .to_owned(),
        )
    };
    let (shape, texts) = match value.as_table() {
        None => (Shape::Text, vec![text(value)?]),
        Some(parts) if parts.contains_key("title") => (
            Shape::Passage,
            vec![text(&parts["title"])?, text(parts.get("text")?)?],
        ),
        Some(forms) => {
            let are_known = forms.keys().all(|form| PLURAL_FORMS.contains(&&**form));
            forms.get("other").filter(|_| are_known)?;
            let texts = PLURAL_FORMS.map(|form| forms.get(form).map_or(Some(String::new()), text));
            (Shape::Plural, texts.into_iter().collect::<Option<_>>()?)
        }
    };
    Some(Entry { shape, texts, part })
}

fn compare(locale: &Locale, reference: &Locale) -> Result<(), String> {
    if let Some(key) = locale
        .entries
        .keys()
        .find(|key| !reference.entries.contains_key(*key))
    {
        return Err(format!("{key} is not in locales/{REFERENCE}"));
    }
    for (key, expected) in &reference.entries {
        let entry = locale.entries.get(key).ok_or(format!("{key} is missing"))?;
        if entry.shape != expected.shape {
            return Err(format!(
                "{key} must have the form that it has in locales/{REFERENCE}"
            ));
        }
        if placeholders(entry) != placeholders(expected) {
            return Err(format!(
                "{key} must use the placeholders {:?}",
                placeholders(expected)
            ));
        }
    }
    Ok(())
}

fn placeholders(entry: &Entry) -> BTreeSet<&str> {
    let opened = entry.texts.iter().flat_map(|text| text.split('{').skip(1));
    opened
        .filter_map(|rest| Some(rest.split_once('}')?.0))
        .collect()
}

/// The entries of each part's file.
fn parts<'a>(locale: &'a Locale, reference: &Locale) -> [Vec<(&'a String, &'a Entry)>; PART_COUNT] {
    std::array::from_fn(|part| {
        let entries = locale.entries.iter();
        entries
            .filter(|(key, _)| reference.entries[*key].part == part)
            .collect()
    })
}

fn generate(locales: &[Locale]) -> String {
    let (mut languages, mut files) = (String::new(), Vec::new());
    for locale @ Locale { code, language, .. } in locales {
        let parts = parts(locale, &locales[0]);
        let Language {
            name,
            locale,
            bundled,
            first_game,
        } = language;
        let _ = write!(
            languages,
            "Language {{ code: {code:?}, name: {name:?}, locale: {locale:?}, is_bundled: {bundled}, first_game: {first_game:?} }},"
        );
        files.push(parts.map(|part| {
            let texts: Vec<_> = part.iter().flat_map(|(_, entry)| &entry.texts).collect();
            serde_json::to_string(&texts).expect("strings are JSON")
        }));
    }
    let (mut methods, mut wrappers, mut place) = (String::new(), BTreeSet::new(), 0);
    let parts = parts(&locales[0], &locales[0]);
    for (key, entry) in parts.iter().flatten() {
        methods += &method(key, entry, place, &mut wrappers);
        place += entry.texts.len();
    }
    let counts = parts.map(|part| {
        part.iter()
            .map(|(_, entry)| entry.texts.len())
            .sum::<usize>()
    });
    let wrappers: String = (wrappers
        .iter()
        .map(|wrapper| format!("pub struct {wrapper}<T>(pub T);\n")))
    .collect();
    format!(
        "const LANGUAGES: &[Language] = &[{languages}];\n\
         const FILES: &[[&str; {PART_COUNT}]] = &{files:?};\n\
         const PLURAL_FORMS: [&str; 6] = {PLURAL_FORMS:?};\n\
         const STRING_COUNTS: [usize; {PART_COUNT}] = {counts:?};\n\
         impl Lang {{\n{methods}}}\n\
         pub mod arg {{\n{wrappers}}}\n"
    )
}

/// Arguments come in alphabetical order, after a plural's `count`. Where there are several, each is
/// wrapped in a type of its name, which is added to `wrappers`, so that none can swap places.
fn method(key: &str, entry: &Entry, place: usize, wrappers: &mut BTreeSet<String>) -> String {
    let name = key.replace('.', "_");
    let names = placeholders(entry);
    let plural = entry.shape == Shape::Plural;
    let (mut parameters, mut values) = (String::new(), String::new());
    for name in &names {
        if plural && *name == "count" {
            values += "(\"count\", &count), ";
        } else if names.len() > 1 + usize::from(plural) {
            let wrapper = name[..1].to_uppercase() + &name[1..];
            let _ = write!(parameters, ", {name}: arg::{wrapper}<impl Display>");
            let _ = write!(values, "({name:?}, &{name}.0), ");
            wrappers.insert(wrapper);
        } else {
            let _ = write!(parameters, ", {name}: impl Display");
            let _ = write!(values, "({name:?}, &{name}), ");
        }
    }
    let rest = match entry.shape {
        Shape::Text if names.is_empty() => format!(") -> &'static str {{ self.text({place}) }}"),
        Shape::Text => {
            format!("{parameters}) -> String {{ fill(self.text({place}), &[{values}]) }}")
        }
        Shape::Plural => format!(
            ", count: impl Into<usize>{parameters}) -> String {{ let count = count.into(); \
             fill(self.plural({place}, count), &[{values}]) }}"
        ),
        Shape::Passage => format!(") -> Passage {{ self.passage({place}) }}"),
    };
    format!("pub(crate) fn {name}(self{rest}\n")
}
