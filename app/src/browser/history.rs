//! The browser's history, with the player's place on each screen, and a step for Back to close a dialog.
//!
//! A dialog *covers* its screen's entry with a twin. Taking that back would race with whatever the
//! dialog leads to, so it stays, and Back skips the entry beneath once there is no dialog to close.

use std::cell::RefCell;

use gloo_timers::callback::Timeout;
use gloo_utils::history;
use serde::{Deserialize, Serialize};

use super::{Listener, is_live, page, system, window};

/// Safari refuses more than a few changes of an entry a second.
const SCROLL_PAUSE_MS: u32 = 200;

#[derive(Clone, Default, Serialize, Deserialize)]
struct Entry {
    /// The same for a cover and the entry beneath it.
    id: u32,
    is_cover: bool,
    address: String,
    /// What it counts is up to the screen.
    place: Option<usize>,
    scroll: u32,
}

thread_local! {
    static CURRENT: RefCell<Entry> = RefCell::new(read());
}

fn fresh(address: &str) -> Entry {
    Entry {
        id: system::random(),
        address: address.into(),
        ..Entry::default()
    }
}

fn read() -> Entry {
    let state = history().state().ok().and_then(|state| state.as_string());
    let known = state.and_then(|state| json::decode(&state).ok());
    known.unwrap_or_else(|| fresh(&page::address()))
}

fn write(is_new: bool, change: impl FnOnce(&mut Entry)) {
    CURRENT.with_borrow_mut(|entry| {
        change(entry);
        let (state, address) = (
            serde_json::to_string(entry).unwrap_or_default().into(),
            Some(&*entry.address),
        );
        let _ = match is_new {
            true => history().push_state_with_url(&state, "", address),
            false => history().replace_state_with_url(&state, "", address),
        };
    });
}

fn note_scroll() {
    write(false, |entry| {
        entry.scroll = window().scroll_y().unwrap_or_default() as u32
    });
}

pub fn push(address: &str) {
    note_scroll();
    write(true, |entry| *entry = fresh(address));
    page::scroll_to(0.0);
}

pub fn replace(address: &str) {
    write(false, |entry| entry.address = address.into());
}

/// The address's fragment, with its `#`. The next change of the entry drops it.
pub fn fragment() -> String {
    window().location().hash().unwrap_or_default()
}

/// Calls back when a link that differs only in its fragment is opened, which loads no page.
pub fn on_fragment(mut callback: impl FnMut(String) + 'static) -> Listener {
    Listener::new(&window(), "hashchange", move |_| callback(fragment()))
}

/// Has Back close the dialog that is opening.
pub fn cover() {
    if !CURRENT.with_borrow(|entry| entry.is_cover) {
        note_scroll();
        write(true, |entry| entry.is_cover = true);
    }
}

/// Where the player was on this screen, before a reload or a step back to it.
pub fn place() -> Option<usize> {
    is_live().then(|| CURRENT.with_borrow(|entry| entry.place))?
}

pub fn set_place(place: usize) {
    write(false, |entry| entry.place = Some(place));
}

pub fn was_scrolled() -> bool {
    CURRENT.with_borrow(|entry| entry.scroll > 0)
}

/// For a screen that is drawn too late for the browser to scroll it back by itself.
pub fn restore_scroll() {
    page::scroll_to(CURRENT.with_borrow(|entry| entry.scroll).into());
}

pub fn follow_scroll() -> Listener {
    let mut pause = None;
    Listener::new(&window(), "scroll", move |_| {
        drop(pause.replace(Timeout::new(SCROLL_PAUSE_MS, note_scroll)))
    })
}

pub enum Travel {
    ToOtherScreen,
    /// Back was pressed over a dialog or another cover, which is to close.
    BackOnSameScreen,
}

pub fn on_back_or_forward(mut callback: impl FnMut(Travel) + 'static) -> Listener {
    CURRENT.with(|_| {});
    Listener::new(&window(), "popstate", move |_| {
        let reached = read();
        let left = CURRENT.replace(reached.clone());
        if reached.id != left.id {
            return callback(Travel::ToOtherScreen);
        }
        write(false, |entry| {
            *entry = Entry {
                is_cover: reached.is_cover,
                ..left
            }
        });
        match (page::is_covered(), reached.is_cover) {
            (true, _) => callback(Travel::BackOnSameScreen),
            (false, false) => drop(history().back()),
            (false, true) => drop(history().forward()),
        }
    })
}
