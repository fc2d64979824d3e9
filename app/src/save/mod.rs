//! Saved data, free of the DOM.
//!
//! Each thing has a key of its own, so that one damaged value costs only itself, and so that two
//! tabs never rewrite each other's results.

mod archive;
pub mod clubs;
mod coaching;
mod export;
mod format;
mod history;
mod homework;
mod import;
mod imported;
pub mod keys;
mod kinds;
mod merge;
mod preferences;
mod progress;
mod room;
pub mod seats;
mod sheets;
mod store;
#[cfg(test)]
mod tests;

pub use clubs::Membership;
pub use export::{ImportError, MAX_IMPORT_MB};
pub use format::Fault;
use format::{Saved, encode, is_newer, parse};
pub use import::{LEAN_GAMES, Share};
pub use imported::Imported;
use keys::{DAMAGED, OFFER_KEY, PREFIX, WAITING, waiting_key};
pub use keys::{PROGRESS_KEY, SETTINGS_KEY, running_key};
use kinds::is_vital;
pub use kinds::{Kind, Reach};
pub use preferences::{Settings, Speed};
pub use progress::Progress;
pub use seats::Seat;
pub use store::{MemoryStore, Store};

use std::collections::HashMap;

use crate::{
    order,
    play::{LocalGame, Mode},
};

/// Something about storage that the player should hear, once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trouble {
    /// Storage is blocked or full.
    CannotSave,
    /// A value could not be read, and was set aside.
    Damaged,
    /// A value comes from a later release, and was left in place.
    Newer,
    /// Storage was full, and games were packed to make room. Nothing is lost yet.
    NearlyFull,
    /// Reviews or the moves of old games have left storage, and last until the page closes.
    Parting,
}

pub struct Saves {
    store: Box<dyn Store>,
    /// What storage would not take. It is read in place of storage, and tried again at each write.
    unsaved: HashMap<String, String>,
    /// What has given way to something more precious. It too is read in place of storage.
    parting: HashMap<String, String>,
    /// Stores what it can of `unsaved`. It is a pointer so that its code can be downloaded later.
    make_room: Option<fn(&mut Saves)>,
    /// The fewest bytes for which no room could be made.
    hopeless: Option<usize>,
    changes: u32,
    is_blocked: bool,
    troubles: Vec<Trouble>,
    told: usize,
}

impl Saves {
    /// `None` is storage that the browser blocks.
    pub fn new(store: Option<Box<dyn Store>>) -> Saves {
        let mut saves = Saves::making_no_room(store);
        saves.allow_making_room();
        saves
    }

    /// For the first screen, which is spared the code of [`Saves::allow_making_room`].
    pub fn making_no_room(store: Option<Box<dyn Store>>) -> Saves {
        Saves {
            unsaved: HashMap::new(),
            parting: HashMap::new(),
            make_room: None,
            hopeless: None,
            changes: 0,
            is_blocked: store.is_none(),
            troubles: Vec::from_iter(store.is_none().then_some(Trouble::CannotSave)),
            store: store.unwrap_or_else(|| Box::new(MemoryStore::default())),
            told: 0,
        }
    }

    /// The kinds of trouble met since the last call, and not before.
    pub fn new_troubles(&mut self) -> Vec<Trouble> {
        let told = std::mem::replace(&mut self.told, self.troubles.len());
        self.troubles[told..].to_vec()
    }

    /// Whether a reload would find everything again.
    pub fn is_reliable(&self) -> bool {
        !self.troubles.contains(&Trouble::CannotSave)
    }

    /// Whether a reload would lose anything.
    pub fn holds_anything_in_memory(&self) -> bool {
        !self.is_reliable() || !self.parting.is_empty()
    }

    /// Rises whenever anything may have changed.
    pub fn changes(&self) -> u32 {
        self.changes
    }

    /// Whether anything is kept under this key, be it readable or not.
    pub fn has(&self, key: &str) -> bool {
        self.get(key).is_some()
    }

    pub fn settings(&mut self) -> Settings {
        self.read(SETTINGS_KEY).unwrap_or_default()
    }

    pub fn save_settings(&mut self, settings: &Settings) {
        self.write(SETTINGS_KEY, settings);
    }

    pub fn progress(&mut self) -> Progress {
        self.read(PROGRESS_KEY).unwrap_or_default()
    }

    /// Adds to what is stored, which another tab may have added to as well.
    pub fn save_progress(&mut self, progress: &Progress) {
        let mut merged = self.progress();
        merged.merge(progress);
        self.write(PROGRESS_KEY, &merged);
    }

    pub fn running(&mut self, mode: Mode) -> Option<LocalGame> {
        let local: LocalGame = self.read(&running_key(mode))?;
        (local.mode() == mode).then_some(local)
    }

    fn on_the_boards(&mut self) -> Vec<LocalGame> {
        (Mode::ALL.into_iter().filter_map(|mode| self.running(mode))).collect()
    }

    /// Saves a game, unless another tab has taken the same game further.
    pub fn save_running(&mut self, local: &LocalGame) {
        let ahead = |stored: LocalGame| stored.id == local.id && stored.revision > local.revision;
        if !self.running(local.mode()).is_some_and(ahead) {
            self.write(&running_key(local.mode()), local);
        }
    }

