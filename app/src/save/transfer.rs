//! Export to one file, and import from it.

use serde::{Deserialize, Serialize};

use super::{
    Fault, PROGRESS_KEY, Progress, SETTINGS_KEY, Saves, Settings, encode, encoding,
    format::{Archive, Header, Saved, StoredArchive, StoredGame, StoredSettings},
    history::tidy,
    is_newer,
    keys::{finished_key, waiting_key},
    merge::{Games, Imported, Merge},
    progress::StoredProgress,
    running_key,
};
use crate::play::{Finished, LocalGame, Mode};

const FORMAT: &str = "mancala-export";
/// An export has the latest version of any of its parts, so an older release refuses it whole.
const NEWEST_EXPORT: u32 = 2;

/// Room for a full storage, re-saved as indented UTF-16.
pub const MAX_IMPORT_MB: u32 = 20;

/// Seat tokens have no place in it.
#[derive(Serialize, Deserialize)]
struct Export {
    format: String,
    version: u32,
    settings: StoredSettings,
    progress: StoredProgress,
    running: Vec<StoredGame>,
    finished: Vec<StoredGame>,
    archive: StoredArchive,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ImportError {
    /// The browser could not open the file.
    Unreadable,
    TooLarge,
    NotAnExport,
    CutOff,
    Newer,
    Damaged {
        line: usize,
    },
    /// A game, counted from 1 through the finished and then the running ones, is not valid.
    Game {
        number: usize,
        fault: Fault,
    },
    Invalid(Fault),
    NoRoom,
    /// Storage failed part of the way, and would not be put back either. Nothing was lost.
    Interrupted,
}

/// An export with all of its parts checked.
struct Contents {
    settings: Settings,
    progress: Progress,
    running: Vec<LocalGame>,
    history: Vec<Finished>,
}

impl Export {
    fn latest_version(&self) -> u32 {
        let games = self.running.iter().chain(&self.finished);
        let others = [
            self.settings.version,
            self.progress.version,
            self.archive.version,
        ];
        games
            .map(|game| game.version)
            .chain(others)
            .fold(self.version, u32::max)
    }
}

/// A record that an import is about to write.
struct Write {
    key: String,
    text: String,
    /// [`Saved::NEWEST`] of its kind.
    newest: u32,
}

fn write<T: Saved>(key: String, value: &T) -> Write {
    Write {
        key,
        text: encode(value),
        newest: T::NEWEST,
    }
}

impl Saves {
    pub fn export(&mut self) -> String {
        let (whole, archived): (Vec<_>, _) = self
            .history()
            .into_iter()
            .partition(|game| game.line.is_some());
        let running = [self.waiting(), self.on_the_boards()];
        let mut export = Export {
            format: FORMAT.into(),
            version: 1,
            settings: self.settings().store(),
            progress: self.progress().store(),
            running: running.iter().flatten().map(Saved::store).collect(),
            finished: whole.iter().map(Saved::store).collect(),
            archive: Archive(archived).store(),
        };
        export.version = export.latest_version();
        serde_json::to_string(&export).unwrap_or_default()
    }

