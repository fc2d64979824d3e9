//! The saved data that screens share. Every change goes through here, and is stored at once.

use std::cell::{Cell, RefCell};

use dioxus::prelude::*;
use rules::Variant;

use super::{
    language,
    notices::{self, Topic},
};
use crate::{
    browser::{storage, system},
    play::{Finished, LocalGame, Mode},
    save::{self, Kind, Progress, Saves, Settings, Trouble},
    words,
};

pub static SETTINGS: GlobalSignal<Settings> = Signal::global(Settings::default);
pub static PROGRESS: GlobalSignal<Progress> = Signal::global(Progress::default);
/// One game for each mode.
static RUNNING: GlobalSignal<[LocalGame; 2]> = Signal::global(|| {
    Mode::ALL.map(|mode| LocalGame::first(String::new(), mode, Variant::default()))
});
/// The game that was last opened away from Play, until the player plays on there. It is not stored.
pub static LOOKED_AT: GlobalSignal<Option<Variant>> = Signal::global(|| None);
/// Oldest first. It can be long, so it is read only once [`load_history`] asks.
pub static HISTORY: GlobalSignal<Option<Vec<Finished>>> = Signal::global(|| None);
/// Written whenever the stored seats have changed behind the back of online play.
pub static SEATS_CHANGED: GlobalSignal<()> = Signal::global(|| ());
/// Written whenever the stored reviews or mistakes have changed behind the back of their screens.
pub static COACHING_CHANGED: GlobalSignal<()> = Signal::global(|| ());
/// Written whenever a stored tournament on wooden boards has changed.
pub static TOURNAMENTS_CHANGED: GlobalSignal<()> = Signal::global(|| ());
/// Written whenever the stored draft of homework has changed.
pub static HOMEWORK_CHANGED: GlobalSignal<()> = Signal::global(|| ());
/// How often the record has been erased, here or in another tab. Work begun before is not stored after.
pub static ERASURES: GlobalSignal<u32> = Signal::global(|| 0);

thread_local! {
    static SAVES: RefCell<Saves> = RefCell::new(Saves::making_no_room(storage::open()));
    static ASKED_TO_PERSIST: Cell<bool> = const { Cell::new(false) };
}

/// Uses the saves, then tells the player of any trouble with them.
pub fn with_saves<R>(action: impl FnOnce(&mut Saves) -> R) -> R {
    let result = SAVES.with_borrow_mut(action);
    tell_troubles();
    result
}

fn tell_troubles() {
    let (troubles, is_reliable) =
        SAVES.with_borrow_mut(|saves| (saves.new_troubles(), saves.is_reliable()));
    for trouble in troubles {
        let topic = match trouble {
            Trouble::CannotSave => Topic::CannotSave,
            Trouble::Damaged => Topic::Damaged,
            Trouble::Newer => Topic::Newer,
            Trouble::NearlyFull | Trouble::Parting => Topic::Full,
        };
        notices::show(topic, move |lang| {
            words::data::trouble(lang, trouble).into()
        });
    }
    if is_reliable {
        notices::withdraw(Topic::CannotSave);
    }
}

/// Reads what is saved, at the start and after it has changed wholesale.
pub fn load() {
    *SETTINGS.write() = with_saves(Saves::settings);
    *PROGRESS.write() = with_saves(Saves::progress);
    *HISTORY.write() = None;
    *SEATS_CHANGED.write() = ();
    *COACHING_CHANGED.write() = ();
    *TOURNAMENTS_CHANGED.write() = ();
    *HOMEWORK_CHANGED.write() = ();
    *RUNNING.write() = Mode::ALL.map(|mode| {
        let saved = with_saves(|saves| saves.running(mode));
        saved.unwrap_or_else(|| first_game(mode))
    });
}

fn first_game(mode: Mode) -> LocalGame {
    LocalGame::first(system::random_id(), mode, language::peek().first_game())
}

