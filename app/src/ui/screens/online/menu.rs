//! The dialogs of an online game.

use dioxus::prelude::*;
use protocol::{
    Face, RoomCode,
    client::{Action, Table},
    room::Pace,
    room::Reaction,
};
use rules::Side;

use super::{
    driver::{ONLINE, report},
    identity::Identity,
    notify,
    removal::ask_to_remove,
};
use crate::{
    lang::Lang,
    online::Event,
    ui::{
        services::{
            language::lang,
            state::{SETTINGS, change_settings},
        },
        widgets::{
            controls::{button, switch},
            dialog,
            face::portrait,
            house_rules,
        },
    },
    words::online as words,
};

/// The player's name and face, notifications, the rules, and leaving for good.
pub fn open_table(code: RoomCode) {
    dialog::open(Lang::table_title, move || {
        let (lang, online) = (lang(), ONLINE.read());
        let Some(table) = online.table(code) else {
            return VNode::empty();
        };
        rsx! {
            if table.facts.club_game.is_none() {
                Identity {}
            }
            if !table.is_with_stranger() {
                {notify::setting(lang)}
            } else {
                p { class: "fine", {lang.identity_face_only()} }
            }
            h3 { {lang.house_in_force()} }
            {house_rules::explanation(&table.game.setup())}
            if !table.is_with_stranger() {
                p { {if table.facts.pace == Pace::Clock { lang.table_clock_detail() } else { lang.table_relaxed_detail() }} }
                p { class: "fine", {lang.table_kept()} }
                div { class: "buttons dangerous", {button(lang.table_remove()).on(move || ask_to_remove(code))} }
            }
        }
    });
}

pub fn open_reactions(code: RoomCode) {
    dialog::open(Lang::room_react, move || {
        let lang = lang();
        let reaction = |reaction| {
            button(words::reaction(lang, reaction)).on(move || {
                dialog::close();
                report(Event::Act(code, Action::React(reaction)));
            })
        };
        let flip = || change_settings(|settings| settings.reactions ^= true);
        rsx! {
            div { class: "reactions", {Reaction::ALL.into_iter().map(reaction)} }
            {switch(lang.settings_reactions(), lang.settings_reactions_detail(), SETTINGS.read().reactions, flip)}
        }
    });
}

pub fn faces(table: &Table) -> [Option<Face>; 2] {
    table.facts.people.each_ref().map(|person| person.face)
}

/// Says why the player only watches, and what to do if one of the seats is theirs.
pub fn open_watching(code: RoomCode, faces: [Option<Face>; 2], can_ask: bool) {
    dialog::open(Lang::room_watching, move || {
        let lang = lang();
        rsx! {
            p { {if can_ask { lang.table_lost_seat() } else { lang.table_no_seat_to_ask() }} }
            {button(lang.table_my_seat()).enabled(can_ask).on(move || open_seats(code, faces))}
        }
    });
}

/// A watcher is told no names, so the seats go by their faces and their parts.
pub fn open_seats(code: RoomCode, faces: [Option<Face>; 2]) {
    dialog::open(Lang::table_my_seat, move || {
        let lang = lang();
        let seat = |side: Side| {
            let ask = move |_| {
                dialog::close();
                report(Event::Act(code, Action::AskSeat(side)));
            };
            rsx! { button { class: "button", onclick: ask, {portrait(faces[side.index()])} {words::seat_claim(lang, side)} } }
        };
        rsx! {
            p { {lang.table_which_seat()} }
            {Side::BOTH.into_iter().map(seat)}
        }
    });
}
