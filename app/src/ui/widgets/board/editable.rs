//! The board while it is being set up: a tap chooses any hole, and sows nothing.

use dioxus::prelude::*;
use rules::{Hole, Position, Variant};

use super::{input::pit_name, view};
use crate::{
    play::Who,
    stage::Stones,
    ui::{services::language::lang, widgets::controls::truth},
    words::holes::ShownHole,
};

pub fn editable(
    variant: Variant,
    board: Position,
    chosen: Hole,
    on_choose: Callback<Hole>,
) -> Element {
    let (lang, mut marks) = (lang(), [const { String::new() }; Hole::MOST]);
    marks[chosen.index()] += " chosen";
    for hole in board.shape().holes().filter(|&hole| board.is_closed(hole)) {
        marks[hole.index()] += " closed";
    }
    let stones = Stones::new(&board);
    let hole = |hole: Hole| {
        let shown = ShownHole::new(variant, &stones, Who::pair(None), hole);
        let store = [(Hole::NearStore, "near"), (Hole::FarStore, "far")]
            .into_iter()
            .find(|&(store, _)| store == hole);
        rsx! {
            button {
                r#type: "button",
                class: view::hole_class(hole, &marks),
                aria_label: shown.spoken(lang),
                aria_pressed: truth(hole == chosen),
                "data-pit": store.is_none().then(|| pit_name(hole)),
                "data-store": store.map(|(_, name)| name),
                "data-stones": "{shown.count}",
                "data-closed": shown.is_closed.then_some(""),
                "data-repeats": "",
                onclick: move |_| on_choose(hole),
                {view::well(shown)}
            }
        }
    };
    rsx! {
        div { class: view::board_class(variant), role: "group", aria_label: lang.board_name(), aria_busy: "false", tabindex: "-1", "translate": "no", "data-board": "", "data-turn": "none",
            {board.shape().holes().map(hole)}
            {view::scattered(variant, &stones, None)}
        }
    }
}
