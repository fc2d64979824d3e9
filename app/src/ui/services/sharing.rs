//! Sharing a link to the app, by whatever means the device has.

use dioxus::prelude::*;

use super::notices::{self, Topic};
use crate::browser::{page, share};

/// Opens the share sheet or, without one, copies the link.
pub fn share(text: &str, path: &str) {
    if !share::share(text, &link(path)) {
        copy(path);
    }
}

/// Copies the link or, failing that, shows it.
pub fn copy(path: &str) {
    let link = link(path);
    let copying = share::copy(&link);
    spawn(async move {
        match copying.await {
            true => notices::flash(|lang| lang.share_copied().into()),
            false => notices::show(Topic::Passing, move |lang| lang.share_by_hand(&link)),
        }
    });
}

pub fn link(path: &str) -> String {
    page::origin() + path
}
