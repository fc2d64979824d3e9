//! The board that can be played, by touch, mouse, keyboard or screen reader.

use dioxus::{html::PointerData, prelude::*};
use engine::values::Value;
use gloo_timers::callback::Timeout;
use rules::{Hole, Pit};

use super::{
    clock::{StageHandle, feedback, speed},
    marks::{Notes, marks},
    narration,
    stage::{Refusal, Stage},
    stones::{Beat, seen},
    view,
};
use crate::{
    browser::{self, page, sound::Sound},
    lang::arg,
    named::Named,
    ui::{
        hooks::{in_scope, use_keys},
        notices,
        state::{SETTINGS, lang},
        widgets::truth,
    },
};

/// A finger held this long previews a pit, and does not sow it.
const LONG_PRESS_MS: u32 = 500;

#[derive(Default)]
enum Press {
    #[default]
    None,
    /// A mouse button or finger is down. A finger's timer turns it into a long press.
    Down {
        _timer: Option<Timeout>,
    },
    Long,
}

#[derive(Clone, Copy)]
struct Controls {
    handle: StageHandle,
    playable: bool,
    on_sow: Callback<Pit>,
    press: CopyValue<Press>,
}

#[component]
pub fn Board(stage: StageHandle, playable: bool, notes: Notes, on_sow: Callback<Pit>) -> Element {
    let press = use_hook(|| CopyValue::new(Press::None));
    let controls = Controls {
        handle: stage,
        playable,
        on_sow,
        press,
    };
    use_keys(move |key| controls.key(key, notes.arrows_taken));

    let (lang, stage) = (lang(), stage.read());
    let marks = marks(&stage, &notes);
    // Until the wasm runs, the prerendered board must not pass for a playable one.
    let live = browser::is_live();
    let turn = match stage.turn().filter(|_| live) {
        Some(side) if side == stage.viewer => "near",
        Some(_) => "far",
        None => "none",
    };
    let motion = match stage.beat {
        Some(Beat::Capture { .. }) => "capturing",
        Some(Beat::RowEmpty | Beat::Sweep { .. }) => "sweeping",
        Some(_) => "sowing",
        None if playable => "ready",
        None => "",
    };
    let hole = |hole| {
        let (class, label) = (
            view::hole_class(hole, &marks),
            narration::hole(lang, &stage, hole),
        );
        match hole {
            Hole::NearStore | Hole::FarStore => store(&stage, hole, class, label),
            Hole::Near(_) | Hole::Far(_) => {
                let value = mover_pit(&stage, hole).filter(|_| !stage.is_busy());
                pit(
                    &stage,
                    hole,
                    class,
                    label,
                    value.and_then(|pit| notes.values?.of(pit)),
                    controls,
                )
            }
        }
    };
    rsx! {
        div {
            class: "board {speed().name()} {motion}",
            role: "group",
            aria_label: lang.board_name(),
            aria_busy: truth(stage.is_busy() || !live),
            "data-board": "",
            "data-turn": turn,
            {Hole::all().map(hole)}
            {view::stones(&stage)}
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
        }
    }
}

fn pit(
    stage: &Stage,
    hole: Hole,
    class: String,
    label: String,
    value: Option<Value>,
    controls: Controls,
) -> Element {
    let value = value.map(|value| {
        let estimate = if value.exact { "" } else { "≈" };
        let sign = ["−", "", "+"][(value.stones.signum() + 1) as usize];
        (
            format!("{estimate}{sign}{}", value.stones.unsigned_abs()),
            value.stones.signum(),
        )
    });
    let label = match &value {
        Some((text, _)) => lang().board_worth(arg::Pit(label), arg::Value(text)),
        None => label,
    };
    // The near row stays in the tab order while the other side moves, so that focus has a home.
    let tabbable =
        matches!(hole, Hole::Near(_)) || (controls.playable && mover_pit(stage, hole).is_some());
    rsx! {
        button {
            class,
            aria_label: label,
            tabindex: if tabbable { "0" } else { "-1" },
            disabled: !browser::is_live(),
            "data-pit": pit_name(hole),
            "data-stones": "{stage.stones.count(hole)}",
            onclick: move |_| controls.click(hole),
            onpointerdown: move |event| controls.press(hole, &event),
            onpointerenter: move |event| controls.preview(Some(hole).filter(|_| event.pointer_type() == "mouse")),
            onpointerleave: move |_| controls.leave(),
            onfocus: move |_| controls.focus(hole),
            onblur: move |_| controls.preview(None),
            oncontextmenu: |event| event.prevent_default(),
            {view::contents(stage, hole)}
            if let Some((text, sign)) = value {
                span { class: "value sign{sign}", {text} }
            }
        }
    }
}

