//! The board that can be played, as people, screen readers and scripts see it.

use dioxus::prelude::*;
use engine::values::Value;
use rules::{Hole, Pit};

use super::{
    animator::{StageHandle, speed},
    input::{Controls, IS_KEYED, pit_name, use_controls},
    view,
};
use crate::{
    browser,
    lang::arg,
    named::Named,
    stage::{Beat, Feat, FeatKind, Notes, Stage, marks},
    ui::{services::language::lang, widgets::controls::truth},
    words::holes::ShownHole,
};

#[component]
pub fn Board(stage: StageHandle, playable: bool, notes: Notes, on_sow: Callback<Pit>) -> Element {
    let controls = use_controls(stage, playable, &notes, on_sow);
    let (lang, stage) = (lang(), stage.read());
    let marks = marks(&stage, &notes);
    // Until the wasm runs, the prerendered board must not pass for a playable one.
    let live = browser::is_live();
    let turn = match stage.turn().filter(|_| live) {
        Some(side) if side == stage.viewer() => "near",
        Some(_) => "far",
        None => "none",
    };
    let motion = match stage.beat {
        Some(Beat::Capture { .. }) => "capturing",
        Some(Beat::End | Beat::Sweep { .. }) => "sweeping",
        Some(_) => "",
        None if stage.has_ended() => match stage.decided() {
            Some(side) if side == stage.viewer() => "won",
            _ => "",
        },
        None if playable => "ready",
        None => "",
    };
    let value = |hole| {
        notes
            .values?
            .of(stage.mover_pit(hole).filter(|_| !stage.is_busy())?)
    };
    let hole = |hole| {
        let class = view::hole_class(hole, &marks);
        let mut label = ShownHole::on(&stage, hole).spoken(lang);
        if let Some(value) = value(hole) {
            label = lang.board_worth(arg::Pit(label), arg::Value(signed(value)));
        }
        match hole {
            Hole::NearStore | Hole::FarStore => store(&stage, hole, class, label),
            Hole::Near(_) | Hole::Far(_) => pit(&stage, hole, class, label, value(hole), controls),
        }
    };
    rsx! {
        div {
            class: "{view::board_class(stage.game().setup().variant())} {speed().name()} {motion}",
            class: if live { "live" },
            class: if !notes.need_numbers() && !IS_KEYED() { "unnumbered" },
            role: "group",
            aria_label: lang.board_name(),
            aria_busy: truth(stage.is_busy() || !live),
            tabindex: "-1",
            "translate": "no",
            onpointerdown: move |event| controls.hurry(&event),
            "data-board": "",
            "data-turn": turn,
            {stage.stones.shape().holes().map(hole)}
            {view::stones(&stage)}
            for (hole, value) in stage.stones.shape().holes().filter_map(|hole| Some((hole, value(hole)?))) {
                span { class: "value at-{hole.index()} sign{i32::from(value.stones).signum()}", aria_hidden: "true", {signed(value)} }
            }
        }
    }
}

fn store(stage: &Stage, hole: Hole, class: String, label: String) -> Element {
    rsx! {
        div {
            class,
            role: "img",
            aria_label: label,
            "data-store": if hole == Hole::NearStore { "near" } else { "far" },
            "data-stones": "{stage.stones.count(hole)}",
            {view::contents(stage, hole)}
            // A list, because Dioxus heeds keys only there.
            {stage.feat.filter(|feat| feat.store == hole && !stage.has_ended()).map(flourish).into_iter()}
        }
    }
}

fn flourish(Feat { kind, count, .. }: Feat) -> Element {
    let (class, sign) = match kind {
        FeatKind::Haul => ("haul", '+'),
        FeatKind::Chain => ("chain", '×'),
    };
    rsx! { b { key: "{sign}{count}", class: "feat {class}", span { "{sign}{count}" } } }
}

fn pit(
    stage: &Stage,
    hole: Hole,
    class: String,
    label: String,
    value: Option<Value>,
    controls: Controls,
) -> Element {
    // The near row stays in the tab order while the other side moves, so that focus has a home.
    let tabbable =
        matches!(hole, Hole::Near(_)) || (controls.playable && stage.mover_pit(hole).is_some());
    rsx! {
        button {
            class,
            aria_label: label,
            tabindex: if tabbable { "0" } else { "-1" },
            disabled: !browser::is_live(),
            "data-pit": pit_name(hole),
            "data-stones": "{stage.stones.count(hole)}",
            "data-closed": stage.stones.is_closed(hole).then_some(""),
            "data-value": value.filter(|value| value.exact).map(|value| i32::from(value.stones).to_string()),
            onclick: move |_| controls.click(hole),
            onpointerdown: move |event| controls.press(hole, &event),
            onpointerup: move |event| controls.lift(hole, &event),
            onpointerenter: move |event| controls.preview(Some(hole).filter(|_| event.pointer_type() == "mouse")),
            onpointerleave: move |_| controls.leave(),
            onfocus: move |_| controls.focus(hole),
            onblur: move |_| controls.preview(None),
            oncontextmenu: |event| event.prevent_default(),
            {view::contents(stage, hole)}
        }
    }
}

fn signed(value: Value) -> String {
    let estimate = crate::words::certainty_mark(value.exact);
    let sign = ["−", "", "+"][(value.stones.signum() + 1) as usize];
    format!("{estimate}{sign}{}", i32::from(value.stones).abs())
}
