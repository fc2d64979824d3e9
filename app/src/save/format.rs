//! What is stored and exported. `docs/saved-data.md` describes it, and the samples in
//! `app/tests/samples/` must open in every later release.

use rules::{Game, ReplayError, Ruleset, Setup};
use serde::{
    Deserialize, Serialize,
    de::{DeserializeOwned, IgnoredAny},
};

use super::preferences::Settings;
use crate::{
    lang::Lang,
    named::Named,
    play::{Category, Finished, Friend, LocalGame, Names, Opponent},
};

/// The last millisecond of the year 9999. Browsers refuse to format some later times.
pub const LATEST_TIME: u64 = 253_402_300_799_999;
const GAME_VERSION: u32 = 3;

/// A kind of record. Each has versions of its own. Older ones are read, and the newest is written.
pub trait Saved: Sized {
    type Stored: Serialize + DeserializeOwned;
    /// The latest version of this kind that this release reads.
    const NEWEST: u32;

    fn store(&self) -> Self::Stored;
    fn restore(stored: Self::Stored) -> Result<Self, Fault>;
}

/// Why well-formed JSON is still no valid save.
#[derive(Clone, Debug, PartialEq)]
pub enum Fault {
    Field(&'static str),
    Move(ReplayError),
}

/// What every version of every format has in common.
#[derive(Deserialize)]
pub struct Header {
    pub version: u32,
    pub format: Option<String>,
    /// Only an archive has it.
    pub results: Option<IgnoredAny>,
}

impl Header {
    pub fn of(text: &str) -> Option<Header> {
        serde_json::from_str(text).ok()
    }
}

pub fn encode<T: Saved>(value: &T) -> String {
    serde_json::to_string(&value.store()).unwrap_or_default()
}

/// `None` if the text is damaged, or from a later release.
pub fn parse<T: Saved>(text: &str) -> Option<T> {
    let stored = json::decode(text).ok()?;
    T::restore(stored)
        .ok()
        .filter(|_| !is_newer(text, T::NEWEST))
}

pub fn is_newer(text: &str, newest: u32) -> bool {
    Header::of(text).is_some_and(|header| header.version > newest)
}

#[derive(Serialize, Deserialize)]
pub struct StoredSettings {
    pub version: u32,
    language: Option<String>,
    sound: bool,
    vibration: bool,
    speed: Option<String>,
    previews: bool,
    reactions: bool,
    mode: String,
    level: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    board: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stones: Option<String>,
}

/// A running game has a `revision`, and an `ending` if it was ended early. A finished one has `at`
/// and `ending`.
#[derive(Serialize, Deserialize)]
pub struct StoredGame {
    pub version: u32,
    id: String,
    opponent: String,
    start: String,
    capture: String,
    opener: String,
    moves: String,
    assisted: bool,
    practice: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    revision: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    at: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ending: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    replaces: Vec<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    friend: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    table: Option<String>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    names: String,
}

pub(super) fn field<T: Named>(name: &'static str, text: &str) -> Result<T, Fault> {
    T::named(text).ok_or(Fault::Field(name))
}

/// The set-up with these stored fields.
pub(super) fn setup_of(start: &str, capture: &str, opener: &str) -> Result<Setup, Fault> {
    Setup::read(start, rules_of(capture)?, field("opener", opener)?)
        .map_err(|_| Fault::Field("start"))
}

/// A stored `capture` names a game and its house rules.
pub(super) fn rules_of(capture: &str) -> Result<Ruleset, Fault> {
    capture.parse().map_err(|_| Fault::Field("capture"))
}

/// Only two on one device have names.
pub(super) fn names_of(text: &str, opponent: Opponent) -> Result<Names, Fault> {
    let names = Names::read(text).filter(|_| text.is_empty() || opponent == Opponent::SameDevice);
    names.ok_or(Fault::Field("names"))
}

/// An id becomes part of a storage key and a word of an archive's line.
pub(super) fn checked_id(id: &str) -> Result<&str, Fault> {
    let plain = id
        .bytes()
        .all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
    let fits = (1..=80).contains(&id.len());
    (plain && fits).then_some(id).ok_or(Fault::Field("id"))
}

pub(super) fn checked_time(at: Option<u64>) -> Result<u64, Fault> {
    at.filter(|&at| at <= LATEST_TIME).ok_or(Fault::Field("at"))
}

impl Saved for Settings {
    type Stored = StoredSettings;
    const NEWEST: u32 = 1;