fn pit_name(hole: Hole) -> String {
    match hole {
        Hole::Near(pit) => format!("near-{pit}"),
        Hole::Far(pit) => format!("far-{pit}"),
        Hole::NearStore | Hole::FarStore => String::new(),
    }
}

/// The pit at this hole, if it belongs to the side to move.
fn mover_pit(stage: &Stage, hole: Hole) -> Option<Pit> {
    match seen(hole, stage.turn()?, stage.viewer) {
        Hole::Near(pit) => Some(pit),
        _ => None,
    }
}

impl Controls {
    fn tap(mut self, hole: Hole) {
        let stage = self.handle.stage.peek().clone();
        // What is on show is about to change, so a tap now would land on the wrong position.
        if stage.is_busy() {
            return;
        }
        let refusal = match mover_pit(&stage, hole) {
            _ if !self.playable => Refusal::NotNow,
            None => Refusal::OtherRow,
            Some(_) if stage.stones.count(hole) == 0 => Refusal::EmptyPit,
            Some(pit) => return self.on_sow.call(pit),
        };
        self.handle.stage.write().refusal = Some(refusal);
        notices::speak(narration::refusal(lang(), refusal, &stage));
        feedback(Sound::Refusal);
    }

    fn click(mut self, hole: Hole) {
        if !matches!(self.press.take(), Press::Long) {
            self.tap(hole);
        }
    }

    fn press(mut self, hole: Hole, event: &PointerData) {
        let mut held = in_scope(move |()| {
            self.preview(Some(hole));
            if self.handle.stage.peek().preview.is_some() {
                self.press.set(Press::Long);
                self.handle.stage.write().refusal = Some(Refusal::Held);
            }
        });
        let timer = (event.pointer_type() != "mouse")
            .then(|| Timeout::new(LONG_PRESS_MS, move || held(())));
        self.press.set(Press::Down { _timer: timer });
    }

    /// A lifted finger leaves before its click arrives. The preview of a long press stays, as the
    /// finger was covering the board.
    fn leave(mut self) {
        if matches!(*self.press.read(), Press::Long) {
            return;
        }
        if matches!(*self.press.read(), Press::Down { .. }) {
            self.press.set(Press::Down { _timer: None });
        }
        self.preview(None);
    }

    fn focus(self, hole: Hole) {
        if matches!(*self.press.read(), Press::None) {
            self.preview(Some(hole));
        }
    }

    fn preview(mut self, hole: Option<Hole>) {
        let stage = self.handle.stage.peek();
        let allowed = self.playable && SETTINGS.peek().previews && !stage.is_busy();
        let sowable = |&hole: &Hole| allowed && stage.stones.count(hole) > 0;
        let pit = hole
            .filter(sowable)
            .and_then(|hole| mover_pit(&stage, hole));
        let changed = pit != stage.preview;
        drop(stage);
        if changed {
            self.handle.stage.write().preview = pit;
        }
    }

    fn key(mut self, key: &str, arrows_taken: bool) -> bool {
        self.press.set(Press::None);
        let stage = self.handle.stage.peek().clone();
        let far = self.playable && stage.turn().is_some_and(|side| side != stage.viewer);
        let mut row = Pit::ALL.map(if far { Hole::Far } else { Hole::Near });
        if let Some(pit) = key.parse().ok().and_then(Pit::new) {
            self.tap(row[pit.index()]);
            return true;
        }
        // On screen, the far row runs from right to left.
        match (key, far) {
            _ if arrows_taken => return false,
            ("ArrowRight", false) | ("ArrowLeft", true) => {}
            ("ArrowLeft", false) | ("ArrowRight", true) => row.reverse(),
            _ => return false,
        }
        let focused = page::focused_attribute("data-pit");
        let place = row.iter().position(|&hole| Some(pit_name(hole)) == focused);
        let next = row[place.map_or(0, |place| (place + 1) % 6)];
        page::focus(&format!("[data-pit={}]", pit_name(next)));
        true
    }
}
