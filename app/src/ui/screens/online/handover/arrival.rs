//! What the new device shows at the head of the Online tab.

use dioxus::prelude::*;

use super::arriving::{self, ARRIVING, Arriving};
use crate::{
    moving::Problem,
    save::{ImportError, LEAN_GAMES, Share},
    ui::{services::language::lang, widgets::controls::button},
    words,
};

pub fn arrival() -> Option<Element> {
    let (arriving, lang) = (ARRIVING()?, lang());
    let (status, is_waiting) = match &arriving {
        Arriving::Invited(_) => (lang.handover_take_detail().into(), false),
        Arriving::Waiting(None) => (lang.handover_go_back().into(), true),
        Arriving::Waiting(Some(_)) => (lang.handover_compare().into(), true),
        Arriving::Fetching => (lang.handover_fetching().into(), true),
        Arriving::Failed(problem) => (
            words::data::problem(lang, problem, arriving::is_by_code()),
            false,
        ),
    };
    let is_full = arriving == Arriving::Failed(Problem::NotStored(ImportError::NoRoom));
    let onward = match &arriving {
        &Arriving::Invited(link) => {
            let take = move || arriving::begin(link.code, Some(link.secret));
            Some(button(lang.handover_take()).primary().on(take))
        }
        Arriving::Fetching => Some(
            button(lang.handover_take())
                .primary()
                .enabled(false)
                .on(|| {}),
        ),
        Arriving::Failed(problem) if problem.may_be_retried() => Some(
            button(lang.lesson_try_again())
                .primary()
                .on(|| arriving::retry(Share::All)),
        ),
        Arriving::Waiting(_) | Arriving::Failed(_) => None,
    };
    let has_failed = matches!(arriving, Arriving::Failed(_));
    let dismiss = || {
        arriving::replace(None);
        arriving::forget_link();
    };
    Some(rsx! {
        section { class: "arrival",
            h2 { {if has_failed { lang.handover_failed() } else { lang.handover_bring() }} }
            p { class: if is_waiting { "waiting" }, role: "status",
                {status}
                if let Arriving::Waiting(Some(check)) = &arriving {
                    strong { class: "move-digits", "translate": "no", "data-move-check": "", "{check}" }
                }
            }
            if is_full {
                p { class: "fine", {lang.data_lean_detail(LEAN_GAMES)} }
                {button(lang.data_lean()).on(|| arriving::retry(Share::Lean))}
            }
            div { class: "buttons",
                {button(if has_failed { lang.app_close() } else { lang.app_cancel() }).on(dismiss)}
                {onward}
            }
        }
    })
}
