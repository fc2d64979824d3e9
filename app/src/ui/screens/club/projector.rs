//! A tournament for a whole room to read. The type stays large, and long lists turn their pages.

use dioxus::prelude::*;
use tournament::Tournament;

use super::{pairings, podium, standings};
use crate::{
    browser::{timer::sleep, wake::WakeLock},
    lang::Lang,
    tournament::Roster,
    ui::{
        services::hooks::{use_listeners, use_visible},
        widgets::controls::{Icon, button, icon},
    },
};

const PAGE_MS: u32 = 10_000;
// How many fit on a page. tournament.css lays out these numbers.
const PAIRINGS_A_PAGE: usize = 16;
const BOARDS_A_PAGE: usize = 6;
const STANDINGS_A_PAGE: usize = 32;

/// How often the pages have turned.
static TURNS: GlobalSignal<usize> = Signal::global(|| 0);
static IS_PAUSED: GlobalSignal<bool> = Signal::global(|| false);

pub struct Projection<'a> {
    pub title: &'a str,
    pub tournament: &'a Tournament,
    /// Everyone in it is listed, as having joined before the first round and in the standings after it.
    pub roster: &'a Roster,
    /// Whether the podium takes the place of the round.
    pub is_finished: bool,
    /// How to join, as a `.room-code` and a `.qr`. It is large before the first round, and then in the head.
    pub door: Option<Element>,
    /// The live boards, which take the place of the pairings while there are any.
    pub boards: Vec<Element>,
    /// The address that Close leads to.
    pub back: &'a str,
}

/// It fills the window, and keeps the screen on.
pub fn projector(lang: Lang, shown: Projection) -> Element {
    let Projection {
        tournament, roster, ..
    } = shown;
    let (rounds, turns) = (tournament.rounds(), TURNS());
    let standings = tournament.standings_with(&roster.players());
    let mut has_pages = false;
    // Which page of a list is up, and the words that say so.
    let mut page_of = |count: usize, a_page: usize| {
        let pages = count.div_ceil(a_page).max(1);
        has_pages |= pages > 1;
        let page = turns % pages;
        (page, (pages > 1).then(|| format!("{}/{pages}", page + 1)))
    };

    let (small_door, stage) = match rounds.last() {
        None => (
            None,
            shown
                .door
                .map(|door| rsx! { div { class: "door", {door} } }),
        ),
        Some(_) if shown.is_finished => (shown.door, podium::steps(lang, &standings, roster)),
        Some(round) => {
            let (class, a_page, items) = if shown.boards.is_empty() {
                let versus = |(index, pairing)| pairings::versus(lang, index, pairing, roster);
                let items = round.pairings.iter().enumerate().map(versus).collect();
                ("paired", PAIRINGS_A_PAGE, items)
            } else {
                ("live-boards", BOARDS_A_PAGE, shown.boards)
            };
            let (page, folio) = page_of(items.len(), a_page);
            let stage = rsx! {
                h2 { {lang.tournament_round(rounds.len())} small { {folio} } }
                div { class, {items.into_iter().skip(page * a_page).take(a_page)} }
                {pairings::sitting_out(lang, round, roster)}
            };
            (shown.door, Some(stage))
        }
    };
    let (page, folio) = page_of(standings.len(), STANDINGS_A_PAGE);
    let row = |(place, standing)| {
        standings::row(lang, standing, roster, place / STANDINGS_A_PAGE == page)
    };
    let (class, heading) = match rounds {
        [] => ("joined", lang.tournament_players(standings.len())),
        _ => ("ranked", lang.tournament_standings().into()),
    };
    let pause = if IS_PAUSED() {
        lang.tournament_resume()
    } else {
        lang.tournament_pause()
    };
    rsx! {
        div { class: "projector",
            PageTurner {}
            div { class: "projector-head",
                h1 { bdi { {shown.title} } }
                {small_door}
                if has_pages {
                    {button(pause).on(|| *IS_PAUSED.write() ^= true)}
                }
                a { class: "button bare", href: shown.back, {icon(Icon::Close)} span { {lang.app_close()} } }
            }
            if let Some(stage) = stage {
                section { {stage} }
            }
            section { class,
                h2 { {heading} small { {folio} } }
                table { tbody { {standings.iter().enumerate().map(row)} } }
            }
        }
    }
}

#[component]
fn PageTurner() -> Element {
    // A page that is hidden loses its lock.
    let is_visible = use_visible();
    let mut lock = use_signal(|| None);
    use_effect(move || lock.set(is_visible().then(WakeLock::hold)));
    use_listeners(|| {
        spawn(async {
            loop {
                sleep(PAGE_MS).await;
                if !*IS_PAUSED.peek() {
                    *TURNS.write() += 1;
                }
            }
        })
    });
    use_drop(|| (*TURNS.write(), *IS_PAUSED.write()) = (0, false));
    rsx! {}
}
