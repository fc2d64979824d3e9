//! Touch, mouse and keyboard on the board.

use dioxus::{html::geometry::ClientPoint, prelude::*};
use rules::{Hole, Pit};

use super::{
    animator::{StageHandle, feedback, speed},
    orientation,
};
use crate::{
    browser::{page, timer::Timeout},
    save::Speed,
    stage::{Notes, Orientation, Rebuff, timing::Sound},
    ui::services::{
        hooks::{in_scope, use_keys, use_listeners},
        language::lang,
        notices::{self, Topic},
        shield,
        state::SETTINGS,
    },
    words::narration,
};

/// A finger held this long previews a pit, and does not sow it.
const LONG_PRESS_MS: u32 = 500;
/// A finger that lifts within this many pixels of where it landed has tapped. Beyond, the browser decides.
const TAP_SLOP: f64 = 8.0;

/// From a key that works the board until the next press on it.
pub static IS_KEYED: GlobalSignal<bool> = Signal::global(|| false);

fn set_keyed(is_keyed: bool) {
    if *IS_KEYED.peek() != is_keyed {
        *IS_KEYED.write() = is_keyed;
    }
}

#[derive(Default)]
enum Press {
    #[default]
    None,
    /// A finger or a pen is down, and its timer will turn that into a long press.
    Finger {
        /// Where it landed, if it may tap as it lifts.
        at: Option<ClientPoint>,
        _timer: Timeout,
    },
    /// Any other press, which its click will settle.
    Down,
    Long,
    /// A finger has lifted and tapped, so a click that still follows must do nothing.
    Tapped,
    /// It landed while stones moved.
    Hurried,
}

#[derive(Clone, Copy)]
pub struct Controls {
    handle: StageHandle,
    pub playable: bool,
    arrows_taken: bool,
    answered: bool,
    on_sow: Callback<Pit>,
    press: CopyValue<Press>,
}

/// Takes the keys from now on. The pits pass their own events to what this returns.
pub fn use_controls(
    handle: StageHandle,
    playable: bool,
    notes: &Notes,
    on_sow: Callback<Pit>,
) -> Controls {
    let press = use_hook(|| CopyValue::new(Press::None));
    let controls = Controls {
        handle,
        playable,
        arrows_taken: notes.arrows_taken,
        answered: notes.answered,
        on_sow,
        press,
    };
    use_keys(move |key| controls.key(key));
    use_listeners(|| page::on_touch_end(move || controls.forgo_click()));
    controls
}

pub fn pit_name(hole: Hole) -> String {
    match hole {
        Hole::Near(pit) => format!("near-{pit}"),
        Hole::Far(pit) => format!("far-{pit}"),
        Hole::NearStore | Hole::FarStore => String::new(),
    }
}

impl Controls {
    fn tap(mut self, hole: Hole) {
        let stage = self.handle.stage.peek().clone();
        // What is on show is about to change, so a tap now would land on the wrong position.
        if stage.is_busy() {
            return self.handle.hurry();
        }
        let rebuff = match stage.mover_pit(hole).map(|pit| (pit, stage.objection(pit))) {
            _ if self.answered => return,
            _ if stage.is_waiting() => Rebuff::NextRound,
            _ if !self.playable => Rebuff::NotNow,
            _ if stage.stones.is_closed(hole) => Rebuff::Closed,
            None => Rebuff::OtherRow,
            Some((_, Some(objection))) => objection,
            Some((pit, None)) => {
                notices::withdraw(Topic::Passing);
                if speed() == Speed::Instant {
                    shield::shorten();
                }
                return self.on_sow.call(pit);
            }
        };
        // The words under a finished game say more than this would.
        if !stage.has_ended() {
            self.handle.stage.write().rebuff = Some(rebuff);
        }
        notices::speak(narration::rebuff(
            lang(),
            rebuff,
            &stage,
            orientation(stage.stones.shape()),
        ));
        feedback(Sound::Refusal);
    }

    pub fn click(mut self, hole: Hole) {
        if !matches!(
            self.press.take(),
            Press::Long | Press::Tapped | Press::Hurried
        ) {
            self.tap(hole);
        }
    }

    /// A press anywhere on the board finishes the move on show. It acts as it lands, and then does
    /// nothing more, so it cannot sow once the stones have stopped.
    pub fn hurry(mut self, event: &PointerEvent) {
        set_keyed(false);
        if self.handle.stage.peek().is_busy() {
            self.press.set(Press::Hurried);
            shield::raise(event.client_coordinates().to_tuple());
            self.handle.hurry();
        }
    }

