//! The dialog that shows what would be shared, and shares it as a picture or as a line.

use dioxus::prelude::*;
use rules::Position;

use super::{
    controls::{Icon, action, button},
    dialog,
};
use crate::{
    browser::{language::format_day, page, share, system},
    lang::Lang,
    play::{Finished, ladder::run_of_days},
    svg,
    ui::services::{language::lang, sharing, state::PROGRESS},
    words::postcard::{Postcard, SIZE},
};

pub fn of_result(finished: &Finished) -> Element {
    Postcard::of_result(lang(), finished).map_or(VNode::empty(), offer)
}

/// The button that shares the solved puzzle of this `day`, which began from `board`.
pub fn daily_puzzle_action(board: Position, day: u32) -> Element {
    let body = move || {
        // A puzzle can be solved after its own midnight.
        let days_ago = u64::from(system::today().saturating_sub(day));
        let date = format_day(system::now().saturating_sub(days_ago * 86_400_000), lang());
        let run = run_of_days(&PROGRESS.read().days, day);
        offer(Postcard::of_daily_puzzle(lang(), board, &date, run))
    };
    action(Icon::Share, lang().share_share()).on(move || dialog::open(Lang::share_share, body))
}

fn offer(card: Postcard) -> Element {
    let (lang, origin) = (lang(), page::origin());
    let picture = card.picture(origin.rsplit('/').next().unwrap_or_default());
    let (line, link) = (card.line(), sharing::link(&card.path));
    let (preview, message) = (svg::address(&picture), format!("{line} {link}"));
    let as_picture = move || {
        dialog::close();
        sharing::share_picture("mancala", picture.clone(), message.clone());
    };
    let as_line = move || {
        dialog::close();
        if !share::share(&line, &link) {
            sharing::copy_text(format!("{line} {link}"), Lang::postcard_copied);
        }
    };
    rsx! {
        img { class: "postcard", src: preview, alt: card.line(), width: "{SIZE[0]}", height: "{SIZE[1]}" }
        div { class: "buttons sticky",
            {button(lang.postcard_as_line()).on(as_line)}
            {button(lang.postcard_as_picture()).primary().on(as_picture)}
        }
    }
}
