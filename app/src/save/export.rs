//! All that a player has, as one text: a file to keep or, with their seats, a parcel to move.

use protocol::Person;
use serde::{Deserialize, Serialize};

use super::{
    Fault, Membership, Progress, Saves, Seat, Settings,
    archive::{Archive, StoredArchive},
    coaching::{KeptReview, StoredMistakes},
    format::{Header, Saved, StoredGame, StoredSettings, encode, is_newer, parse},
    history::tidy,
    homework::StoredHomework,
    keys::SEAT,
    kinds::{Kind, Reach},
    progress::StoredProgress,
    sheets::StoredSheet,
};
use crate::{
    coach::{homework::Homework, mistakes::Mistakes},
    order,
    play::{Finished, LocalGame},
    tournament::sheet::Sheet,
};

const FORMAT: &str = "mancala-export";
const VERSION: u32 = 3;

/// Twice what full storage comes to once its archives are written out.
pub const MAX_IMPORT_MB: u32 = 20;

#[derive(Serialize, Deserialize)]
struct Export {
    format: String,
    version: u32,
    settings: StoredSettings,
    progress: StoredProgress,
    running: Vec<StoredGame>,
    finished: Vec<StoredGame>,
    archive: StoredArchive,
    #[serde(default)]
    person: StoredPerson,
    #[serde(default)]
    tournaments: Vec<StoredSheet>,
    #[serde(skip_serializing_if = "Option::is_none")]
    homework: Option<StoredHomework>,
    mistakes: Option<StoredMistakes>,
    #[serde(default)]
    reviews: Vec<KeptReview>,
    /// The text of each, as storage has it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    seats: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    clubs: Vec<String>,
}

