//! Fetching a language's strings, and what `Intl` knows of it.

use js_sys::{
    Array, Date,
    Intl::{PluralRules, RelativeTimeFormat},
    Object, Reflect,
};

use super::{files, page, window};
use crate::{lang::Lang, part::Part};

/// The language that `boot.js` chose for the first paint.
pub fn first() -> Lang {
    let tag = page::find("html").and_then(|root| root.get_attribute("lang"));
    tag.as_deref().and_then(Lang::from_tag).unwrap_or_default()
}

/// Those of ours that the browser is set to, with its favourite first.
pub fn spoken() -> impl DoubleEndedIterator<Item = Lang> {
    let tags = window().navigator().languages();
    (tags.into_iter()).filter_map(|tag| Lang::from_tag(&tag.as_string()?))
}

pub fn preferred() -> Lang {
    spoken().next().unwrap_or_default()
}

/// Returns whether the language can be used now, in this part and all that it needs.
pub async fn load(lang: Lang, part: Part) -> bool {
    for &part in part.with_earlier() {
        if !load_part(lang, part).await {
            return false;
        }
    }
    true
}

async fn load_part(lang: Lang, part: Part) -> bool {
    if !lang.is_adopted(part)
        && let Some(file) = files::fetch_asset(&lang.file_name(part)).await
    {
        let rules = PluralRules::new(&Array::of1(&lang.locale().into()), &Object::new());
        lang.adopt(
            part,
            &file,
            Box::new(move |count| rules.select(count as f64).into()),
        );
    }
    lang.is_adopted(part)
}

/// Such as "3 hours ago".
pub fn format_ago(minutes: u64, lang: Lang) -> String {
    let options = Object::new();
    for (name, value) in [("numeric", "auto"), ("numberingSystem", "latn")] {
        let _ = Reflect::set(&options, &name.into(), &value.into());
    }
    let (count, unit) = match minutes {
        ..60 => (minutes, "minute"),
        60..1440 => (minutes / 60, "hour"),
        _ => (minutes / 1440, "day"),
    };
    let format = RelativeTimeFormat::new(&Array::of1(&lang.locale().into()), &options);
    format.format(-(count as f64), unit).into()
}

/// A day in a language's own words, with Western digits.
pub fn format_day(at: u64, lang: Lang) -> String {
    format_date(at, lang, ("dateStyle", "medium"))
}

/// The time of day on the device's clock.
pub fn format_time(at: u64, lang: Lang) -> String {
    format_date(at, lang, ("timeStyle", "short"))
}

fn format_date(at: u64, lang: Lang, style: (&str, &str)) -> String {
    let options = Object::new();
    for (name, value) in [style, ("numberingSystem", "latn")] {
        let _ = Reflect::set(&options, &name.into(), &value.into());
    }
    let date = Date::new(&(at as f64).into());
    date.to_locale_string(lang.locale(), &options).into()
}
