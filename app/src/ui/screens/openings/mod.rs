//! The openings: fetching the atlas, and choosing between the explorer and the drill.

mod drill;
mod explorer;
mod loaded;

use dioxus::prelude::*;
use engine::atlas;
use rules::Setup;

use self::loaded::OPENINGS;
use super::practice::UnknownGame;
use crate::{
    browser::{self, files},
    coach::openings::{Openings, rule_of},
    ui::{
        services::{language::lang, navigation::ROUTE},
        widgets::controls::{Icon, button, card},
    },
    words,
};

#[component]
pub fn OpeningsPage() -> Element {
    let read = || {
        let query = ROUTE.read().query.clone();
        query
            .game()
            .map(|(game, fault)| (rule_of(&game.setup()), game, fault))
    };
    let (rule, mut has_failed) = (use_memo(move || read().ok()?.0), use_signal(|| false));
    let is_here =
        move || OPENINGS.read().as_ref().map(|openings| openings.rules) == rule().map(Into::into);
    use_effect(move || {
        if let Some(wanted) = rule().filter(|_| !has_failed() && !is_here()) {
            spawn(async move {
                let text = files::fetch_asset(&format!("data/{}", atlas::file_name(wanted))).await;
                match text.and_then(|text| Openings::parse(&text, wanted)) {
                    Some(openings) => *OPENINGS.write() = Some(openings),
                    None => has_failed.set(true),
                }
            });
        }
    });
    let (lang, query) = (lang(), ROUTE.read().query.clone());
    let problem = match read() {
        Err(error) => words::link_error(lang, &error),
        Ok((None, ..)) => lang.openings_only(words::variant(lang, Setup::STANDARD.variant()).title),
        _ if has_failed() => lang.openings_unavailable().into(),
        _ if !browser::is_live() || !is_here() => {
            return rsx! { UnknownGame { title: lang.page_openings(), about: lang.openings_detail() } };
        }
        Ok((_, start, _)) if query.get("drill").is_some() => {
            // A list, because Dioxus heeds keys only there.
            return rsx! { {[rsx! { drill::Drill { key: "{query.0}", start } }].into_iter()} };
        }
        Ok((_, game, fault)) => {
            let flaw = fault.map(|fault| {
                format!(
                    "{} {}",
                    words::bad_move(lang, &fault),
                    lang.review_up_to_there()
                )
            });
            return rsx! { explorer::Explorer { game, flaw } };
        }
    };
    rsx! {
        div { class: "page",
            h1 { {lang.page_openings()} }
            p { class: "lead", role: "alert", {problem} }
            if has_failed() {
                {button(lang.lesson_try_again()).on(move || has_failed.set(false))}
            } else {
                {card("/openings", Icon::Book, lang.page_openings(), lang.openings_detail())}
            }
        }
    }
}
