//! Finished games: a key each, and archives of many once storage is full.

use super::{
    Saves,
    archive::Archive,
    format::{Header, encode},
    keys::{ARCHIVE, PREFIX, finished_key, is_history_key, running_key},
    kinds::Kind,
};
use crate::{
    order,
    play::{Finished, Mode},
};

/// Puts the oldest first, and keeps only the latest finish of each game.
pub(super) fn tidy(games: &mut Vec<Finished>) {
    type Order = fn(&Finished, &Finished) -> std::cmp::Ordering;
    let latest_first: Order =
        |a, b| (&a.id, b.at, b.line.is_some()).cmp(&(&b.id, a.at, a.line.is_some()));
    let oldest_first: Order = |a, b| (a.at, &a.id).cmp(&(b.at, &b.id));
    order::sort_by(games, latest_first);
    games.dedup_by(|later, first| later.id == first.id);
    order::sort_by(games, oldest_first);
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
        for key in self.keys_under(PREFIX) {
            if Kind::of(&key).is_some_and(Kind::is_of_the_record) {
                self.remove(&key);
            }
        }
        for mode in Mode::ALL {
            if self.running(mode).is_some_and(|local| local.is_over()) {
                self.remove(&running_key(mode));
            }
        }
    }

    pub fn has_history(&self) -> bool {
        !self.history_keys().is_empty()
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
        // A game that is being packed is an archive of one, under its own key.
        let is_packed = || Header::of(&text).is_some_and(|header| header.results.is_some());
        if key.starts_with(ARCHIVE) || is_packed() {
            self.decode(key, &text)
                .map_or(Vec::new(), |Archive(old)| old)
        } else {
            Vec::from_iter(self.decode(key, &text))
        }
    }
}
