//! Pages rendered at build time, for the first paint, search engines and chat previews.

use std::collections::BTreeMap;

use dioxus::prelude::*;
use rules::{Description, Variant};
use serde_json::json;

use super::frame::{StillApp, StillAppProps};
use crate::{
    games,
    lang::Lang,
    named::Named,
    part::Part,
    play::{Mode, prizes::Prize},
    route::Page,
    save::keys,
    stage::slots::{pairs_css, slots_css},
};

const TEMPLATE: &str = include_str!("../../../../public/index.html");

/// Each file's path and text. Pages keep `{{assets}}`, `{{origin}}` and `{{preload-PART}}` for the build to fill.
pub fn files() -> Vec<(String, String)> {
    let mut files = vec![
        ("slots.css".to_owned(), slots_css() + &pairs_css()),
        ("boot-facts.json".to_owned(), boot_facts()),
    ];
    for part in Part::ALL {
        files.extend(Lang::all().map(|lang| {
            (
                format!("assets/{}", lang.file_name(part)),
                lang.file(part).into(),
            )
        }));
    }
    let extra: Vec<_> = Lang::all()
        .filter(|lang| !lang.is_bundled())
        .map(Lang::code)
        .collect();
    files.push(("extra-languages.txt".into(), extra.join(" ")));
    let mut on_demand: Vec<_> =
        (Variant::ALL.into_iter().flat_map(games::files_on_demand)).collect();
    let libraries = Variant::ALL.map(|game| engine::games::facts(game).puzzle_library);
    on_demand.extend(libraries.into_iter().flatten().map(String::from));
    let drawn = |game| {
        engine::games::facts(game)
            .uneven_start
            .as_ref()?
            .drawn
            .as_ref()
    };
    on_demand.extend(
        Variant::ALL
            .into_iter()
            .filter_map(drawn)
            .map(|drawn| drawn.book.into()),
    );
    on_demand.push(engine::atlas::SUPPLEMENT_NAME.into());
    files.push(("extra-data.txt".into(), on_demand.join(" ")));
    for page in Page::PRERENDERED {
        let name = if page == Page::Play {
            "/index"
        } else {
            page.path()
        };
        files.push((format!("pages{name}.html"), html(&page, Lang::default())));
    }
    for game in Variant::ALL.into_iter().filter(|game| !game.is_default()) {
        let invite = html_about(&Page::Join(String::new()), Lang::default(), game);
        files.push((format!("pages/{}/join.html", game.name()), invite));
    }
    for lang in Lang::all().skip(1) {
        files.push((
            format!("pages{}.html", learn_path(lang)),
            html(&Page::Learn, lang),
        ));
    }
    files
}

/// What `boot.js` must know of the app. The build defines it there as `APP`.
fn boot_facts() -> String {
    let running = Mode::NAMES
        .iter()
        .map(|&(mode, name)| (name, keys::running_key(mode)));
    let other_games = Variant::ALL.into_iter().filter(|game| !game.is_default());
    let other_rules = other_games.flat_map(|game| {
        let Description {
            stored,
            house_rules,
            ..
        } = game.description();
        [stored]
            .into_iter()
            .chain(*house_rules)
            .map(move |rule| (rule, game.name()))
    });
    let first_games = Lang::all().map(|lang| (lang.code(), lang.first_game().name()));
    let strings = Part::ALL.map(|part| {
        let needed = part.with_earlier().iter().map(|part| part.strings());
        (part.name(), needed.collect::<Vec<_>>())
    });
    json!({
        "defaultGame": Variant::default().name(),
        "gamesByRule": other_rules.collect::<BTreeMap<_, _>>(),
        "firstGames": first_games.collect::<BTreeMap<_, _>>(),
        "languages": Lang::all().map(Lang::code).collect::<Vec<_>>(),
        "strings": BTreeMap::from(strings),
        "settingsKey": keys::SETTINGS_KEY,
        "historyKeys": [keys::FINISHED, keys::ARCHIVE],
        "runningKeys": running.collect::<BTreeMap<_, _>>(),
        "prizeFiles": Prize::all().map(|prize| (prize.name(), prize.file())).collect::<BTreeMap<_, _>>(),
        "firstMode": Mode::default().name(),
    })
    .to_string()
}