    /// Merges an export into what is stored: all of it or, on any error but [`ImportError::Interrupted`], none.
    pub fn import(&mut self, file: &[u8]) -> Result<Imported, ImportError> {
        let contents = parse(file)?;
        let ours = Games {
            history: self.history(),
            running: self.on_the_boards(),
            waiting: self.waiting(),
        };
        let (running, waiting) = (ours.running.clone(), ours.waiting.clone());
        let merge =
            Merge::new(ours, contents.history, contents.running).map_err(ImportError::Invalid)?;
        let mut imported = merge.imported;

        // Results come first, so that no prefix of the writes has ended a game without its result.
        let (whole, archived): (Vec<_>, Vec<_>) = merge
            .arrived
            .into_iter()
            .partition(|game| game.line.is_some());
        let mut writes: Vec<_> = whole
            .iter()
            .map(|game| write(finished_key(&game.id), game))
            .collect();
        if !archived.is_empty() {
            writes.push(write(self.new_archive_key(), &Archive(archived)));
        }
        for local in merge
            .waiting
            .iter()
            .filter(|local| !waiting.contains(local))
        {
            writes.push(write(waiting_key(&local.id), local));
        }
        for local in merge
            .running
            .iter()
            .filter(|local| !running.contains(local))
        {
            writes.push(write(running_key(local.mode()), local));
        }

        let (before, mut progress) = (self.progress(), self.progress());
        progress.merge(&contents.progress);
        imported.puzzles = progress.puzzles.len() - before.puzzles.len();
        imported.learning =
            (&progress.days, progress.lesson_done) != (&before.days, before.lesson_done);
        if progress != before {
            writes.push(write(PROGRESS_KEY.into(), &progress));
        }

        // Settings that were chosen on this device stay.
        let (chosen, theirs) = (self.settings(), contents.settings);
        imported.settings = chosen == Settings::default() && theirs != chosen;
        // The mode and the level only follow the last game.
        let (mode, level) = (chosen.mode, chosen.level);
        imported.settings_skipped = !imported.settings
            && Settings {
                mode,
                level,
                ..theirs
            } != chosen;
        if imported.settings {
            writes.push(write(SETTINGS_KEY.into(), &contents.settings));
        }

        self.write_all(&writes)?;
        for ended in waiting
            .iter()
            .filter(|old| merge.waiting.iter().all(|kept| kept.id != old.id))
        {
            self.remove(&waiting_key(&ended.id));
        }
        Ok(imported)
    }

    fn write_all(&mut self, writes: &[Write]) -> Result<(), ImportError> {
        let before: Vec<_> = writes
            .iter()
            .map(|write| self.store.get(&write.key))
            .collect();
        let is_blocked = |(write, old): (&Write, &Option<String>)| {
            old.as_ref()
                .is_some_and(|text| is_newer(text, write.newest))
        };
        if writes.iter().zip(&before).any(is_blocked) {
            return Err(ImportError::Newer);
        }
        let fails = |Write { key, text, .. }: &Write| {
            !(self.store.set(key, text) || (self.give_up_reviews() && self.store.set(key, text)))
        };
        let Some(failed) = writes.iter().position(fails) else {
            for write in writes {
                self.unsaved.remove(&write.key);
            }
            return Ok(());
        };
        for (Write { key, .. }, old) in writes[..failed].iter().zip(before).rev() {
            match old {
                Some(text) if self.store.set(key, &text) => {}
                Some(_) => return Err(ImportError::Interrupted),
                None => self.store.remove(key),
            }
        }
        Err(ImportError::NoRoom)
    }

    fn on_the_boards(&mut self) -> Vec<LocalGame> {
        Mode::ALL
            .into_iter()
            .filter_map(|mode| self.running(mode))
            .collect()
    }
}

fn parse(file: &[u8]) -> Result<Contents, ImportError> {
    if file.len() > (MAX_IMPORT_MB as usize) << 20 {
        return Err(ImportError::TooLarge);
    }
    let text = encoding::decode(file);
    let unreadable = |error: serde_json::Error| match error.is_eof() {
        true if text.trim_start().starts_with('{') => ImportError::CutOff,
        _ if !text.contains(FORMAT) => ImportError::NotAnExport,
        _ => ImportError::Damaged { line: error.line() },
    };
    let header: Header = serde_json::from_str(&text).map_err(unreadable)?;
    if header.format.as_deref() != Some(FORMAT) {
        return Err(ImportError::NotAnExport);
    }
    if header.version > NEWEST_EXPORT {
        return Err(ImportError::Newer);
    }
    let export: Export = serde_json::from_str(&text).map_err(unreadable)?;
    if export.latest_version() > NEWEST_EXPORT {
        return Err(ImportError::Newer);
    }

    let mut history: Vec<Finished> = restore_games(export.finished, 0)?;
    let running = restore_games(export.running, history.len())?;
    history.extend(
        Archive::restore(export.archive)
            .map_err(ImportError::Invalid)?
            .0,
    );
    tidy(&mut history);
    Ok(Contents {
        settings: Settings::restore(export.settings).map_err(ImportError::Invalid)?,
        progress: Progress::restore(export.progress).map_err(ImportError::Invalid)?,
        running,
        history,
    })
}

fn restore_games<T: Saved>(games: Vec<T::Stored>, before: usize) -> Result<Vec<T>, ImportError> {
    let restore =
        |(stored, number)| T::restore(stored).map_err(|fault| ImportError::Game { number, fault });
    games.into_iter().zip(before + 1..).map(restore).collect()
}
