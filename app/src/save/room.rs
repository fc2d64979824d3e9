//! Finding room in full storage.
//!
//! Games are first packed into archives, which loses nothing. Only then does anything give way, and
//! it stays in memory until the page closes: the player is told while they can still export it.

use std::collections::HashSet;

use super::{
    Saves, Trouble,
    archive::Archive,
    coaching::review_key,
    format::{encode, parse},
    keys::{ARCHIVE, DAMAGED, FINISHED, REVIEW},
    kinds::{Kind, is_vital},
};
use crate::{order, play::Finished};

/// The most games in one archive.
pub(super) const ARCHIVE_GAMES: usize = 500;
/// What gives way does so a fiftieth at a time, so that the next few moves find room at once.
const STEPS: usize = 50;

/// What may give way, the least missed first.
#[derive(Clone, Copy)]
enum Spare {
    /// Copies of values that could not be read, which no screen shows.
    Damaged,
    /// Reviews that the trend does not draw. They can be worked out again.
    OldReviews,
    /// The moves of games that the trend does not draw.
    OldMoves,
    Reviews,
    Moves,
}

/// A key, and the shorter text that it is to hold. An empty text removes it.
type Cut = (String, String);

impl Saves {
    /// Lets full storage be cleared up, and stores what has waited for that.
    pub fn allow_making_room(&mut self) {
        self.make_room = Some(Saves::store_unsaved);
        if !self.unsaved.is_empty() {
            self.settle();
        }
    }

    /// Stores a review. It takes room from no game, and is held in memory if it finds none.
    pub(super) fn put_review(&mut self, key: &str, text: String) {
        self.changes += 1;
        self.parting.remove(key);
        if !self.find_room(key, &text, &[Spare::Damaged, Spare::OldReviews]) {
            self.parting.insert(key.into(), text);
            self.report(Trouble::Parting);
        }
    }

    fn store_unsaved(&mut self) {
        use Spare::{Damaged, Moves, OldMoves, OldReviews, Reviews};
        let (vital, others): (Vec<_>, Vec<_>) =
            (self.unsaved.clone().into_iter()).partition(|(key, _)| is_vital(key));
        for (key, text) in vital.into_iter().chain(others) {
            let held = self.store.get(&key).map_or(0, |old| key.len() + old.len());
            let growth = (key.len() + text.len()).saturating_sub(held);
            // Reading the whole history in vain at every move would stall play.
            if self.hopeless.is_some_and(|failed| growth >= failed) {
                continue;
            }
            if self.find_room(
                &key,
                &text,
                &[Damaged, OldReviews, OldMoves, Reviews, Moves],
            ) {
                self.unsaved.remove(&key);
            } else {
                self.hopeless = Some(growth);
            }
        }
    }

    /// Returns whether the text is stored. If it is not, nothing has given way for it.
    fn find_room(&mut self, key: &str, text: &str, spares: &[Spare]) -> bool {
        loop {
            if self.store.set(key, text) {
                return true;
            }
            if !self.pack_games() {
                break;
            }
            self.report(Trouble::NearlyFull);
        }
        let mut taken = Vec::new();
        let is_stored = spares.iter().any(|&spare| {
            let mut cuts = self.cuts(spare);
            cuts.retain(|(other, _)| other != key);
            cuts.chunks(1 + cuts.len() / STEPS).any(|step| {
                for (other, shorter) in step {
                    // Storage that refuses every write would still remove, and never put back.
                    let old = self.store.get(other);
                    if self.store.set(other, shorter) {
                        taken.extend(old.map(|old| (other.clone(), old)));
                    }
                }
                self.store.set(key, text)
            })
        });
        for (other, old) in taken.into_iter().rev() {
            if is_stored || !self.store.set(&other, &old) {
                self.part_with(other, old);
            }
        }
        is_stored
    }

