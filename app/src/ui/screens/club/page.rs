//! A club's page: whichever of its form, its door, its home or its view for a projector applies.

use dioxus::prelude::*;
use protocol::{ErrorCode, client::Connection, club::Admission};

use super::{door, founding::NewClub, home::ClubHome, projected::projected, requests::act};
use crate::{
    browser::{self, update},
    lang::Lang,
    online::{ClubAction, ClubView, Screen},
    route::Page,
    ui::{
        screens::online::{
            driver::ONLINE,
            home::{CodeForm, refusal, unreachable},
        },
        services::{language::lang, navigation::ROUTE},
        widgets::controls::button,
    },
};

#[component]
pub fn ClubPage() -> Element {
    let (lang, online, route) = (lang(), ONLINE.read(), ROUTE.read());
    let waiting = |title, status| {
        door::frame(
            lang,
            title,
            rsx! { p { class: "waiting", role: "status", {status} } },
        )
    };
    let (code, is_projected) = match Screen::of(&route) {
        _ if !browser::is_live() => return waiting("", lang.room_connecting()),
        _ if route.page == Page::Club(String::new()) => return rsx! { NewClub {} },
        Screen::Club {
            code: Some(code),
            is_projected,
        } => (code, is_projected),
        _ => return unknown(lang),
    };
    let Some(view) = online.club(code) else {
        return waiting("", lang.room_connecting());
    };
    match (view.club.admission(), view.connection) {
        (Some(Admission::Member(_)), _) if view.club.me().is_some() && is_projected => {
            projected(lang, view, &online.boards)
        }
        (Some(Admission::Member(_)), _) if view.club.me().is_some() => {
            rsx! { ClubHome { key: "{code.id()}", view: view.clone() } }
        }
        (
            Some(
                ended @ (Admission::TurnedAway
                | Admission::Removed
                | Admission::Moved
                | Admission::Closed),
            ),
            _,
        ) => door::ended(lang, view, ended),
        (_, Connection::Stopped(ErrorCode::UnknownCode)) => unknown(lang),
        (_, Connection::Stopped(reason)) => {
            door::frame(lang, view.name(), turned_away(lang, view, reason))
        }
        (Some(Admission::Waiting), _) => door::waiting(lang, view),
        (Some(Admission::Outside), _) => rsx! { door::JoinForm { view: view.clone() } },
        (_, Connection::Unreachable) => waiting(view.name(), unreachable(lang)),
        _ => waiting(view.name(), lang.room_connecting()),
    }
}

fn unknown(lang: Lang) -> Element {
    door::frame(
        lang,
        "",
        rsx! {
            p { role: "status", {lang.club_unknown()} }
            CodeForm {}
        },
    )
}

fn turned_away(lang: Lang, view: &ClubView, reason: ErrorCode) -> Element {
    let code = view.code;
    rsx! {
        p { role: "status", {refusal(lang, reason)} }
        if reason == ErrorCode::TooOld {
            {button(lang.install_update()).primary().on(update::switch)}
        } else {
            {button(lang.lesson_try_again()).primary().on(move || act(code, ClubAction::Retry))}
        }
    }
}
