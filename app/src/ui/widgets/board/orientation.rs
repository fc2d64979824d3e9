//! Following whether the screen stands long boards upright.

use dioxus::prelude::*;
use rules::Shape;

use crate::{
    browser::{self, system},
    stage::{Orientation, UPRIGHT_SCREENS, is_long},
    ui::services::hooks::{in_scope, use_listeners},
};

static IS_UPRIGHT_SCREEN: GlobalSignal<bool> =
    Signal::global(|| browser::is_live() && system::matches_media(UPRIGHT_SCREENS));

/// How a board of this shape lies now. The caller is drawn again when that changes.
pub fn orientation(shape: Shape) -> Orientation {
    match is_long(shape) && IS_UPRIGHT_SCREEN() {
        true => Orientation::Upright,
        false => Orientation::Across,
    }
}

/// Keeps [`orientation`] true as the screen is turned.
#[component]
pub fn OrientationWatch() -> Element {
    use_listeners(|| {
        let note = |is_upright| *IS_UPRIGHT_SCREEN.write() = is_upright;
        system::on_media_change(UPRIGHT_SCREENS, in_scope(note))
    });
    VNode::empty()
}