    fn part_with(&mut self, key: String, text: String) {
        if self.store.get(&key).is_some_and(|left| left.is_empty()) {
            self.store.remove(&key);
        }
        if Kind::of(&key) != Some(Kind::Damaged) {
            self.report(Trouble::Parting);
            // An archive can be cut twice, and the longer text is the one that holds it all.
            let held = self.parting.entry(key).or_default();
            if text.len() > held.len() {
                *held = text;
            }
        }
    }

    /// The oldest first.
    fn cuts(&mut self, spare: Spare) -> Vec<Cut> {
        let mut spared = HashSet::new();
        if matches!(spare, Spare::OldReviews | Spare::OldMoves) {
            let history = self.history();
            let drawn = self.reviewed_games(&history);
            spared.extend(drawn.iter().filter_map(|(game, _)| key_of_review(game)));
        }
        let stems: &[&str] = match spare {
            Spare::Damaged => &[DAMAGED],
            Spare::OldReviews | Spare::Reviews => &[REVIEW],
            Spare::OldMoves | Spare::Moves => &[ARCHIVE, FINISHED],
        };
        let cut = |key: String| {
            let text = self.store.get(&key).filter(|text| !text.is_empty())?;
            let (at, shorter) = match spare {
                Spare::Damaged => (0, String::new()),
                Spare::OldReviews | Spare::Reviews if spared.contains(&key) => return None,
                Spare::OldReviews | Spare::Reviews => (self.review_time(&key), String::new()),
                Spare::OldMoves | Spare::Moves => without_moves(&text, &spared)?,
            };
            Some((at, (key, shorter)))
        };
        let keys = stems.iter().flat_map(|stem| self.keys_under(stem));
        let mut cuts: Vec<_> = keys.filter_map(cut).collect();
        order::sort(&mut cuts);
        cuts.into_iter().map(|(_, cut)| cut).collect()
    }

    /// Packs the oldest of the games that have a record of their own. Returns whether that freed room.
    ///
    /// Nothing is removed until its replacement is stored. Full storage takes no new key, so each
    /// game first becomes an archive under its own, which makes the room for their common one.
    fn pack_games(&mut self) -> bool {
        let whole = |key: String| {
            let game: Finished = parse(&self.store.get(&key)?)?;
            Some((key, game))
        };
        let keys = self.keys_under(FINISHED).into_iter();
        let mut loose: Vec<_> = keys.filter_map(whole).collect();
        order::sort_by_key(&mut loose, |(_, game)| game.at);
        loose.truncate(ARCHIVE_GAMES.min(1 + loose.len() / 4));
        let (keys, games): (Vec<_>, Vec<_>) = loose.into_iter().unzip();
        let mut has_freed = false;
        for (key, game) in keys.iter().zip(&games) {
            has_freed |= self.store.set(key, &encode(&Archive(vec![game.clone()])));
        }
        // There is room for a third of them by now, and removing those makes room for the rest.
        let archive = self.unused_key(ARCHIVE);
        for count in [games.len() / 3, games.len()] {
            let text = encode(&Archive(games[..count].to_vec()));
            if has_freed && count > 0 && self.store.set(&archive, &text) {
                keys[..count].iter().for_each(|key| self.store.remove(key));
            }
        }
        has_freed
    }
}

fn key_of_review(game: &Finished) -> Option<String> {
    (game.line.as_ref()).map(|(setup, moves)| review_key(setup, moves))
}

/// The time of an archive's last game, and the archive with moves only for the `spared` reviews
/// and for the draws with Perfect, whose boards are marked.
/// `None` if that is no shorter.
fn without_moves(text: &str, spared: &HashSet<String>) -> Option<(u64, String)> {
    let Archive(mut games) = parse(text)?;
    for game in &mut games {
        if game.held_setup().is_none()
            && !key_of_review(game).is_some_and(|key| spared.contains(&key))
        {
            game.line = None;
        }
    }
    let at = games.iter().map(|game| game.at).max()?;
    let shorter = encode(&Archive(games));
    (shorter.len() < text.len()).then_some((at, shorter))
}
