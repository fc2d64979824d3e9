//! Taking in an export or a parcel: all of it or, on any error but [`ImportError::Interrupted`], none.

use protocol::{Person, Token};

use super::{
    Membership, PROGRESS_KEY, Progress, SETTINGS_KEY, Saves, Seat, Settings,
    archive::Archive,
    clubs::club_key,
    export::{Belongings, ImportError},
    format::{Saved, encode, is_newer},
    imported::Imported,
    keys::{ARCHIVE, HOMEWORK_KEY, MISTAKES_KEY, PROFILE_KEY, SEAT, finished_key, waiting_key},
    kinds::{Kind, Reach},
    merge::{Games, Merge},
    room::ARCHIVE_GAMES,
    running_key,
    sheets::sheet_key,
};
use crate::play::{Finished, LocalGame};

/// More games than this would fill half of storage with records of their own, so they come packed.
const MOST_LOOSE_GAMES: usize = 8_000;
/// How many of the latest games keep their moves and reviews when [`Share::Lean`] is taken.
pub const LEAN_GAMES: usize = 100;

/// How much to take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Share {
    All,
    /// What the player may ask for when all does not fit: older games come as results alone.
    Lean,
}

/// A record that is about to be written.
struct Write {
    key: String,
    text: String,
    /// [`Saved::NEWEST`] of its kind.
    newest: u32,
}

fn write<T: Saved>(key: impl Into<String>, value: &T) -> Write {
    Write {
        key: key.into(),
        text: encode(value),
        newest: T::NEWEST,
    }
}

impl Saves {
    /// Adds an export, in UTF-8, to what is stored.
    pub fn import(&mut self, file: &[u8]) -> Result<Imported, ImportError> {
        self.import_share(file, Share::All)
    }

    pub fn import_share(&mut self, file: &[u8], share: Share) -> Result<Imported, ImportError> {
        self.take(Belongings::read(file, Reach::Export)?, share)
    }

    /// Adds what [`Saves::pack`] made on another device. Each seat and club that comes gets a `fresh` token.
    pub fn receive(
        &mut self,
        parcel: &[u8],
        share: Share,
        mut fresh: impl FnMut() -> Token,
    ) -> Result<Imported, ImportError> {
        let mut theirs = Belongings::read(parcel, Reach::Move)?;
        // A seat that was only in memory would be lost to both devices when the page closes.
        if self.is_blocked {
            return Err(ImportError::NoRoom);
        }
        // A member has one token for a club and for all its tables.
        let (mut club_tokens, mut clubs_left) = (Vec::new(), 0);
        for club in std::mem::take(&mut theirs.clubs) {
            let ours = self.read(&club_key(club.id()));
            let handed = club.handed_over(ours.as_ref(), fresh());
            let is_anothers = |ours: &Membership| ours.ticket.token != club.ticket.token;
            clubs_left += usize::from(handed.is_none() && ours.as_ref().is_some_and(is_anothers));
            club_tokens.push((
                club.ticket.token,
                handed.as_ref().map(|club| club.ticket.token.clone()),
            ));
            theirs.clubs.extend(handed);
        }
        let hand_over = |seat: &Seat| {
            let ours: Option<Seat> = self.read(&seat_key(seat));
            let of_club = club_tokens
                .iter()
                .find(|(old, _)| old == seat.ticket.token());
            let token = of_club.map_or_else(|| Some(fresh()), |(_, new)| new.clone())?;
            seat.handed_over(ours.as_ref(), token)
        };
        theirs.seats = theirs.seats.iter().filter_map(hand_over).collect();
        Ok(Imported {
            clubs_left,
            ..self.take(theirs, share)?
        })
    }

