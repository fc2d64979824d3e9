//! The board while it is being set up: a tap chooses any hole, and sows nothing.

use dioxus::prelude::*;
use rules::{Hole, Position};

use super::{input::pit_name, view};
use crate::{
    play::Who,
    stage::Stones,
    ui::{services::language::lang, widgets::controls::truth},
    words::narration,
};

pub fn editable(board: Position, chosen: Hole, on_choose: Callback<Hole>) -> Element {
    let (lang, mut marks) = (lang(), [const { String::new() }; Hole::MOST]);
    marks[chosen.index()] += " chosen";
    let stones = Stones::new(&board);
    let hole = |hole: Hole| {
        let (owner, count) = (
            Who::pair(None)[usize::from(hole.is_far())],
            usize::from(board[hole]),
        );
        let store = [(Hole::NearStore, "near"), (Hole::FarStore, "far")]
            .into_iter()
            .find(|&(store, _)| store == hole);
        rsx! {
            button {
                r#type: "button",
                class: view::hole_class(hole, &marks),
                aria_label: narration::filled_hole(lang, owner, hole, count),
                aria_pressed: truth(hole == chosen),
                "data-pit": store.is_none().then(|| pit_name(hole)),
                "data-store": store.map(|(_, name)| name),
                "data-stones": "{count}",
                "data-repeats": "",
                onclick: move |_| on_choose(hole),
                {view::well(hole, owner, count)}
            }
        }
    };
    rsx! {
        div { class: view::board_class(&stones), role: "group", aria_label: lang.board_name(), aria_busy: "false", tabindex: "-1", "translate": "no", "data-board": "", "data-turn": "none",
            {board.shape().holes().map(hole)}
            {view::scattered(&stones, None)}
        }
    }
}
