//! Export to one file, and import from it.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::{
    Fault, PROGRESS_KEY, Progress, SETTINGS_KEY, Saves, Settings, encode, encoding,
    format::{Archive, Header, Saved, StoredArchive, StoredGame, StoredProgress, StoredSettings},
    history::tidy,
    is_newer,
    keys::finished_key,
    running_key,
};
use crate::play::{Finished, LocalGame, Mode};

const FORMAT: &str = "mancala-export";
/// An export has the latest version of any of its parts, so an older release refuses it whole.
const NEWEST_EXPORT: u32 = 1;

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

/// What an import added.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Imported {
    pub games: usize,
    pub puzzles: usize,
    pub running: usize,
    /// Running games of the file that were left out, because one is in progress here.
    pub running_skipped: usize,
    pub settings: bool,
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
        let running = [Mode::Computer, Mode::SameDevice].map(|mode| self.running(mode));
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

    /// Merges an export into what is stored: all of it or, on an error, none.
    pub fn import(&mut self, file: &[u8]) -> Result<Imported, ImportError> {
        let contents = parse(file)?;
        let (mut imported, mut writes) = (Imported::default(), Vec::new());

        let known = self.history();
        let known: HashMap<&str, &Finished> = known.iter().map(|game| (&*game.id, game)).collect();
        let mut archived = Vec::new();
        for game in &contents.history {
            if known.get(&*game.id).is_some_and(|ours| ours.at >= game.at) {
                continue;
            }
            imported.games += 1;
            match game.line {
                Some(_) => writes.push(write(finished_key(&game.id), game)),
                None => archived.push(game.clone()),
            }
        }
        if !archived.is_empty() {
            writes.push(write(self.new_archive_key(), &Archive(archived)));
        }

        for theirs in contents.running.iter().filter(|local| local.in_progress()) {
            let ours = self.running(theirs.mode());
            let wanted = match &ours {
                Some(ours) if ours.id == theirs.id => theirs.revision > ours.revision,
                _ if known.contains_key(&*theirs.id) => false,
                Some(ours) if ours.in_progress() => {
                    imported.running_skipped += 1;
                    false
                }
                _ => true,
            };
            if wanted {
                imported.running += 1;
                writes.push(write(running_key(theirs.mode()), theirs));
            }
        }

        let mut progress = self.progress();
        let solved = progress.puzzles.len();
        progress.merge(&contents.progress);
        imported.puzzles = progress.puzzles.len() - solved;
        writes.push(write(PROGRESS_KEY.into(), &progress));

        // Settings that were chosen on this device stay.
        let defaults = Settings::default();
        imported.settings = self.settings() == defaults && contents.settings != defaults;
        if imported.settings {
            writes.push(write(SETTINGS_KEY.into(), &contents.settings));
        }

        self.write_all(&writes).map(|()| imported)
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
        let Some(failed) = writes
            .iter()
            .position(|write| !self.store.set(&write.key, &write.text))
        else {
            return Ok(());
        };
        for (Write { key, .. }, old) in writes[..failed].iter().zip(before).rev() {
            match old {
                Some(text) => drop(self.store.set(key, &text)),
                None => self.store.remove(key),
            }
        }
        Err(ImportError::NoRoom)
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
