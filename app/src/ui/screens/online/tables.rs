//! The list of the player's tables.

use dioxus::prelude::*;
use protocol::{
    RoomCode,
    client::{Phase, Table},
};

use super::driver::{ONLINE, report};
use crate::{
    browser::{language::format_ago, system, timer::sleep},
    lang::{Lang, Phrase},
    online::{Event, SeatView, Standing},
    ui::{
        services::{hooks::use_listeners, language::lang},
        widgets::{
            controls::{Icon, icon_button},
            dialog,
            face::portrait,
        },
    },
    words::online as words,
};

/// How often the times in the list are brought up to date.
const REDRAW_MS: u32 = 30_000;

#[component]
pub fn Tables() -> Element {
    let mut tick = use_signal(|| false);
    use_listeners(|| {
        spawn(async move {
            loop {
                sleep(REDRAW_MS).await;
                tick.toggle();
            }
        })
    });
    tick.read();
    let (lang, online, now) = (lang(), ONLINE.read(), system::now());
    rsx! {
        if online.tables().next().is_some() {
            ul { class: "tables", aria_label: lang.table_all(), {online.tables().filter_map(|seat| row(lang, seat, now))} }
        }
    }
}

pub fn ask_to_remove(code: RoomCode) {
    let online = ONLINE.peek();
    let is_playing = |table: &Table| table.phase == Phase::Playing && table.game.have_both_moved();
    let (title, text, yes): (Phrase, Phrase, Phrase) = match online.seat(code) {
        Some(seat) if seat.standing == Some(Standing::Inviting) => (
            Lang::invite_forget_title,
            Lang::invite_forget_text,
            Lang::invite_forget,
        ),
        Some(seat) if !seat.is_seated() => (
            Lang::table_remove_title,
            Lang::table_remove_closed,
            Lang::table_remove,
        ),
        _ if online.table(code).is_some_and(is_playing) => (
            Lang::table_remove_title,
            Lang::table_remove_playing,
            Lang::table_remove,
        ),
        _ => (
            Lang::table_remove_title,
            Lang::table_remove_text,
            Lang::table_remove,
        ),
    };
    dialog::confirm(title, text, yes, move || report(Event::Remove(code)));
}

fn row(lang: Lang, seat: &SeatView, now: u64) -> Option<Element> {
    let (code, standing, other, table) = (
        seat.code,
        seat.standing?,
        seat.other(),
        seat.table.as_deref(),
    );
    let seated = (table.and_then(|table| Some((table, table.side?))))
        .filter(|(table, _)| table.phase != Phase::Waiting);
    let name = match (seated, table.map(|table| table.side)) {
        (Some(_), _) => other.name(lang),
        (None, Some(None)) => lang.table_with_code(code),
        (None, _) => lang.online_your_invite(code),
    };
    let open = seated.map(|(table, _)| table).filter(|_| seat.is_seated());
    let state = match standing {
        Standing::NewResult | Standing::Over => open.and_then(|table| words::ending(lang, table)),
        _ => None,
    };
    let details = [
        table.and_then(|table| crate::words::house_rules(lang, &table.game.setup())),
        state
            .is_none()
            .then(|| words::standing(lang, standing, other)),
        Some(format_ago(now.saturating_sub(seat.since), lang)),
    ];
    let details = details
        .into_iter()
        .flatten()
        .collect::<Vec<_>>()
        .join(" · ");
    let note = state.or_else(|| words::last_day(lang, open?, now));
    let turn = match open {
        Some(table) if table.can_move() => "near",
        Some(table) if table.phase == Phase::Playing => "far",
        _ => "none",
    };
    Some(rsx! {
        li { key: "{code}", class: if seat.awaits_me() { "awaits" },
            a { href: code.join_path(), "data-table": "{code}", "data-turn": turn,
                {portrait(seated.and_then(|(table, me)| table.facts.people[me.other().index()].face))}
                span {
                    strong { "{name}" }
                    small { {details} }
                    if let Some(note) = note {
                        small { {note} }
                    }
                }
                if let Some((table, me)) = seated {
                    div { class: "tally",
                        b { "translate": "no", {words::score(table, me)} }
                        if let Some(draws) = words::draws(lang, table) {
                            small { {draws} }
                        }
                    }
                }
            }
            {icon_button(Icon::Close, &lang.table_remove_named(&name), move || ask_to_remove(code))}
        }
    })
}
