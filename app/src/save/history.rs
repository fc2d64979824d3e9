//! Finished games: a key each, and archives of old ones once storage is full.

use super::{
    Saves, Trouble, encode,
    format::Archive,
    keys::{ARCHIVE, FINISHED, finished_key, is_history_key},
};
use crate::play::Finished;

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
        let mut games = Vec::new();
        for key in self.store.keys() {
            if key.starts_with(FINISHED) {
                games.extend(self.read::<Finished>(&key));
            } else if key.starts_with(ARCHIVE) {
                games.extend(self.read(&key).map_or(Vec::new(), |Archive(old)| old));
            }
        }
        tidy(&mut games);
        games
    }

    /// Stores a result, in place of an earlier finish of the same game.
    pub fn save_finished(&mut self, game: &Finished) {
        self.write(&finished_key(&game.id), game);
    }

    pub fn reset_history(&mut self) {
        for key in self.store.keys() {
            if is_history_key(&key) {
                self.store.remove(&key);
            }
        }
    }

    pub(super) fn new_archive_key(&self) -> String {
        self.unused_key(ARCHIVE)
    }

    /// Frees space by keeping only the results of the oldest games. Returns whether it did.
    pub(super) fn make_room(&mut self) -> bool {
        // Once it has failed, reading the whole history again on every move would only stall play.
        if !self.is_reliable() {
            return false;
        }
        let mut oldest = self.history();
        oldest.retain(|game| game.line.is_some());
        oldest.truncate(ARCHIVE_BATCH.min(oldest.len() / 2));
        if oldest.is_empty() {
            return false;
        }
        for game in &oldest {
            self.store.remove(&finished_key(&game.id));
        }
        let (key, archive) = (self.new_archive_key(), Archive(oldest));
        let archived = self.store.set(&key, &encode(&archive));
        if archived {
            self.report(Trouble::Archived);
        } else {
            for game in &archive.0 {
                self.store.set(&finished_key(&game.id), &encode(game));
            }
        }
        archived
    }
}
