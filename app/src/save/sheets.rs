//! Tournaments on wooden boards, each under a key of its own.

use serde::{Deserialize, Serialize};
use tournament::Tournament;

use super::{
    Saves,
    format::{Fault, LATEST_TIME, Saved},
    keys::TOURNAMENT,
};
use crate::order;
use crate::tournament::{
    names::tidy,
    sheet::{Entrant, MOST_LETTERS, MOST_NAMES, MOST_SHEETS, Sheet},
};

/// Far more than a device has, and few enough to compare each with each.
const MOST_IMPORTED: usize = 5 * MOST_SHEETS;
const LONGEST_ID: usize = 40;

#[derive(Serialize, Deserialize)]
pub struct StoredSheet {
    pub version: u32,
    id: String,
    created: u64,
    revision: u32,
    title: String,
    names: Vec<String>,
    /// Places in `names`.
    absent: Vec<u32>,
    rounds: Vec<String>,
    finished: bool,
}

impl Saved for Sheet {
    type Stored = StoredSheet;
    const NEWEST: u32 = 1;

    fn store(&self) -> StoredSheet {
        let numbered = (0..).zip(&self.entrants);
        StoredSheet {
            version: Sheet::NEWEST,
            id: self.id.clone(),
            created: self.created,
            revision: self.revision,
            title: self.title.clone(),
            names: self
                .entrants
                .iter()
                .map(|entrant| entrant.name.clone())
                .collect(),
            absent: numbered
                .filter_map(|(place, entrant)| (!entrant.is_present).then_some(place))
                .collect(),
            rounds: self.tournament.clone().into(),
            finished: self.is_finished,
        }
    }

    fn restore(stored: StoredSheet) -> Result<Sheet, Fault> {
        let check = |field, is_valid: bool| is_valid.then_some(()).ok_or(Fault::Field(field));
        let is_short = |text: &String| text.chars().count() <= MOST_LETTERS;
        let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'-';
        check(
            "id",
            (1..=LONGEST_ID).contains(&stored.id.len()) && stored.id.bytes().all(is_plain),
        )?;
        check("created", stored.created <= LATEST_TIME)?;
        check("title", is_short(&stored.title))?;
        check(
            "names",
            stored.names.len() <= MOST_NAMES && stored.names.iter().all(is_short),
        )?;
        let entrant = |(place, name): (u32, &String)| Entrant {
            name: tidy(name),
            is_present: !stored.absent.contains(&place),
        };
        let sheet = Sheet {
            entrants: (0..).zip(&stored.names).map(entrant).collect(),
            id: stored.id,
            created: stored.created,
            revision: stored.revision,
            title: tidy(&stored.title),
            tournament: Tournament::try_from(stored.rounds).map_err(|_| Fault::Field("rounds"))?,
            is_finished: stored.finished,
        };
        check("rounds", sheet.names_in_use() <= sheet.entrants.len())?;
        Ok(sheet)
    }
}

pub(super) fn sheet_key(id: &str) -> String {
    format!("{TOURNAMENT}{id}")
}

/// What the copies of one tournament have in common.
fn root(id: &str) -> &str {
    let root = id.split('-').next().unwrap_or(id);
    root.get(..LONGEST_ID / 2).unwrap_or(root)
}

impl Saves {
    /// The newest first.
    pub fn sheets(&mut self) -> Vec<Sheet> {
        let mut keys = self.keys_under(TOURNAMENT);
        order::sort(&mut keys);
        let mut sheets: Vec<Sheet> = Vec::new();
        for sheet in keys
            .iter()
            .filter_map(|key| self.sheet(&key[TOURNAMENT.len()..]))
        {
            sheets.insert(
                sheets.partition_point(|other| other.created >= sheet.created),
                sheet,
            );
        }
        sheets
    }

    pub fn sheet(&mut self, id: &str) -> Option<Sheet> {
        self.read(&sheet_key(id))
            .filter(|sheet: &Sheet| sheet.id == id)
    }

    pub fn add_sheet(&mut self, sheet: &Sheet) {
        self.write(&sheet_key(&sheet.id), sheet);
    }

    /// Stores `changed` in place of `seen`. Returns false, and stores nothing, if another tab has
    /// changed or deleted the tournament since it was seen.
    pub fn replace_sheet(&mut self, seen: &Sheet, mut changed: Sheet) -> bool {
        let is_current = self.sheet(&seen.id).as_ref() == Some(seen);
        if is_current {
            changed.revision = seen.revision.saturating_add(1);
            self.add_sheet(&changed);
        }
        is_current
    }

    pub fn delete_sheet(&mut self, id: &str) {
        self.remove(&sheet_key(id));
    }

    /// Those of another device's tournaments that are to be stored here. One that has gone further
    /// replaces ours, and one that has gone another way is kept beside ours under a new id.
    pub(super) fn arriving_sheets(&mut self, theirs: &[Sheet]) -> Result<Vec<Sheet>, Fault> {
        if theirs.len() > MOST_IMPORTED {
            return Err(Fault::Field("tournaments"));
        }
        let before = self.sheets();
        let mut all = before.clone();
        for sheet in theirs {
            let is_copy = |ours: &Sheet| root(&ours.id) == root(&sheet.id);
            let is_no_news = |ours: &Sheet| {
                is_copy(ours)
                    && ours.covers(sheet)
                    && (ours.revision >= sheet.revision || !sheet.covers(ours))
            };
            if all.iter().any(is_no_news) {
                continue;
            }
            let mut sheet = sheet.clone();
            if let Some(ours) = all
                .iter_mut()
                .find(|ours| is_copy(ours) && sheet.covers(ours))
            {
                sheet.id = ours.id.clone();
                *ours = sheet;
                continue;
            }
            let mut copies = 0;
            while all.iter().any(|ours| ours.id == sheet.id) {
                copies += 1;
                sheet.id = format!("{}-{copies}", root(&sheet.id));
            }
            all.push(sheet);
        }
        all.retain(|sheet| !before.contains(sheet));
        Ok(all)
    }
}