    fn store(&self) -> StoredSettings {
        let [board, stones] = self.prizes.map(|prize| Some(prize?.name().into()));
        StoredSettings {
            version: Self::NEWEST,
            language: self.lang.map(|lang| lang.code().into()),
            sound: self.sound,
            vibration: self.vibration,
            speed: self.speed.map(|speed| speed.name().into()),
            previews: self.previews,
            reactions: self.reactions,
            mode: self.mode.name().into(),
            level: self.level.name().into(),
            board,
            stones,
        }
    }

    /// A choice that this release does not offer falls back to the default.
    fn restore(stored: StoredSettings) -> Result<Settings, Fault> {
        Ok(Settings {
            lang: stored.language.as_deref().and_then(Lang::from_tag),
            sound: stored.sound,
            vibration: stored.vibration,
            speed: stored.speed.as_deref().and_then(Named::named),
            previews: stored.previews,
            reactions: stored.reactions,
            mode: Named::named(&stored.mode).unwrap_or_default(),
            level: stored.level.parse().unwrap_or(Settings::default().level),
            prizes: [stored.board, stored.stones].map(|name| Named::named(&name?)),
        })
    }
}

impl StoredGame {
    fn new(id: &str, opponent: Opponent, setup: &Setup, moves: String) -> StoredGame {
        StoredGame {
            version: GAME_VERSION,
            id: id.into(),
            opponent: opponent.name().into(),
            start: setup.start.to_string(),
            capture: setup.rules.to_string(),
            opener: setup.opener.name().into(),
            moves,
            assisted: false,
            practice: false,
            revision: None,
            at: None,
            ending: None,
            friend: None,
            table: None,
            names: String::new(),
            replaces: Vec::new(),
        }
    }

    fn replay(&self) -> Result<Game, Fault> {
        let setup = setup_of(&self.start, &self.capture, &self.opener)?;
        Game::replay(setup, &self.moves).map_err(Fault::Move)
    }
}

impl Saved for LocalGame {
    type Stored = StoredGame;
    const NEWEST: u32 = GAME_VERSION;

    fn store(&self) -> StoredGame {
        StoredGame {
            assisted: self.assisted,
            practice: self.practice,
            revision: Some(self.revision),
            names: self.names.as_str().into(),
            ending: (self.conclusion().filter(|_| self.ended_early))
                .map(|ending| ending.name().into()),
            ..StoredGame::new(
                &self.id,
                self.opponent(),
                &self.game.setup(),
                self.game.to_string(),
            )
        }
    }

    fn restore(stored: StoredGame) -> Result<LocalGame, Fault> {
        let opponent: Opponent = field("opponent", &stored.opponent)?;
        if opponent == Opponent::Online {
            return Err(Fault::Field("opponent"));
        }
        let mut local = LocalGame {
            id: checked_id(&stored.id)?.into(),
            revision: stored.revision.ok_or(Fault::Field("revision"))?,
            level: opponent.level(),
            game: stored.replay()?,
            assisted: stored.assisted,
            practice: stored.practice,
            ended_early: false,
            names: names_of(&stored.names, opponent)?,
        };
        local.ended_early = stored.ending.is_some() && local.can_end_early();
        Ok(local)
    }
}

/// For games that have their moves. The others belong in an archive.
impl Saved for Finished {
    type Stored = StoredGame;
    const NEWEST: u32 = GAME_VERSION;

    fn store(&self) -> StoredGame {
        let (setup, moves) = self.line.clone().unwrap_or_default();
        StoredGame {
            assisted: self.assisted,
            practice: self.category == Category::Practice,
            at: Some(self.at),
            friend: self.friend.as_ref().map(|friend| friend.name.clone()),
            table: self.friend.as_ref().map(|friend| friend.table.clone()),
            replaces: self.replaces.clone(),
            names: self.names.as_str().into(),
            ending: Some(self.ending.name().into()),
            ..StoredGame::new(&self.id, self.opponent, &setup, moves)
        }
    }

    fn restore(stored: StoredGame) -> Result<Finished, Fault> {
        let finished = Finished::new(
            checked_id(&stored.id)?,
            checked_time(stored.at)?,
            field("opponent", &stored.opponent)?,
            &stored.replay()?,
            field("ending", stored.ending.as_deref().unwrap_or_default())?,
        );
        let mut finished = finished.ok_or(Fault::Field("moves"))?;
        finished.replaces = stored.replaces;
        finished.names = names_of(&stored.names, finished.opponent)?;
        finished.friend =
            (stored.friend.zip(stored.table)).map(|(name, table)| Friend { name, table });
        Ok(finished.helped(stored.assisted, stored.practice))
    }
}
