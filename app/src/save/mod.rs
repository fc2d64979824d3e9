//! Saved data, free of the DOM.
//!
//! Each thing has a key of its own, so that one damaged value costs only itself, and so that two
//! tabs never rewrite each other's results.

mod coaching;
mod encoding;
mod format;
mod history;
pub mod keys;
mod merge;
mod preferences;
mod progress;
mod seats;
mod store;
#[cfg(test)]
mod tests;
mod transfer;

pub use format::Fault;
use format::{Header, Saved};
use keys::{DAMAGED, PREFIX, WAITING, waiting_key};
pub use keys::{PROGRESS_KEY, SETTINGS_KEY, is_history_key, is_seat_key, running_key};
pub use merge::Imported;
pub use preferences::{Settings, Speed};
pub use progress::Progress;
pub use seats::Seat;
pub use store::{MemoryStore, Store};
pub use transfer::{ImportError, MAX_IMPORT_MB};

use std::collections::BTreeMap;

use crate::play::{LocalGame, Mode};

/// Something about storage that the player should hear, once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trouble {
    /// Storage is blocked or full.
    CannotSave,
    /// A value could not be read, and was set aside.
    Damaged,
    /// A value comes from a later release, and was left in place.
    Newer,
    /// Old games gave up their moves to make room.
    Archived,
}

pub struct Saves {
    store: Box<dyn Store>,
    /// What storage would not take. It is read in place of storage, and tried again at each write.
    unsaved: BTreeMap<String, String>,
    is_blocked: bool,
    troubles: Vec<Trouble>,
    told: usize,
}

impl Saves {
    /// `None` is storage that the browser blocks.
    pub fn new(store: Option<Box<dyn Store>>) -> Saves {
        Saves {
            unsaved: BTreeMap::new(),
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

    /// Whether anything is kept as this mode's game, be it readable or not.
    pub fn has_running(&self, mode: Mode) -> bool {
        self.get(&running_key(mode)).is_some()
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
        keys.sort_unstable();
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

    /// Another tab has changed this key, or with `None` all, so what is unsaved here is out of date.
    pub fn yield_key(&mut self, key: Option<&str>) {
        self.unsaved
            .retain(|own, _| key.is_some_and(|key| key != own));
    }

    /// Removes all that any release has stored.
    pub fn erase_everything(&mut self) {
        for key in self.keys_under(PREFIX) {
            self.remove(&key);
        }
    }

    fn get(&self, key: &str) -> Option<String> {
        (self.unsaved.get(key).cloned()).or_else(|| self.store.get(key))
    }

    fn remove(&mut self, key: &str) {
        self.unsaved.remove(key);
        self.store.remove(key);
    }

    fn keys_under(&self, prefix: &str) -> Vec<String> {
        let mut keys = self.store.keys();
        keys.retain(|key| !self.unsaved.contains_key(key));
        keys.extend(self.unsaved.keys().cloned());
        keys.retain(|key| key.starts_with(prefix));
        keys
    }

    fn read<T: Saved>(&mut self, key: &str) -> Option<T> {
        self.decode(key, &self.get(key)?)
    }

    fn decode<T: Saved>(&mut self, key: &str, text: &str) -> Option<T> {
        if is_newer(text, T::NEWEST) {
            self.report(Trouble::Newer);
            return None;
        }
        let value = serde_json::from_str(text)
            .ok()
            .and_then(|stored| T::restore(stored).ok());
        if value.is_none() {
            self.set_aside(key, text);
        }
        value
    }

    /// Returns whether it was stored. A newer or damaged value is never overwritten.
    fn write<T: Saved>(&mut self, key: &str, value: &T) -> bool {
        let is_free = self.read::<T>(key).is_some() || self.get(key).is_none();
        is_free && self.put(key, encode(value))
    }

    fn put(&mut self, key: &str, text: String) -> bool {
        self.unsaved.insert(key.into(), text);
        if self.flush()
            || (self.give_up_reviews() && self.flush())
            || (self.make_room() && self.flush())
        {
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
        !self.unsaved.contains_key(key)
    }

    /// Reviews can be made again, so they are the first to give way. Returns whether there were any.
    fn give_up_reviews(&mut self) -> bool {
        let reviews = self.keys_under(keys::REVIEW);
        reviews.iter().for_each(|key| self.store.remove(key));
        !reviews.is_empty()
    }

    /// Returns whether all is stored now.
    fn flush(&mut self) -> bool {
        self.unsaved.retain(|key, text| !self.store.set(key, text));
        self.unsaved.is_empty()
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
        let mut keys = (1u32..).map(|number| format!("{stem}.{number}"));
        keys.find(|key| self.store.get(key).is_none())
            .unwrap_or_default()
    }

    fn report(&mut self, trouble: Trouble) {
        if !self.troubles.contains(&trouble) {
            self.troubles.push(trouble);
        }
    }
}

fn encode<T: Saved>(value: &T) -> String {
    serde_json::to_string(&value.store()).unwrap_or_default()
}

fn is_newer(text: &str, newest: u32) -> bool {
    serde_json::from_str::<Header>(text).is_ok_and(|header| header.version > newest)
}
