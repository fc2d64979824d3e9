//! Finished games: a key each, and archives of old ones once storage is full.

use super::{
    Saves, Trouble, encode,
    format::Archive,
    keys::{ARCHIVE, MISTAKES_KEY, PREFIX, finished_key, is_history_key, running_key},
};
use crate::play::{Finished, Mode};

/// How many games give up their moves at a time.
const ARCHIVE_BATCH: usize = 200;

/// Puts the oldest first, and keeps only the latest finish of each game.
pub(super) fn tidy(games: &mut Vec<Finished>) {
    type Order = fn(&Finished, &Finished) -> std::cmp::Ordering;
    let latest_first: Order =
        |a, b| (&a.id, b.at, b.line.is_some()).cmp(&(&b.id, a.at, a.line.is_some()));
    let oldest_first: Order = |a, b| (a.at, &a.id).cmp(&(b.at, &b.id));
    // As function pointers, both orders share one copy of the sort in the wasm.
    games.sort_unstable_by(latest_first);
    games.dedup_by(|later, first| later.id == first.id);
    games.sort_unstable_by(oldest_first);
}

impl Saves {
    /// Every finished game, oldest first.
    pub fn history(&mut self) -> Vec<Finished> {
        let keys = self.history_keys();
        let mut games = keys
            .iter()
            .flat_map(|key| self.results_under(key))
            .collect();
        tidy(&mut games);
        games
    }

    /// One game's result, unless it is in an archive.
    pub fn finished(&mut self, id: &str) -> Option<Finished> {
        self.results_under(&finished_key(id)).pop()
    }

    /// Stores a result. It replaces an earlier finish of the same game, unless that was a win or was
    /// played to the same end.
    pub fn save_finished(&mut self, game: &Finished) {
        let key = finished_key(&game.id);
        let mut earlier = self.results_under(&key);
        if earlier.is_empty() && self.get(&key).is_some() {
            return;
        }
        if earlier.is_empty() {
            let archives = self.keys_under(ARCHIVE);
            earlier.extend(
                archives
                    .iter()
                    .flat_map(|key| self.results_under(key))
                    .filter(|old| old.id == game.id),
            );
            tidy(&mut earlier);
        }
        let mut game = game.clone();
        if let Some(earlier) = earlier.pop() {
            if earlier.is_earned() || earlier.ends_like(&game) {
                return;
            }
            // The later of two is the one that counts, even if the clock has been set back.
            game.at = game.at.max(earlier.at + 1);
            game.replaces = earlier.replaces;
            game.replaces.push(earlier.at);
        }
        self.put(&key, encode(&game));
    }

    /// Also clears a finished game off the board, where Undo could bring it back into the record.
    pub fn reset_history(&mut self) {
        for key in self.history_keys() {
            self.remove(&key);
        }
        self.give_up_reviews();
        self.remove(MISTAKES_KEY);
        for mode in Mode::ALL {
            if self.running(mode).is_some_and(|local| local.is_over()) {
                self.remove(&running_key(mode));
            }
        }
    }

    pub(super) fn new_archive_key(&self) -> String {
        self.unused_key(ARCHIVE)
    }

    /// Frees space by keeping only the results of the oldest games. Returns whether it did.
    ///
    /// Nothing is removed until its replacement is stored. A full storage takes no new key, so each
    /// game first shrinks under its own, which makes the room for their archive.
    pub(super) fn make_room(&mut self) -> bool {
        // Once it has failed, reading the whole history again on every move would only stall play.
        if !self.is_reliable() {
            return false;
        }
        let mut oldest = self.history();
        oldest.retain(|game| {
            game.line.is_some() && !self.unsaved.contains_key(&finished_key(&game.id))
        });
        oldest.truncate(ARCHIVE_BATCH.min(oldest.len() / 2));
        let shrinks = |game: &Finished| {
            self.store
                .set(&finished_key(&game.id), &Archive::stand_in(game))
        };
        let shrunk = Archive(oldest.into_iter().take_while(shrinks).collect());
        if shrunk.0.is_empty() {
            return false;
        }
        self.report(Trouble::Archived);
        if self.store.set(&self.new_archive_key(), &encode(&shrunk)) {
            for game in &shrunk.0 {
                self.store.remove(&finished_key(&game.id));
            }
        }
        true
    }

    fn history_keys(&self) -> Vec<String> {
        let mut keys = self.keys_under(PREFIX);
        keys.retain(|key| is_history_key(key));
        keys
    }

    fn results_under(&mut self, key: &str) -> Vec<Finished> {
        let Some(text) = self.get(key) else {
            return Vec::new();
        };
        if key.starts_with(ARCHIVE) || Archive::is_stand_in(&text) {
            self.decode(key, &text)
                .map_or(Vec::new(), |Archive(old)| old)
        } else {
            Vec::from_iter(self.decode(key, &text))
        }
    }
}
