//! A club's link, code and QR code.

use dioxus::prelude::*;
use protocol::ClubCode;

use crate::{
    lang::Lang,
    online::ClubView,
    ui::{
        screens::online::{notify::in_language, qr::qr_code},
        services::sharing,
        widgets::controls::{Icon, button},
    },
};

/// The code is always in sight. The rest is unfolded while the organiser is alone.
pub fn section(lang: Lang, view: &ClubView) -> Element {
    let (code, is_open) = (
        view.code,
        view.club.about.is_some_and(|about| about.is_open),
    );
    let name = view
        .club
        .own
        .as_ref()
        .and_then(|own| own.club.in_text())
        .unwrap_or_default();
    let message = format!("{} {}", lang.club_message(name), lang.invite_code(code));
    let path = move || in_language(lang, code.path());
    rsx! {
        details { class: "house-rules club-invitation", open: view.club.members.len() == 1,
            summary {
                span { {lang.club_invite()} }
                {written(code)}
            }
            p { class: "fine", {lang.club_invite_detail()} }
            div { class: "buttons",
                {button(lang.share_share()).icon(Icon::Share).primary().on(move || sharing::share(&message, &path()))}
                {button(lang.share_copy()).icon(Icon::Copy).on(move || sharing::copy(&path()))}
            }
            figure {
                {qr(lang, code)}
                figcaption { class: "fine", translate: "no", {sharing::link(&code.path())} }
            }
            p { class: "fine", {if is_open { lang.club_is_open() } else { lang.club_is_shut() }} }
        }
    }
}

/// In groups of three, which only the style sheet sets apart, so that a copy has no spaces.
pub fn written(code: ClubCode) -> Element {
    rsx! {
        b { class: "room-code club-code", lang: "en", translate: "no", "data-club-code": "",
            for start in [0, 3, 6] {
                i { {&code.as_str()[start..start + 3]} }
            }
        }
    }
}

pub fn qr(lang: Lang, code: ClubCode) -> Option<Element> {
    qr_code(lang, &sharing::link(&in_language(lang, code.path())))
}