fn learn_path(lang: Lang) -> String {
    if lang == Lang::default() {
        Page::Learn.path().to_owned()
    } else {
        format!("/{}{}", lang.code(), Page::Learn.path())
    }
}

fn body(page: &Page, lang: Lang) -> String {
    let page = page.clone();
    let mut dom = VirtualDom::new_with_props(StillApp, StillAppProps { page, lang });
    dom.rebuild_in_place();
    dioxus_ssr::render(&dom)
}

fn html(page: &Page, lang: Lang) -> String {
    html_about(page, lang, lang.first_game())
}

fn html_about(page: &Page, lang: Lang, game: Variant) -> String {
    // `boot.js` swaps one of these in when the visitor reads another language.
    let others = || Lang::bundled().filter(|&other| other != lang);
    let translations = others().map(|other| {
        format!(
            "<template lang=\"{}\">{}</template>",
            other.code(),
            body(page, other)
        )
    });
    let alternates = Lang::all().filter(|_| *page == Page::Learn).map(|other| {
        let (code, path) = (other.code(), learn_path(other));
        format!("<link rel=\"alternate\" hreflang=\"{code}\" href=\"{{{{origin}}}}{path}\">")
    });
    // A chat preview cannot know its reader's language, so an invite's has each that is bundled.
    let spoken: Vec<Lang> = match page {
        Page::Join(_) | Page::Club(_) => Lang::bundled().collect(),
        _ => vec![lang],
    };
    let in_each = |text: &dyn Fn(Lang) -> String| {
        let texts: Vec<String> = spoken.iter().map(|&lang| text(lang)).collect();
        html_escape::encode_double_quoted_attribute(&texts.join(" · ")).into_owned()
    };
    // A failed download must be told in the reader's language, so every page has these few words in all.
    let crash = [lang].into_iter().chain(Lang::all().filter(|&other| other != lang)).map(|lang| {
        let (code, text, button) = (lang.code(), lang.app_crashed(), lang.app_reload());
        let unloaded = lang.app_not_started();
        format!("<div lang=\"{code}\"><p>{text}</p><p>{unloaded}</p><button class=\"button primary\">{button}</button></div>")
    });
    let arriving = Lang::all().filter(|other| !other.is_bundled()).map(|lang| {
        let (code, name, loading) = (lang.code(), lang.app_name(), lang.app_loading());
        format!("<p class=\"arriving\" lang=\"{code}\" hidden><b>{name}</b> {loading}</p>")
    });
    let preloads = match page.part() {
        Part::First => String::new(),
        part => format!("{{{{preload-{}}}}}", part.name()),
    };
    TEMPLATE
        .replace("{{part}}", page.part().name())
        .replace("{{preloads}}", &preloads)
        .replace("{{lang}}", lang.code())
        .replace("{{title}}", &in_each(&|lang| page.title(lang, game)))
        .replace(
            "{{preview_title}}",
            &in_each(&|lang| page.preview_title(lang, game)),
        )
        .replace(
            "{{description}}",
            &in_each(&|lang| page.description(lang, game).to_owned()),
        )
        .replace("{{alternates}}", &alternates.collect::<String>())
        .replace("{{needs_script}}", lang.app_needs_script())
        .replace("{{crash}}", &crash.collect::<String>())
        .replace("{{arriving}}", &arriving.collect::<String>())
        .replace("{{body}}", &body(page, lang))
        .replace("{{translations}}", &translations.collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chat_preview_names_no_game_but_that_of_its_invite() {
        for (path, page) in files().iter().filter(|(path, _)| path.ends_with(".html")) {
            let title = page.lines().find(|line| line.contains("og:title")).unwrap();
            for game in Variant::ALL {
                let is_own = *path == format!("pages/{}/join.html", game.name());
                let name = (games::words(game).name)(Lang::default()).title;
                assert_eq!(title.contains(name), is_own, "{path}: {title}");
            }
        }
    }

    #[test]
    fn learn_links_its_translations_on_a_line_of_their_own() {
        let page = html(&Page::Learn, Lang::default());
        let line = page.lines().find(|line| line.contains("hreflang")).unwrap();
        assert_eq!(
            line.trim(),
            r#"<link rel="alternate" hreflang="en" href="{{origin}}/learn"><link rel="alternate" hreflang="hi" href="{{origin}}/hi/learn"><link rel="alternate" hreflang="ta" href="{{origin}}/ta/learn">"#
        );
    }
}