    fn take(&mut self, mut theirs: Belongings, share: Share) -> Result<Imported, ImportError> {
        if share == Share::Lean {
            thin_out(&mut theirs);
        }
        let (running, waiting) = (self.on_the_boards(), self.waiting());
        let ours = Games {
            history: self.history(),
            running: running.clone(),
            waiting: waiting.clone(),
        };
        let merge = Merge::new(ours, theirs.history, theirs.running)?;
        let mut imported = merge.imported;
        let mut writes = Vec::new();
        for kind in Kind::reaching(Reach::Move) {
            match kind {
                // Their records depend on the room that there is.
                Kind::Finished | Kind::Archive => {}
                Kind::Waiting => writes.extend(
                    (merge.waiting.iter().filter(|&new| !waiting.contains(new)))
                        .map(|local| write(waiting_key(&local.id), local)),
                ),
                Kind::Running => writes.extend(
                    (merge.running.iter().filter(|&new| !running.contains(new)))
                        .map(|local| write(running_key(local.mode()), local)),
                ),
                Kind::Progress => writes.extend(self.add_progress(&theirs.progress, &mut imported)),
                Kind::Settings => {
                    let is_playing = running.iter().any(LocalGame::in_progress);
                    writes.extend(self.add_settings(theirs.settings, is_playing, &mut imported))
                }
                Kind::Profile => writes.extend(self.add_person(&theirs.person, &mut imported)),
                Kind::Tournament => {
                    let sheets = self.arriving_sheets(&theirs.sheets)?;
                    imported.tournaments = sheets.len();
                    writes.extend(
                        sheets
                            .iter()
                            .map(|sheet| write(sheet_key(&sheet.id), sheet)),
                    );
                }
                // Two lists are not mixed, and the one that is being made here stays.
                Kind::Homework => {
                    imported.homework =
                        !theirs.homework.tasks.is_empty() && self.homework_draft().tasks.is_empty();
                    writes
                        .extend((imported.homework).then(|| write(HOMEWORK_KEY, &theirs.homework)));
                }
                Kind::Mistakes => {
                    let before = self.mistakes();
                    let mut mistakes = before.clone();
                    mistakes.merge(&theirs.mistakes);
                    imported.mistakes = mistakes.0.len() - before.0.len();
                    imported.learning |= mistakes.0[..before.0.len()] != before.0;
                    writes.extend((mistakes != before).then(|| write(MISTAKES_KEY, &mistakes)));
                }
                Kind::Review => {
                    let reviews = self.missing_reviews(&theirs.reviews);
                    imported.reviews = reviews.len();
                    writes.extend(reviews.into_iter().map(|(key, review)| write(key, review)));
                }
                Kind::Seat => {
                    imported.tables = theirs.seats.len();
                    writes.extend(theirs.seats.iter().map(|seat| write(seat_key(seat), seat)));
                }
                Kind::Club => {
                    imported.clubs = theirs.clubs.len();
                    writes.extend(
                        theirs
                            .clubs
                            .iter()
                            .map(|club| write(club_key(club.id()), club)),
                    );
                }
                Kind::Browser | Kind::Offer | Kind::Damaged => {}
            }
        }
        let mut attempt = |is_packed| {
            let results = self.result_writes(&merge.arrived, is_packed);
            self.write_all(&results.iter().chain(&writes).collect::<Vec<_>>())
        };
        let is_packed = merge.arrived.len() > MOST_LOOSE_GAMES;
        match attempt(is_packed) {
            Err(ImportError::NoRoom) if !is_packed => attempt(true),
            outcome => outcome,
        }?;
        for old in &waiting {
            if merge.waiting.iter().all(|kept| kept.id != old.id) {
                self.remove(&waiting_key(&old.id));
            }
        }
        Ok(imported)
    }

    fn result_writes(&self, games: &[Finished], is_packed: bool) -> Vec<Write> {
        let (loose, packed): (Vec<_>, Vec<_>) =
            (games.iter().cloned()).partition(|game| game.line.is_some() && !is_packed);
        let archives = (packed.chunks(ARCHIVE_GAMES).zip(self.unused_keys(ARCHIVE)))
            .map(|(games, key)| write(key, &Archive(games.to_vec())));
        let records = loose.iter().map(|game| write(finished_key(&game.id), game));
        records.chain(archives).collect()
    }

