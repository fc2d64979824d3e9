//! Whether the answers are hidden until they are asked for. The address holds that.

use dioxus::prelude::*;

use crate::ui::services::navigation::ROUTE;

const HIDE: &str = "hide";

pub fn hides_answers() -> bool {
    ROUTE.read().query.get(HIDE).is_some()
}

/// An address of the board or its editor, with the answers hidden if they are now.
pub fn keeping_hidden(address: &str) -> String {
    with_hidden(address, hides_answers())
}

pub fn with_hidden(address: &str, hides: bool) -> String {
    match address.split_once('?') {
        _ if !hides => address.into(),
        None => format!("{address}?{HIDE}=1"),
        Some((_, "")) => format!("{address}{HIDE}=1"),
        Some(_) => format!("{address}&{HIDE}=1"),
    }
}
