//! A room whose second seat is free: the code, and ways to send it.

use dioxus::prelude::*;
use protocol::{
    RoomCode,
    client::{Phase, Table},
    room::Pace,
};

use super::{
    driver::ONLINE,
    identity::{IS_TYPING, Identity},
    notify::{self, invite_path},
    qr::qr_code,
    removal::ask_to_remove,
};
use crate::{
    lang::Lang,
    ui::{
        services::sharing,
        widgets::controls::{Icon, button},
    },
    words,
};

pub fn invite(lang: Lang, code: RoomCode, table: &Table, status: &str) -> Element {
    let clock = (table.facts.pace == Pace::Clock).then(|| lang.table_clock_detail().into());
    let terms: Vec<String> = (words::online::rules(lang, &table.game.setup())
        .into_iter()
        .chain(clock))
    .collect();
    let (terms, path) = (terms.join(" "), invite_path(lang, code));
    let from = ONLINE
        .read()
        .profile
        .person
        .name
        .in_text()
        .map(|name| lang.invite_from(name));
    let message = format!(
        "{} {} {terms}",
        from.as_deref().unwrap_or(lang.invite_message()),
        lang.invite_code(code)
    );
    let lasts = lang.invite_lasts();
    rsx! {
        div { class: "page invite",
            div {
                h1 { {lang.invite_title()} }
                p { class: "fine", {lang.invite_detail()} }
                p { class: "room-code", lang: "en", "translate": "no", "data-room-code": "", "{code}" }
                div { class: "buttons",
                    {button(lang.share_share()).icon(Icon::Share).primary().on(move || sharing::share(message.trim_end(), &invite_path(lang, code)))}
                    {button(lang.share_copy()).icon(Icon::Copy).on(move || sharing::copy(&invite_path(lang, code)))}
                }
                Identity {}
                if table.phase == Phase::Waiting {
                    p { class: "waiting", role: "status", {status} }
                } else {
                    p { role: "status", {lang.invite_joined()} }
                    {button(lang.invite_to_game()).primary().on(|| *IS_TYPING.write() = false)}
                }
                if notify::is_on_offer() {
                    {button(notify::offer_words(lang)).icon(Icon::Bell).on(notify::turn_on)}
                }
                p { class: "fine", "{terms} {lasts}" }
                p { class: "fine", {lang.clubs_invite_is_for_one()} }
                a { class: "offer fine", href: "/club", {lang.clubs_for_a_group()} }
            }
            figure {
                {qr_code(lang, &sharing::link(&path))}
                figcaption { class: "fine", "translate": "no", {sharing::link(&path)} }
                div { class: "dangerous", {button(lang.invite_forget()).on(move || ask_to_remove(code))} }
            }
        }
    }
}
