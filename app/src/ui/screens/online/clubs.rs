//! What the Online tab and a table show of the player's clubs.

use dioxus::prelude::*;
use protocol::{
    ClubCode, RoomCode,
    club::{Admission, GamePlace},
};

use super::driver::ONLINE;
use crate::{
    lang::Lang,
    online::ClubView,
    ui::{
        services::navigation,
        widgets::controls::{Icon, action, icon},
    },
    words,
};

/// The player's clubs, to stand with their tables.
pub fn list(lang: Lang) -> Option<Element> {
    let online = ONLINE.read();
    let mut clubs = online
        .clubs
        .iter()
        .filter(|view| view.is_listed())
        .peekable();
    clubs.peek()?;
    Some(
        rsx! { ul { class: "tables clubs", aria_label: lang.clubs_all(), {clubs.map(|view| row(lang, view))} } },
    )
}

fn row(lang: Lang, view: &ClubView) -> Element {
    let (club, knocks) = (&view.club, view.club.knocks().len());
    let game = club
        .about
        .map(|about| words::variant(lang, about.setup.0.variant()).title);
    let state = match club.admission() {
        Some(Admission::Member(_)) if knocks > 0 => lang.clubs_knocks(knocks),
        Some(Admission::Member(_)) => game.unwrap_or_default().into(),
        Some(Admission::Waiting) => lang.clubs_waiting().into(),
        Some(Admission::Moved) => lang.standing_moved().into(),
        Some(Admission::Closed) => lang.standing_closed().into(),
        Some(Admission::TurnedAway | Admission::Removed) => lang.clubs_not_member().into(),
        Some(Admission::Outside) | None => lang.standing_request_unsent().into(),
    };
    rsx! {
        li { key: "{view.code}", class: if knocks > 0 { "awaits" },
            a { href: view.code.path(), "data-club": "{view.code}",
                {icon(Icon::People)}
                span {
                    strong { dir: "auto", {view.name()} }
                    small { "{lang.page_club()} · {state}" }
                }
            }
        }
    }
}

/// The player's club that has made this table.
pub fn club_of(table: RoomCode) -> Option<ClubCode> {
    ONLINE.read().seat(table)?.club
}

/// Which of its pairing's two games is played at this table.
pub fn game_number(table: RoomCode) -> Option<usize> {
    let online = ONLINE.read();
    let own = online.club(club_of(table)?)?.club.own_tables();
    own.iter()
        .find(|own| own.code == table)?
        .place
        .map(|GamePlace(_, _, game)| game + 1)
}

/// Where a game that has no rematch leads: to the pairing's other game, or back to the club.
pub fn way_on(lang: Lang, table: RoomCode) -> Option<Element> {
    let (online, club) = (ONLINE.read(), club_of(table)?);
    let mut own = online.club(club)?.club.own_tables().iter();
    Some(
        match own
            .find(|own| own.place.is_some() && own.code != table)
            .map(|next| next.code)
        {
            Some(next) => action(Icon::Forward, lang.clubs_next_game())
                .primary()
                .on(move || navigation::redirect(&next.join_path())),
            None => action(Icon::People, lang.page_club())
                .primary()
                .on(move || navigation::go(&club.path())),
        },
    )
}

pub fn way_back(lang: Lang, table: RoomCode) -> Option<Element> {
    Some(rsx! { a { class: "offer", href: club_of(table)?.path(), {lang.clubs_back()} } })
}