    fn add_progress(&mut self, theirs: &Progress, imported: &mut Imported) -> Option<Write> {
        let before = self.progress();
        let mut progress = before.clone();
        progress.merge(theirs);
        imported.puzzles = progress.puzzles.len() - before.puzzles.len();
        let mut rest = progress.clone();
        (rest.puzzles, rest.lesson_offered) = (before.puzzles.clone(), before.lesson_offered);
        rest.name_asked = before.name_asked;
        imported.learning |= rest != before;
        (progress != before).then(|| write(PROGRESS_KEY, &progress))
    }

    /// Each setting that is still as it came takes the other device's choice.
    fn add_settings(
        &mut self,
        theirs: Settings,
        is_playing: bool,
        imported: &mut Imported,
    ) -> Option<Write> {
        fn chosen<T: PartialEq>(ours: T, theirs: T, usual: T) -> T {
            if ours == usual { theirs } else { ours }
        }
        let (ours, usual) = (self.settings(), Settings::default());
        let mut settings = Settings {
            lang: ours.lang.or(theirs.lang),
            speed: ours.speed.or(theirs.speed),
            sound: chosen(ours.sound, theirs.sound, usual.sound),
            vibration: chosen(ours.vibration, theirs.vibration, usual.vibration),
            previews: chosen(ours.previews, theirs.previews, usual.previews),
            reactions: chosen(ours.reactions, theirs.reactions, usual.reactions),
            prizes: [0, 1].map(|piece| ours.prizes[piece].or(theirs.prizes[piece])),
            ..ours
        };
        imported.settings = settings != ours;
        imported.other_lang = theirs.lang.filter(|&lang| Some(lang) != settings.lang);
        imported.other_speed = theirs.speed.filter(|&speed| Some(speed) != settings.speed);
        // The mode and the level only follow the last game.
        if !is_playing {
            settings.mode = chosen(ours.mode, theirs.mode, usual.mode);
            settings.level = chosen(ours.level, theirs.level, usual.level);
        }
        (settings != ours).then(|| write(SETTINGS_KEY, &settings))
    }

    fn add_person(&mut self, theirs: &Person, imported: &mut Imported) -> Option<Write> {
        let mut profile = self.profile();
        let (before, ours) = (profile.person.clone(), &mut profile.person);
        let is_named = |person: &Person| !person.name.as_str().is_empty();
        // Every player is dealt a face. It is theirs once it has gone with a name or to a table.
        if ours.face.is_none() || (!is_named(ours) && self.movable_seats().is_empty()) {
            ours.face = theirs.face.or(ours.face);
        }
        if !is_named(ours) {
            ours.name = theirs.name.clone();
        }
        imported.name = ours.name != before.name;
        imported.face = ours.face != before.face;
        imported.other_name =
            (is_named(theirs) && theirs.name != ours.name).then(|| theirs.name.clone());
        imported.other_face = theirs.face.filter(|&face| Some(face) != ours.face);
        (profile.person != before).then(|| write(PROFILE_KEY, &profile))
    }

    /// Nothing gives way for these, so that a failure can put every byte back.
    fn write_all(&mut self, writes: &[&Write]) -> Result<(), ImportError> {
        let before: Vec<_> = (writes.iter().map(|write| self.store.get(&write.key))).collect();
        let is_blocked = |(write, old): (&&Write, &Option<String>)| {
            (old.as_ref()).is_some_and(|text| is_newer(text, write.newest))
        };
        if writes.iter().zip(&before).any(is_blocked) {
            return Err(ImportError::Newer);
        }
        let fails = |write: &&Write| !self.store.set(&write.key, &write.text);
        let Some(failed) = writes.iter().position(fails) else {
            for write in writes {
                self.yield_key(Some(&write.key));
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
}

fn seat_key(seat: &Seat) -> String {
    format!("{SEAT}{}", seat.ticket.code())
}

fn thin_out(theirs: &mut Belongings) {
    let older = theirs.history.len().saturating_sub(LEAN_GAMES);
    let (old, latest) = theirs.history.split_at_mut(older);
    old.iter_mut().for_each(|game| game.line = None);
    (theirs.reviews).retain(|review| latest.iter().any(|game| review.is_of(game)));
}
