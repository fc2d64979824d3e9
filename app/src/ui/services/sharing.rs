//! Sharing a link to the app or a picture, by whatever means the device has.

use dioxus::prelude::*;

use super::notices::{self, Topic};
use crate::{
    browser::{page, picture, share},
    lang::{Lang, Phrase},
};

/// Opens the share sheet or, without one, copies the link.
pub fn share(text: &str, path: &str) {
    if !share::share(text, &link(path)) {
        copy(path);
    }
}

/// Copies the link or, failing that, shows it.
pub fn copy(path: &str) {
    copy_text(link(path), Lang::share_copied);
}

/// The same for any text, with what to say once it is copied.
pub fn copy_text(text: String, copied: Phrase) {
    let copying = share::copy(&text);
    spawn(async move {
        match copying.await {
            true => notices::flash(|lang| copied(lang).into()),
            false => notices::show(Topic::Passing, move |lang| lang.share_by_hand(&text)),
        }
    });
}

/// Shares an SVG as the picture `NAME.png`, with a message. Without a share sheet it is downloaded.
pub fn share_picture(name: &'static str, svg: String, message: String) {
    spawn(async move {
        if picture::share(name, &svg, &message).await.is_err() {
            notices::show(Topic::Passing, |lang| lang.share_no_picture().into());
        }
    });
}

pub fn link(path: &str) -> String {
    page::origin() + path
}