/// Takes in what another tab has stored under a key.
pub fn follow_other_tab(key: Option<String>) {
    with_saves(|saves| saves.yield_key(key.as_deref()));
    let Some(key) = key else {
        *ERASURES.write() += 1;
        return load();
    };
    let Some(kind) = Kind::of(&key) else { return };
    // Nothing but an erasure removes these.
    if matches!(kind, Kind::Settings | Kind::Progress | Kind::Mistakes)
        && !with_saves(|saves| saves.has(&key))
    {
        *ERASURES.write() += 1;
    }
    match kind {
        Kind::Settings => {
            let mode = SETTINGS.peek().mode;
            *SETTINGS.write() = Settings {
                mode,
                ..with_saves(Saves::settings)
            };
        }
        Kind::Progress => *PROGRESS.write() = with_saves(Saves::progress),
        Kind::Finished | Kind::Archive | Kind::Waiting => *HISTORY.write() = None,
        Kind::Seat | Kind::Club | Kind::Profile => *SEATS_CHANGED.write() = (),
        Kind::Review | Kind::Mistakes => *COACHING_CHANGED.write() = (),
        Kind::Tournament => *TOURNAMENTS_CHANGED.write() = (),
        Kind::Homework => *HOMEWORK_CHANGED.write() = (),
        Kind::Running => {
            if let Some(mode) = (Mode::ALL.into_iter()).find(|&mode| key == save::running_key(mode))
            {
                follow_running(mode, true);
            }
        }
        Kind::Browser | Kind::Offer | Kind::Damaged => {}
    }
}

/// Takes over a mode's stored game. `was_stored` says that an empty key has been emptied.
fn follow_running(mode: Mode, was_stored: bool) {
    let ours = RUNNING.peek()[mode as usize].clone();
    let theirs = with_saves(|saves| match saves.has(&save::running_key(mode)) {
        true => saves.running(mode),
        false => (was_stored || ours.revision > 0).then(|| first_game(mode)),
    });
    if let Some(theirs) = theirs.filter(|theirs| *theirs != ours && ours.yields_to(theirs)) {
        RUNNING.write()[mode as usize] = theirs;
    }
}

/// A mode's game as storage has it now. A tab that was frozen may have missed a change.
pub fn latest(mode: Mode) -> LocalGame {
    follow_running(mode, false);
    running(mode)
}

/// Changes the game on the Play tab, unless that turns out not to be the one that the player saw.
pub fn change_game(change: impl FnOnce(&mut LocalGame)) {
    let seen = current_game();
    let mut local = latest(seen.mode());
    if local == seen {
        change(&mut local);
        if local != seen {
            set_game(local);
        }
    }
}

pub fn change_settings(change: impl FnOnce(&mut Settings)) {
    change(&mut SETTINGS.write());
    with_saves(|saves| saves.save_settings(&SETTINGS.peek()));
}

pub fn add_progress(change: impl FnOnce(&mut Progress)) {
    let mut added = Progress::default();
    change(&mut added);
    PROGRESS.write().merge(&added);
    with_saves(|saves| saves.save_progress(&added));
    if !added.puzzles.is_empty() {
        ask_to_persist();
    }
}

/// Whoever has made a move is no longer offered the lesson.
pub fn note_first_move() {
    if !PROGRESS.peek().lesson_offered {
        add_progress(|progress| progress.lesson_offered = true);
    }
}

pub fn running(mode: Mode) -> LocalGame {
    RUNNING.read()[mode as usize].clone()
}

/// The game that the Play tab shows.
pub fn current_game() -> LocalGame {
    running(SETTINGS.read().mode)
}

/// Makes this the game on the Play tab, saves it, and records it if it is over.
pub fn set_game(local: LocalGame) {
    let mode = local.mode();
    if let Some(finished) = local.finished(system::now()) {
        record(finished);
    }
    with_saves(|saves| saves.save_running(&local));
    RUNNING.write()[mode as usize] = local;
    *LOOKED_AT.write() = None;
    if SETTINGS.peek().mode != mode {
        change_settings(|settings| settings.mode = mode);
    }
}

pub fn record(finished: Finished) {
    let kept = with_saves(|saves| {
        saves.save_finished(&finished);
        saves.finished(&finished.id)
    });
    ask_to_persist();
    if let (Some(history), Some(kept)) = (&mut *HISTORY.write(), kept) {
        history.retain(|game| game.id != kept.id);
        history.insert(history.partition_point(|game| game.at <= kept.at), kept);
    }
}

/// Fills [`HISTORY`]. An effect that calls this runs again when another tab changes the history.
pub fn load_history() {
    if HISTORY.read().is_none() {
        *HISTORY.write() = Some(with_saves(Saves::history));
    }
}

pub fn ask_to_persist() {
    if !ASKED_TO_PERSIST.replace(true) {
        storage::ask_to_persist();
    }
}
