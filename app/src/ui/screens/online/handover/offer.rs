//! What the old device shows: the link and the code, the question, and how the move ended.

use dioxus::prelude::*;
use protocol::handover::Denial;

use super::leaving::{self, LEAVING, Leaving, Offer};
use crate::{
    browser::page,
    lang::Lang,
    moving::{Problem, spaced},
    ui::{
        screens::online::qr::qr_code,
        services::{language::lang, sharing},
        widgets::{
            controls::{Icon, button},
            dialog,
        },
    },
    words,
};

pub fn open() {
    leaving::begin();
    dialog::open(Lang::handover_title, || rsx! { Standing {} });
}

#[component]
fn Standing() -> Element {
    // It takes the place of Settings, which has been scrolled to its foot.
    use_effect(|| page::reveal(".sheet-head"));
    let lang = lang();
    let waiting = |words: &str| rsx! { p { class: "waiting", role: "status", {words} } };
    let ended = |words: &str| {
        rsx! {
            p { role: "alert", {words} }
            {button(lang.handover_again()).primary().on(leaving::begin)}
        }
    };
    match LEAVING() {
        None => ended(lang.handover_withdrawn()),
        Some(Leaving::Preparing) => waiting(lang.handover_preparing()),
        Some(Leaving::Failed(Problem::Denied(Denial::Gone))) => ended(lang.handover_expired()),
        Some(Leaving::Failed(problem)) => ended(&words::data::problem(lang, &problem, false)),
        Some(Leaving::Moved) => rsx! {
            p { role: "status", {lang.handover_gone()} }
            div { class: "buttons", {button(lang.app_ok()).primary().on(dialog::close)} }
        },
        Some(Leaving::Offered(offer)) => rsx! {
            if offer.is_behind {
                p { class: "callout", role: "alert", {lang.handover_behind()} }
            }
            match &offer.visitor {
                _ if offer.is_taken => waiting(lang.handover_finishing()),
                Some(visitor) if !visitor.is_confirmed => question(lang, &visitor.check),
                Some(_) => rsx! {
                    {waiting(lang.handover_confirmed())}
                    {button(lang.handover_withdraw()).on(leaving::withdraw)}
                },
                None => ways(lang, &offer),
            }
        },
    }
}

fn ways(lang: Lang, offer: &Offer) -> Element {
    let path = offer.link.path();
    let link = sharing::link(&path);
    let copy = move || sharing::copy(&path);
    let copy_on_tap = copy.clone();
    rsx! {
        p { {lang.handover_detail()} }
        div { class: "move-ways",
            p { class: "fine", {lang.handover_by_link()} }
            a {
                href: link.clone(),
                "data-move-link": "",
                // It is for the other device, so a tap copies it.
                onclick: move |event| {
                    event.prevent_default();
                    copy_on_tap();
                },
                {qr_code(lang, &link)}
            }
            {button(lang.share_copy()).icon(Icon::Copy).primary().on(copy)}
            p { class: "fine", {lang.handover_by_code()} }
            strong { class: "move-digits", "translate": "no", "data-move-code": "", {spaced(offer.link.code)} }
        }
        p { class: "fine", {lang.handover_private(offer.minutes as usize)} }
        div { class: "buttons dangerous", {button(lang.handover_withdraw()).on(leaving::withdraw)} }
    }
}

fn question(lang: Lang, check: &str) -> Element {
    rsx! {
        p { role: "alert",
            {lang.handover_question()}
            strong { class: "move-digits", "translate": "no", "data-move-check": "", {check} }
        }
        p { class: "fine", {lang.handover_question_detail()} }
        div { class: "buttons unasked",
            {button(lang.handover_no()).on(leaving::withdraw)}
            {button(lang.handover_yes()).primary().on(leaving::confirm)}
        }
    }
}