    /// Unfinished games that are not on the board: an import brought them when it had another.
    pub fn waiting(&mut self) -> Vec<LocalGame> {
        let mut keys = self.keys_under(WAITING);
        order::sort(&mut keys);
        keys.iter().filter_map(|key| self.read(key)).collect()
    }

    /// Puts a waiting game on the board. A game in progress there waits in its turn.
    pub fn take_up(&mut self, local: &LocalGame) {
        let displaced = self.running(local.mode()).filter(LocalGame::in_progress);
        let has_room = displaced.is_none_or(|ours| self.write(&waiting_key(&ours.id), &ours));
        if has_room && self.write(&running_key(local.mode()), local) {
            self.remove(&waiting_key(&local.id));
        }
    }

    /// What was last given to [`Saves::keep_offer`].
    pub fn offer(&self) -> Option<String> {
        self.store.get(OFFER_KEY)
    }

    /// Notes a move from this device for its other tabs, if there is room. Nothing gives way for it.
    pub fn keep_offer(&mut self, offer: Option<&str>) {
        match offer {
            Some(text) => drop(self.store.set(OFFER_KEY, text)),
            None => self.store.remove(OFFER_KEY),
        }
    }

    /// Another tab has changed this key, or with `None` all, so what is unsaved here is out of date.
    pub fn yield_key(&mut self, key: Option<&str>) {
        self.changes += 1;
        for held in [&mut self.unsaved, &mut self.parting] {
            match key {
                Some(key) => drop(held.remove(key)),
                None => held.clear(),
            }
        }
    }

    /// Removes every kind of record, and those of any later release.
    pub fn erase_everything(&mut self) {
        for key in self.keys_under(PREFIX) {
            self.remove(&key);
        }
    }

    fn get(&self, key: &str) -> Option<String> {
        let held = self.unsaved.get(key).or(self.parting.get(key));
        held.cloned().or_else(|| self.store.get(key))
    }

    fn remove(&mut self, key: &str) {
        self.yield_key(Some(key));
        self.hopeless = None;
        self.store.remove(key);
    }

    fn keys_under(&self, prefix: &str) -> Vec<String> {
        let mut keys = self.store.keys();
        for held in [&self.unsaved, &self.parting] {
            keys.retain(|key| !held.contains_key(key));
            keys.extend(held.keys().cloned());
        }
        keys.retain(|key| key.starts_with(prefix));
        keys
    }

    fn read<T: Saved>(&mut self, key: &str) -> Option<T> {
        self.decode(key, &self.get(key)?)
    }

    fn decode<T: Saved>(&mut self, key: &str, text: &str) -> Option<T> {
        let value = parse(text);
        match value {
            Some(_) => {}
            None if is_newer(text, T::NEWEST) => self.report(Trouble::Newer),
            None => self.set_aside(key, text),
        }
        value
    }

    /// Returns whether it was stored. A newer or damaged value is never overwritten.
    fn write<T: Saved>(&mut self, key: &str, value: &T) -> bool {
        let is_free = self.read::<T>(key).is_some() || self.get(key).is_none();
        is_free && self.put(key, encode(value))
    }

    fn put(&mut self, key: &str, text: String) -> bool {
        debug_assert!(Kind::of(key).is_some(), "{key} is of no listed kind");
        self.yield_key(Some(key));
        self.unsaved.insert(key.into(), text);
        self.settle();
        !self.unsaved.contains_key(key)
    }

    /// Stores what is unsaved, and says so if some of it finds no room.
    fn settle(&mut self) {
        for vital in [true, false] {
            (self.unsaved).retain(|key, text| is_vital(key) != vital || !self.store.set(key, text));
        }
        if let Some(make_room) = self.make_room {
            make_room(self);
        }
        if self.unsaved.is_empty() {
            self.hopeless = None;
            // It is news again if it returns.
            if let Some(place) = (self.troubles.iter())
                .position(|&trouble| trouble == Trouble::CannotSave && !self.is_blocked)
            {
                self.troubles.remove(place);
                self.told -= usize::from(place < self.told);
            }
        } else {
            self.report(Trouble::CannotSave);
        }
    }

    fn set_aside(&mut self, key: &str, text: &str) {
        self.report(Trouble::Damaged);
        let aside = self.unused_key(&key.replacen(PREFIX, DAMAGED, 1));
        if self.store.set(&aside, text) {
            self.store.remove(key);
        } else {
            self.report(Trouble::CannotSave);
        }
    }

    fn unused_key(&self, stem: &str) -> String {
        self.unused_keys(stem).next().unwrap_or_default()
    }

    fn unused_keys(&self, stem: &str) -> impl Iterator<Item = String> {
        let keys = (1u32..).map(move |number| format!("{stem}.{number}"));
        keys.filter(|key| self.store.get(key).is_none())
    }

    fn report(&mut self, trouble: Trouble) {
        if !self.troubles.contains(&trouble) {
            self.troubles.push(trouble);
        }
    }
}
