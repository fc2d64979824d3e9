//! The result card of an online game.

use dioxus::prelude::*;
use protocol::Face;

use crate::{
    play::{Finished, Verdict, Who, rivals::Rivals},
    ui::{
        services::{language::lang, navigation, state::HISTORY},
        widgets::{
            controls::button,
            face::portrait,
            result_card::{ResultCard, use_entrance},
        },
    },
    words,
};

/// `reason` says how the game ended, unless the board does. `children` lead on to the next game.
#[component]
pub fn OnlineResult(
    finished: Finished,
    opponent: (Who, Option<Face>),
    reason: Option<String>,
    review_path: String,
    is_news: bool,
    on_close: Callback,
    children: Element,
) -> Element {
    let (lang, entrance) = (lang(), use_entrance(is_news));
    let tally = HISTORY.read().as_deref().and_then(|history| {
        let rivals = Rivals::of(history);
        let rival = rivals.rival(&finished)?;
        let mut records = rivals.records(finished.category).into_iter();
        let (_, record) = records.find(|(known, _)| *known == rival)?;
        let name = finished
            .friend
            .as_ref()
            .map(|_| lang.clubs_against(opponent.0.mention(lang)));
        Some(words::record(
            lang,
            name.as_deref().unwrap_or(lang.tab_online()),
            record,
        ))
    });
    let words = rsx! {
        p { class: "remark", {reason} }
        p { class: "fine tally", {tally} }
    };
    let has_moves = (finished.line.as_ref()).is_some_and(|(_, moves)| !moves.is_empty());
    let steps = rsx! {
        if finished.verdict != Verdict::Win && has_moves {
            {button(lang.review_turning_point()).on(move || navigation::go(&review_path))}
        }
        {children}
    };
    let card = ResultCard {
        finished,
        players: [Who::You, opponent.0],
        face: Some(portrait(opponent.1)),
        words,
        steps,
        on_close,
    };
    card.draw(entrance)
}