    pub fn press(mut self, hole: Hole, event: &PointerEvent) {
        let kind = event.pointer_type();
        if kind == "mouse" || !event.is_primary() {
            return self.press.set(Press::Down);
        }
        let mut held = in_scope(move |()| {
            self.preview(Some(hole));
            if self.handle.stage.peek().preview.is_some() {
                self.press.set(Press::Long);
                self.handle.stage.write().rebuff = Some(Rebuff::Held);
            }
        });
        // This spares the browser its imitated mouse events and change of focus.
        event.prevent_default();
        // Only the browser knows whether a touch has stopped a scroll, or a pen's button is down.
        let plain = kind == "touch" && !page::can_scroll();
        self.press.set(Press::Finger {
            at: plain.then(|| event.client_coordinates()),
            _timer: Timeout::new(LONG_PRESS_MS, move || held(())),
        });
    }

    /// Taps as a finger lifts, because its click comes a frame or two later.
    pub fn lift(mut self, hole: Hole, event: &PointerEvent) {
        let is_near = |at: ClientPoint| at.distance_to(event.client_coordinates()) <= TAP_SLOP;
        if matches!(*self.press.read(), Press::Finger { at: Some(at), .. } if is_near(at)) {
            self.press.set(Press::Tapped);
            shield::raise(event.client_coordinates().to_tuple());
            self.tap(hole);
        }
    }

    /// Whether a finger has just tapped. The browser's work towards its click would delay the first frame.
    fn forgo_click(mut self) -> bool {
        let tapped = matches!(*self.press.read(), Press::Tapped);
        if tapped {
            self.press.set(Press::None);
        }
        tapped
    }

    /// A lifted finger leaves before its click arrives. The preview of a long press stays, as the
    /// finger was covering the board.
    pub fn leave(mut self) {
        if matches!(*self.press.read(), Press::Long) {
            return;
        }
        if matches!(*self.press.read(), Press::Finger { .. }) {
            self.press.set(Press::Down);
        }
        self.preview(None);
    }

    pub fn focus(self, hole: Hole) {
        if matches!(*self.press.read(), Press::None) {
            self.preview(Some(hole));
        }
    }

    pub fn preview(mut self, hole: Option<Hole>) {
        let stage = self.handle.stage.peek();
        let allowed = self.playable && SETTINGS.peek().previews && !stage.is_busy();
        let sowable = |&hole: &Hole| allowed && stage.stones.count(hole) > 0;
        let pit = hole.filter(sowable).and_then(|hole| stage.mover_pit(hole));
        let changed = pit != stage.preview;
        drop(stage);
        if changed {
            self.handle.stage.write().preview = pit;
        }
    }

    fn key(mut self, key: &str) -> bool {
        self.press.set(Press::None);
        if key == "Tab" || key.starts_with("Arrow") || key.parse::<u8>().is_ok() {
            set_keyed(true);
        }
        let stage = self.handle.stage.peek().clone();
        let far = self.playable && stage.turn().is_some_and(|side| side != stage.viewer());
        let (shape, side) = (
            stage.stones.shape(),
            if far { Hole::Far } else { Hole::Near },
        );
        if let Some(pit) = key
            .parse()
            .ok()
            .and_then(Pit::new)
            .filter(|&pit| shape.has(pit))
        {
            self.tap(side(pit));
            return true;
        }
        let mut row = Pit::ALL.map(side);
        let row = &mut row[..shape.row().into()];
        let key = match (key, orientation(shape)) {
            ("ArrowDown", Orientation::Upright) => "ArrowRight",
            ("ArrowUp", Orientation::Upright) => "ArrowLeft",
            _ => key,
        };
        // On screen, the far row runs from right to left, or upwards.
        match (key, far) {
            _ if self.arrows_taken => return false,
            ("ArrowRight", false) | ("ArrowLeft", true) => {}
            ("ArrowLeft", false) | ("ArrowRight", true) => row.reverse(),
            _ => return false,
        }
        let focused = page::focused_attribute("data-pit");
        let place = row.iter().position(|&hole| Some(pit_name(hole)) == focused);
        let next = row[place.map_or(0, |place| (place + 1) % row.len())];
        page::focus(&format!("[data-pit={}]", pit_name(next)));
        true
    }
}
