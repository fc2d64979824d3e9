//! The list of the player's tables.

use dioxus::prelude::*;
use protocol::{RoomCode, client::Phase};

use super::driver::{ONLINE, report};
use crate::{
    browser::{language::format_ago, system},
    lang::Lang,
    online::{Event, SeatView, Standing},
    ui::{
        dialog,
        face::portrait,
        widgets::{Icon, icon_button},
    },
    words::online as words,
};

pub fn tables(lang: Lang) -> Option<Element> {
    let online = ONLINE.read();
    online.tables().next()?;
    Some(rsx! {
        ul { class: "tables", aria_label: lang.table_all(), {online.tables().filter_map(|seat| row(lang, seat))} }
    })
}

pub fn ask_to_remove(code: RoomCode) {
    let is_playing = |seat: &SeatView| {
        seat.is_seated()
            && (seat.table.as_ref())
                .is_some_and(|table| table.phase == Phase::Playing && table.game.have_both_moved())
    };
    let text = match ONLINE.peek().seat(code).is_some_and(is_playing) {
        true => Lang::table_remove_playing,
        false => Lang::table_remove_text,
    };
    dialog::confirm(
        Lang::table_remove_title,
        text,
        Lang::table_remove,
        move || report(Event::Remove(code)),
    );
}

fn row(lang: Lang, seat: &SeatView) -> Option<Element> {
    let (code, standing, other) = (seat.code(), seat.standing()?, seat.other());
    let seated = (seat.table.as_ref())
        .and_then(|table| Some((table, table.side?)))
        .filter(|_| standing != Standing::Inviting);
    let name = seated.map_or_else(|| lang.online_your_invite(code), |_| other.name(lang));
    let score =
        seated.map(|(table, me)| [me, me.other()].map(|side| table.score.wins[side.index()]));
    let rules = (seat.table.as_ref())
        .and_then(|table| crate::words::house_rules(lang, &table.game.setup()));
    let turn = match standing {
        _ if seat.is_seated() && seated.is_some_and(|(table, _)| table.can_move()) => "near",
        _ if seat.is_seated() && seated.is_some_and(|(table, _)| table.phase == Phase::Playing) => {
            "far"
        }
        _ => "none",
    };
    Some(rsx! {
        li { key: "{code}", class: if seat.awaits_me() { "awaits" },
            a { href: code.join_path(), "data-table": "{code}", "data-turn": turn,
                {portrait(seated.and_then(|(table, me)| table.company.people[me.other().index()].face))}
                span {
                    strong { "{name}" }
                    small { {rules.map(|rules| rules + " · ")} {words::standing(lang, standing, other)} " · " {format_ago(system::now().saturating_sub(seat.since()), lang)} }
                }
                if let Some([mine, theirs]) = score {
                    b { "translate": "no", "{mine}–{theirs}" }
                }
            }
            {icon_button(Icon::Close, &lang.table_remove_named(&name), move || ask_to_remove(code))}
        }
    })
}
