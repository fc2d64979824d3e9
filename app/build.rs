//! Turns `locales/*.toml` into typed methods on `Lang`, so that a missing string, a wrong
//! placeholder or an unused string stops the build.

use std::{
    collections::{BTreeMap, BTreeSet},
    env,
    fmt::Write,
    fs,
    path::Path,
};

use toml::{Table, Value};

/// The language that the others are checked against.
const REFERENCE: &str = "en";

/// One key of a locale file.
struct Entry {
    shape: Shape,
    texts: Vec<String>,
}

#[derive(PartialEq, Debug)]
enum Shape {
    Text,
    /// `{ one = "…", other = "…" }`, chosen by `{count}`.
    Plural,
    List(usize),
    /// A list of `["heading", "text"]`.
    Pairs(usize),
}

type Locale = BTreeMap<String, Entry>;

fn main() {
    println!("cargo::rerun-if-changed=locales");
    let is = |variable, value| env::var(variable).is_ok_and(|found| found == value);
    if is("CARGO_CFG_TARGET_ARCH", "wasm32") && is("PROFILE", "release") {
        // The splitter follows these to find what only the later screens use.
        println!("cargo::rustc-link-arg-bin=app=--emit-relocs");
    }
    match generate() {
        Ok(code) => {
            let out = env::var("OUT_DIR").expect("cargo sets OUT_DIR");
            fs::write(Path::new(&out).join("strings.rs"), code).expect("OUT_DIR is writable");
        }
        Err(problem) => {
            for line in problem.lines() {
                println!("cargo::error={line}");
            }
        }
    }
}

fn generate() -> Result<String, String> {
    let mut locales = Vec::new();
    for file in fs::read_dir("locales").map_err(|error| error.to_string())? {
        let path = file.map_err(|error| error.to_string())?.path();
        if let Some(code) = path
            .file_name()
            .and_then(|name| name.to_str()?.strip_suffix(".toml"))
        {
            let locale = read(&path).map_err(|problem| format!("{}: {problem}", path.display()))?;
            locales.push((code.to_owned(), locale));
        }
    }
    locales.sort_by_key(|(code, _)| (code != REFERENCE, code.clone()));
    let reference = &locales.first().ok_or("locales/ is empty")?.1;
    for (code, locale) in &locales {
        compare(locale, reference).map_err(|problem| format!("locales/{code}.toml: {problem}"))?;
    }

    let codes: Vec<_> = locales.iter().map(|(code, _)| code).collect();
    let mut code = format!("const CODES: &[&str] = &{codes:?};\nimpl Lang {{\n");
    let mut wrappers = BTreeSet::new();
    for (key, entry) in reference {
        let texts: Vec<_> = locales
            .iter()
            .map(|(_, locale)| locale[key].texts.as_slice())
            .collect();
        code += &method(key, entry, &texts, &mut wrappers);
    }
    code += "}\npub mod arg {\n";
    for wrapper in wrappers {
        let _ = writeln!(code, "pub struct {wrapper}<T>(pub T);");
    }
    Ok(code + "}\n")
}

fn read(path: &Path) -> Result<Locale, String> {
    let text = fs::read_to_string(path).map_err(|error| error.to_string())?;
    let sections: Table = text.parse().map_err(|error| format!("{error}"))?;
    let mut locale = Locale::new();
    for (section, keys) in &sections {
        let keys = keys
            .as_table()
            .ok_or(format!("{section} is outside a [section]"))?;
        for (name, value) in keys {
            let key = format!("{section}.{name}");
            let entry = entry(value).ok_or(format!("{key} is empty or is not text"))?;
            locale.insert(key, entry);
        }
    }
    Ok(locale)
}

fn entry(value: &Value) -> Option<Entry> {
    let (shape, values): (Shape, Vec<&Value>) = match value {
        Value::Table(forms) => (Shape::Plural, vec![forms.get("one")?, forms.get("other")?]),
        Value::Array(items) if items.first()?.is_array() => {
            let pairs = items
                .iter()
                .map(|item| item.as_array().filter(|pair| pair.len() == 2));
            let pairs: Vec<_> = pairs.collect::<Option<_>>()?;
            (
                Shape::Pairs(items.len()),
                pairs.into_iter().flatten().collect(),
            )
        }
        Value::Array(items) => (Shape::List(items.len()), items.iter().collect()),
        text => (Shape::Text, vec![text]),
    };
    let text = |value: &Value| {
        value
            .as_str()
            .filter(|text| !text.trim().is_empty() && !text.contains('\0'))
            .map(str::to_owned)
    };
    let texts = values.into_iter().map(text).collect::<Option<_>>()?;
    Some(Entry { shape, texts })
}

fn compare(locale: &Locale, reference: &Locale) -> Result<(), String> {
    if let Some(key) = locale.keys().find(|key| !reference.contains_key(*key)) {
        return Err(format!("{key} is not in {REFERENCE}.toml"));
    }
    for (key, expected) in reference {
        let entry = locale.get(key).ok_or(format!("{key} is missing"))?;
        if entry.shape != expected.shape {
            return Err(format!(
                "{key} must have the form and length that it has in {REFERENCE}.toml"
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

/// Arguments come in alphabetical order, after a plural's `count`. Where there are several, each is
/// wrapped in a type of its name, which is added to `wrappers`, so that none can swap places.
///
/// Each method holds its own `texts`, by language, so that they are downloaded with the screen that uses them.
fn method(
    key: &str,
    entry: &Entry,
    texts: &[&[String]],
    wrappers: &mut BTreeSet<String>,
) -> String {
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
    let joined = |form: usize| {
        let texts: Vec<_> = texts.iter().map(|forms| forms[form].as_str()).collect();
        format!("{:?}", texts.join("\0"))
    };
    let first = joined(0);
    let rest = match entry.shape {
        Shape::Text if names.is_empty() => format!(") -> &'static str {{ self.pick({first}) }}"),
        Shape::Text => format!("{parameters}) -> String {{ self.fill({first}, &[{values}]) }}"),
        Shape::Plural => format!(
            ", count: impl Into<usize>{parameters}) -> String {{ let count = count.into(); \
             self.fill(if count == 1 {{ {first} }} else {{ {} }}, &[{values}]) }}",
            joined(1)
        ),
        Shape::List(_) => format!(") -> &'static [&'static str] {{ &(&{texts:?})[self.0] }}"),
        Shape::Pairs(_) => {
            format!(") -> &'static [[&'static str; 2]] {{ (&{texts:?})[self.0].as_chunks().0 }}")
        }
    };
    format!("pub(crate) fn {name}(self{rest}\n")
}
