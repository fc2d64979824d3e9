//! Keeps a second tap off whatever has taken the place of the first one's button.
//!
//! After a tap, an unseen shield lies under the finger for a moment. Taps elsewhere still count, and
//! a control with `data-repeats` raises none. What appears unasked has `arrive` in controls.css.

use dioxus::prelude::*;

use super::hooks::in_root_scope;
use crate::browser::timer::Timeout;

/// Longer than the slowest double tap.
const SHIELD_MS: u32 = 400;
/// From the lift of a double tap's first finger to the landing of its second.
const BOUNCE_MS: u32 = 200;

static RAISED: GlobalSignal<Option<((i32, i32), Timeout)>> = Signal::global(|| None);

pub fn raise((x, y): (f64, f64)) {
    hold((x as i32, y as i32), SHIELD_MS);
}

/// For a tap whose control is ready again at once, so that a quick second tap may be meant.
pub fn shorten() {
    let at = RAISED.peek().as_ref().map(|(at, _)| *at);
    if let Some(at) = at {
        hold(at, BOUNCE_MS);
    }
}

fn hold(at: (i32, i32), milliseconds: u32) {
    let mut lower = in_root_scope(|()| *RAISED.write() = None);
    *RAISED.write() = Some((at, Timeout::new(milliseconds, move || lower(()))));
}

/// The page has one, and so does the dialog, which lies above all of the page.
#[component]
pub fn Shield() -> Element {
    rsx! {
        if let Some(((x, y), _)) = &*RAISED.read() {
            // With a handler, a phone takes it for the tap's target, and looks for none nearby.
            div { class: "shield", left: "{x}px", top: "{y}px", onclick: |_| {} }
        }
    }
}