#[derive(Default, Serialize, Deserialize)]
struct StoredPerson {
    name: String,
    face: Option<u8>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ImportError {
    /// The browser could not open the file.
    Unreadable,
    TooLarge,
    NotAnExport,
    /// An export with other text before or after it, such as a chat's.
    AmidText,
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

/// What an export or a parcel holds.
#[derive(Default)]
pub(super) struct Belongings {
    pub settings: Settings,
    pub progress: Progress,
    /// Those that wait come first, and those on the boards last.
    pub running: Vec<LocalGame>,
    pub history: Vec<Finished>,
    pub person: Person,
    pub sheets: Vec<Sheet>,
    pub homework: Homework,
    pub mistakes: Mistakes,
    pub reviews: Vec<KeptReview>,
    pub seats: Vec<Seat>,
    pub clubs: Vec<Membership>,
}

impl Saves {
    /// All that the player sees, but for their tables and clubs. It holds no secret.
    pub fn export(&mut self) -> String {
        self.gather(Reach::Export).write()
    }

    /// An export with the seats and clubs too, for [`Saves::receive`] on another device.
    pub fn pack(&mut self) -> String {
        self.gather(Reach::Move).write()
    }

    fn gather(&mut self, reach: Reach) -> Belongings {
        let mut all = Belongings::default();
        for kind in Kind::reaching(reach) {
            match kind {
                Kind::Finished => all.history = self.history(),
                // The history has their games.
                Kind::Archive => {}
                Kind::Waiting => all.running.extend(self.waiting()),
                Kind::Running => all.running.extend(self.on_the_boards()),
                Kind::Progress => all.progress = self.progress(),
                Kind::Settings => all.settings = self.settings(),
                // The push address in it belongs to this device.
                Kind::Profile => all.person = self.profile().person,
                Kind::Tournament => all.sheets = self.sheets(),
                Kind::Homework => all.homework = self.homework_draft(),
                Kind::Mistakes => all.mistakes = self.mistakes(),
                Kind::Review => all.reviews = self.kept_reviews(),
                Kind::Seat => all.seats = self.movable_seats(),
                Kind::Club => {
                    all.clubs = self
                        .memberships()
                        .into_iter()
                        .filter(Membership::has_place)
                        .collect()
                }
                Kind::Browser | Kind::Offer | Kind::Damaged => {}
            }
        }
        all
    }

    pub fn has_no_games(&mut self) -> bool {
        !self.has_history() && self.on_the_boards().is_empty() && self.movable_seats().is_empty()
    }

    pub(super) fn movable_seats(&mut self) -> Vec<Seat> {
        let mut keys = self.keys_under(SEAT);
        order::sort(&mut keys);
        let seats = keys.iter().filter_map(|key| self.read(key));
        seats.filter(Seat::is_movable).collect()
    }
}

impl Belongings {
    fn write(self) -> String {
        let (whole, results): (Vec<_>, _) =
            (self.history.into_iter()).partition(|game| game.line.is_some());
        let export = Export {
            format: FORMAT.into(),
            version: VERSION,
            settings: self.settings.store(),
            progress: self.progress.store(),
            running: self.running.iter().map(Saved::store).collect(),
            finished: whole.iter().map(Saved::store).collect(),
            archive: Archive(results).store(),
            person: StoredPerson {
                name: self.person.name.as_str().into(),
                face: self.person.face.map(|face| face.number()),
            },
            tournaments: self.sheets.iter().map(Saved::store).collect(),
            homework: (!self.homework.tasks.is_empty()).then(|| self.homework.store()),
            mistakes: Some(self.mistakes.store()),
            reviews: self.reviews,
            seats: self.seats.iter().map(encode).collect(),
            clubs: self.clubs.iter().map(encode).collect(),
        };
        serde_json::to_string(&export).unwrap_or_default()
    }

    /// Checks every part. Seats and clubs are read only from what has the `reach` of a move.
    pub fn read(text: &[u8], reach: Reach) -> Result<Belongings, ImportError> {
        if text.len() > (MAX_IMPORT_MB as usize) << 20 {
            return Err(ImportError::TooLarge);
        }
        // As text, it shares its readers with storage. Bytes would need a second copy of each.
        let text = str::from_utf8(text).map_err(|_| ImportError::NotAnExport)?;
        let unreadable = |error| cause(text, &error);
        let header: Header = serde_json::from_str(text).map_err(unreadable)?;
        if header.format.as_deref() != Some(FORMAT) {
            return Err(ImportError::NotAnExport);
        }
        if header.version > VERSION {
            return Err(ImportError::Newer);
        }
        let damaged = |json::Error { line }| ImportError::Damaged { line };
        let mut export: Export = json::decode(text).map_err(damaged)?;
        if Kind::Seat.reach() < reach {
            export.seats.clear();
        }
        if Kind::Club.reach() < reach {
            export.clubs.clear();
        }
        if export.has_newer_part() {
            return Err(ImportError::Newer);
        }
        let mut history: Vec<Finished> = restore_games(export.finished, 0)?;
        let running = restore_games(export.running, history.len())?;
        history.extend(Archive::restore(export.archive)?.0);
        tidy(&mut history);
        let seat = |text: &String| parse(text).ok_or(Fault::Field("seats"));
        let club = |text: &String| parse(text).ok_or(Fault::Field("clubs"));
        Ok(Belongings {
            settings: Settings::restore(export.settings)?,
            progress: Progress::restore(export.progress)?,
            running,
            history,
            person: Person {
                name: export.person.name.into(),
                face: export.person.face.map(Into::into),
            },
            sheets: (export.tournaments.into_iter().map(Sheet::restore))
                .collect::<Result<_, _>>()?,
            homework: (export.homework.map(Homework::restore).transpose()?).unwrap_or_default(),
            mistakes: (export.mistakes.map(Mistakes::restore).transpose()?).unwrap_or_default(),
            reviews: export.reviews,
            seats: export.seats.iter().map(seat).collect::<Result<_, _>>()?,
            clubs: export.clubs.iter().map(club).collect::<Result<_, _>>()?,
        })
    }
}

impl Export {
    fn has_newer_part(&self) -> bool {
        let mut games = self.running.iter().chain(&self.finished);
        games.any(|game| game.version > Finished::NEWEST)
            || self.settings.version > Settings::NEWEST
            || self.progress.version > Progress::NEWEST
            || (self.tournaments.iter()).any(|stored| stored.version > Sheet::NEWEST)
            || self.archive.version > Archive::NEWEST
            || (self.homework.as_ref()).is_some_and(|stored| stored.version > Homework::NEWEST)
            || (self.mistakes.as_ref()).is_some_and(|stored| stored.version > Mistakes::NEWEST)
            || (self.seats.iter()).any(|seat| is_newer(seat, Seat::NEWEST))
            || (self.clubs.iter()).any(|club| is_newer(club, Membership::NEWEST))
    }
}

impl From<Fault> for ImportError {
    fn from(fault: Fault) -> ImportError {
        ImportError::Invalid(fault)
    }
}

/// Names what is wrong with a text that has already been refused. Nothing is taken from it.
fn cause(text: &str, error: &serde_json::Error) -> ImportError {
    let starts_well = text.trim_ascii_start().starts_with('{');
    let first_value = serde_json::Deserializer::from_str(text)
        .into_iter::<Header>()
        .next();
    if error.is_eof() && starts_well {
        ImportError::CutOff
    } else if !text.contains(FORMAT) {
        ImportError::NotAnExport
    } else if !starts_well || (error.is_syntax() && matches!(first_value, Some(Ok(_)))) {
        ImportError::AmidText
    } else {
        ImportError::Damaged { line: error.line() }
    }
}

fn restore_games<T: Saved>(games: Vec<T::Stored>, before: usize) -> Result<Vec<T>, ImportError> {
    let restore =
        |(stored, number)| T::restore(stored).map_err(|fault| ImportError::Game { number, fault });
    games.into_iter().zip(before + 1..).map(restore).collect()
}
