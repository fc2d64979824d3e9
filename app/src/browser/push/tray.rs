//! What tells of a table outside the page: notifications, and the badge on the app's icon.

use js_sys::Promise;
use protocol::{RoomCode, encode, sync};
use serde::Serialize;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;

use super::address::registration;
use crate::browser::{call, ignore_failure, window};

/// What the page tells the service worker. `public/sw.js` has the other half.
#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Message {
    Close(Vec<RoomCode>),
    Note(Option<Note>),
}

#[derive(Serialize)]
struct Note {
    waiting: Vec<RoomCode>,
    requests: Vec<sync::Request>,
}

pub fn set_badge(count: usize) {
    let set = call(&window().navigator(), "setAppBadge", &count.into());
    set.map(Promise::unchecked_from_js)
        .into_iter()
        .for_each(ignore_failure);
}

pub fn close_notifications(tables: Vec<RoomCode>) {
    if !tables.is_empty() {
        post(&Message::Close(tables));
    }
}

/// Leaves the service worker what it needs while the app is closed, since it cannot read localStorage:
/// the tables that wait, and the requests that tell every room of a new push address. `None` erases that.
pub fn leave_note(note: Option<(Vec<RoomCode>, Vec<sync::Request>)>) {
    post(&Message::Note(
        note.map(|(waiting, requests)| Note { waiting, requests }),
    ));
}

fn post(message: &Message) {
    let message = js_sys::JSON::parse(&encode(message));
    spawn_local(async {
        let worker = registration()
            .await
            .and_then(|registration| registration.active());
        if let Some((worker, message)) = worker.zip(message.ok()) {
            let _ = worker.post_message(&message);
        }
    });
}
