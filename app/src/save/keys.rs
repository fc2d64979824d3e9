//! Every key in storage, each of which belongs to a [`Kind`](super::Kind). The build hands `boot.js` those that it reads.

use crate::{named::Named, play::Mode};

pub const PREFIX: &str = "mancala.";
pub const SETTINGS_KEY: &str = "mancala.settings";
pub const PROGRESS_KEY: &str = "mancala.progress";
pub const MISTAKES_KEY: &str = "mancala.mistakes";
pub const HOMEWORK_KEY: &str = "mancala.homework";
pub const BROWSER_KEY: &str = "mancala.browser";
pub const OFFER_KEY: &str = "mancala.offer";
pub const PROFILE_KEY: &str = "mancala.profile";

// The starts of the keys of which there are many.
pub const RUNNING: &str = "mancala.running.";
pub const FINISHED: &str = "mancala.finished.";
pub const ARCHIVE: &str = "mancala.archive";
pub const REVIEW: &str = "mancala.review.";
pub const TOURNAMENT: &str = "mancala.tournament.";
pub const WAITING: &str = "mancala.waiting.";
pub const SEAT: &str = "mancala.seat.";
pub const CLUB: &str = "mancala.club.";
pub const DAMAGED: &str = "mancala.damaged.";

// In sessionStorage, which is one tab's and outlives a reload.
pub const CLASS_LIST_KEY: &str = "mancala.class-list";
pub const PUPIL_KEY: &str = "mancala.pupil";
pub const ENGAGEMENTS_KEY: &str = "mancala.engagements";
pub const ARRIVING_KEY: &str = "mancala.arriving";
pub const ENDED_KEY: &str = "mancala.ended";

pub fn running_key(mode: Mode) -> String {
    format!("{RUNNING}{}", mode.name())
}

pub fn finished_key(id: &str) -> String {
    format!("{FINISHED}{id}")
}

pub fn waiting_key(id: &str) -> String {
    format!("{WAITING}{id}")
}

pub fn is_history_key(key: &str) -> bool {
    key.starts_with(FINISHED) || key.starts_with(ARCHIVE)
}
