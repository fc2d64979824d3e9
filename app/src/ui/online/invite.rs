//! A room whose second seat is free: the code, and ways to send it.

use std::fmt::Write;

use dioxus::prelude::*;
use protocol::RoomCode;
use qrcodegen::{QrCode, QrCodeEcc};
use rules::Setup;

use super::driver::report;
use crate::{
    lang::Lang,
    online::Event,
    ui::{
        sharing,
        widgets::{Icon, button},
    },
    words,
};

/// The blank border that scanners need, in modules.
const QUIET_ZONE: i32 = 4;

pub fn invite(lang: Lang, code: RoomCode, setup: &Setup, status: &str) -> Element {
    let rules =
        lang.room_rules(words::house_rules(lang, setup).unwrap_or(lang.house_standard().into()));
    let message = format!("{} {rules}", lang.invite_message(code));
    let withdraw = move || report(Event::Withdraw(code));
    rsx! {
        div { class: "page invite",
            div {
                h1 { {lang.invite_title()} }
                p { class: "fine", {lang.invite_detail()} }
                p { class: "room-code", lang: "en", "translate": "no", "data-room-code": "", "{code}" }
                div { class: "buttons",
                    {button(lang.share_share()).icon(Icon::Share).primary().on(move || sharing::share(&message, &code.join_path()))}
                    {button(lang.share_copy()).icon(Icon::Copy).on(move || sharing::copy(&code.join_path()))}
                }
                p { class: "waiting", role: "status", {status} }
                p { class: "fine", "{rules} {lang.invite_lasts()}" }
                div { class: "dangerous", {button(lang.invite_forget()).on(withdraw)} }
            }
            figure {
                {qr_code(lang, &sharing::link(&code.join_path()))}
                figcaption { class: "fine", "translate": "no", {sharing::link(&code.join_path())} }
            }
        }
    }
}

fn qr_code(lang: Lang, link: &str) -> Option<Element> {
    let code = QrCode::encode_binary(link.as_bytes(), QrCodeEcc::Medium).ok()?;
    let mut path = String::new();
    for y in 0..code.size() {
        for x in (0..code.size()).filter(|&x| code.get_module(x, y)) {
            let _ = write!(path, "M{x} {y}h1v1h-1z");
        }
    }
    let side = code.size() + 2 * QUIET_ZONE;
    Some(rsx! {
        svg { class: "qr", role: "img", "aria-label": lang.invite_qr(), view_box: "-{QUIET_ZONE} -{QUIET_ZONE} {side} {side}",
            // Its own white, which a browser that darkens the page leaves as it is.
            rect { x: "-{QUIET_ZONE}", y: "-{QUIET_ZONE}", width: "{side}", height: "{side}", fill: "#fff" }
            path { d: path, fill: "#000" }
        }
    })
}
