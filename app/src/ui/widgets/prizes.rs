//! Choosing an earned board or stones, and telling the player of a new one.

use dioxus::{core::spawn_forever, prelude::*};

use super::dialog;
use crate::{
    browser::{files, page, system},
    lang::Lang,
    named::Named,
    play::prizes::{Deeds, Piece, Prize},
    ui::services::{
        language::lang,
        notices,
        state::{self, HISTORY, PROGRESS, SETTINGS, change_settings},
    },
    words::today as words,
};

/// The wins count once the history is loaded.
pub fn deeds() -> Deeds {
    (PROGRESS.read().deeds()).with_wins(HISTORY.read().as_deref().unwrap_or_default())
}

/// What is in use stays the player's, even after the record is reset.
pub fn is_owned(prize: Prize, deeds: Deeds) -> bool {
    deeds.earn(prize) || SETTINGS.read().prizes.contains(&Some(prize))
}

/// Keeps the page's style sheets to what is chosen, and names each prize as it is earned.
#[component]
pub fn PrizeWatch() -> Element {
    use_effect(|| {
        for (piece, prize) in Piece::BOTH.into_iter().zip(SETTINGS.read().prizes) {
            let link = format!("link[data-prize={}]", piece.name());
            page::link_style(&link, prize.map(Prize::file));
        }
    });
    let (opened, at_first) = use_hook(|| (system::now(), PROGRESS.peek().deeds()));
    let mut told = use_hook(|| CopyValue::new(Vec::new()));
    use_effect(move || {
        let history = HISTORY.read();
        let history = history.as_deref().unwrap_or_default();
        let earlier = &history[..history.partition_point(|game| game.at < opened)];
        let (before, now) = (at_first.with_wins(earlier), deeds());
        let is_new = |prize: &Prize| {
            now.earn(*prize) && !before.earn(*prize) && !told.read().contains(prize)
        };
        let new = Vec::from_iter(Prize::all().filter(is_new));
        if let Some(&best) = new.last() {
            notices::flash(|lang| lang.prize_earned(words::prize(lang, best).title));
            told.write().extend(new);
        }
    });
    VNode::empty()
}

pub fn open() {
    dialog::open(Lang::prize_title, || rsx! { Prizes {} });
}

#[component]
fn Prizes() -> Element {
    use_effect(state::load_history);
    let mut has_failed = use_signal(|| false);
    // It is shown as chosen while its style sheet is on the way.
    let mut coming = use_signal(|| None::<Prize>);
    let mut choose = move |piece: Piece, prize: Option<Prize>| {
        has_failed.set(false);
        coming.set(prize);
        let keep = move || change_settings(|settings| settings.prizes[piece as usize] = prize);
        let Some(prize) = prize else { return keep() };
        // The choice holds even if the dialog is closed first.
        spawn_forever(async move {
            let is_here = files::fetch_asset(&prize.file()).await.is_some();
            let is_overtaken = |later: Option<Prize>| later != Some(prize);
            if coming.try_peek().is_ok_and(|later| is_overtaken(*later)) {
                return;
            }
            if is_here {
                keep();
            }
            if let (Ok(mut coming), Ok(mut has_failed)) =
                (coming.try_write(), has_failed.try_write())
            {
                (*coming, *has_failed) = (None, !is_here);
            }
        });
    };
    let (lang, deeds) = (lang(), deeds());
    let option = |piece: Piece, prize: Option<Prize>| {
        let chosen = (coming().filter(|prize| prize.piece() == piece))
            .or(SETTINGS.read().prizes[piece as usize]);
        let name = prize.map_or(lang.prize_own(), |prize| words::prize(lang, prize));
        let goal = prize
            .filter(|&prize| !is_owned(prize, deeds))
            .map(Prize::goal);
        rsx! {
            label {
                input {
                    r#type: "radio",
                    name: piece.name(),
                    checked: prize == chosen,
                    disabled: goal.is_some(),
                    onchange: move |_| choose(piece, prize),
                }
                i { class: "swatch {piece.name()}-swatch {prize.map_or(\"\", Prize::name)}" }
                span {
                    strong { {name.title} }
                    small { {goal.map_or(name.text.into(), |goal| words::goal(lang, goal, deeds))} }
                }
            }
        }
    };
    rsx! {
        if has_failed() {
            p { class: "callout", role: "alert", {lang.prize_not_downloaded()} }
        }
        for (piece, legend) in Piece::BOTH.into_iter().zip([lang.prize_boards(), lang.prize_stones()]) {
            fieldset { class: "prizes",
                legend { {legend} }
                {option(piece, None)}
                {Prize::all().filter(|prize| prize.piece() == piece).map(|prize| option(piece, Some(prize)))}
            }
        }
    }
}
