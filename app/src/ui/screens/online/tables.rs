//! The list of the player's tables.

use dioxus::prelude::*;
use protocol::{client::Phase, room::ClubGame};

use super::{driver::ONLINE, removal::ask_to_remove};
use crate::{
    browser::{language::format_ago, system, timer::sleep},
    lang::Lang,
    online::{SeatView, Standing},
    play::Who,
    ui::{
        services::{hooks::use_listeners, language::lang},
        widgets::{
            controls::{Icon, button, icon_button},
            face::portrait,
        },
    },
    words::online as words,
};

/// How often the times in the list are brought up to date.
const REDRAW_MS: u32 = 30_000;
/// Past this many rows, tables that do not wait for the player are folded away.
const FOLD_AFTER: usize = 4;

static IS_UNFOLDED: GlobalSignal<bool> = Signal::global(|| false);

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
    let count = online.tables().count();
    let shown = match IS_UNFOLDED() {
        true => count,
        false => online.awaiting().max(FOLD_AFTER),
    };
    rsx! {
        if count > 0 {
            ul { class: "tables", aria_label: lang.table_all(), {online.tables().take(shown).filter_map(|seat| row(lang, seat, now))} }
        }
        if count > shown {
            {button(&lang.table_show_all(count)).on(|| *IS_UNFOLDED.write() = true)}
        }
    }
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
    let (standing, state) = match standing {
        Standing::NewResult | Standing::Over => (
            Standing::Over,
            open.and_then(|table| words::ending(lang, table)),
        ),
        Standing::Asked => (standing, open.and_then(|table| words::request(lang, table))),
        _ => (standing, None),
    };
    let details = [
        // Only its code tells one nameless friend's table from another's.
        seated
            .filter(|_| other == Who::friend(None))
            .map(|_| code.to_string()),
        table
            .and_then(|table| table.facts.club_game)
            .map(|game| match game {
                ClubGame::Tournament => lang.clubs_in_tournament().into(),
                ClubGame::Friendly | ClubGame::Stopped => lang.page_club().into(),
            }),
        table.and_then(|table| crate::words::house_rules(lang, &table.game.setup())),
        Some(words::standing(lang, standing, other)),
        Some(match now.saturating_sub(seat.since) / 60_000 {
            0 => lang.table_just_now().into(),
            minutes => format_ago(minutes, lang),
        }),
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
                        small { class: if seat.near_deadline(now).is_some() { "urgent" }, {note} }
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
