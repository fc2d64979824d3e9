//! What the explorer and the drill both read.

use dioxus::prelude::*;

use crate::coach::openings::Openings;

/// The atlas that was last opened.
pub static OPENINGS: GlobalSignal<Option<Openings>> = Signal::global(|| None);
