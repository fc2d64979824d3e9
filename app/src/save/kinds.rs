//! The one list of what is stored. Saving, export, import, moving and erasing all follow it.

use super::keys;

/// How far a record goes with its player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    /// It stays in this browser.
    Device,
    /// It moves to another device, but is too secret for a file that may be passed on.
    Move,
    /// It moves, and is in an export.
    Export,
}

macro_rules! kinds {
    ($($kind:ident: $stem:ident, $reach:ident;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Kind { $($kind),* }

        impl Kind {
            pub const ALL: &[Kind] = &[$(Kind::$kind),*];

            /// Its key, or the start of each of its keys.
            pub fn stem(self) -> &'static str {
                match self { $(Kind::$kind => keys::$stem),* }
            }

            pub fn reach(self) -> Reach {
                match self { $(Kind::$kind => Reach::$reach),* }
            }
        }
    };
}

// An import writes in this order. Results come before the games in progress, so that a page which
// dies halfway has ended no game without its result.
kinds! {
    Finished: FINISHED, Export;
    Archive: ARCHIVE, Export;
    Waiting: WAITING, Export;
    Running: RUNNING, Export;
    Progress: PROGRESS_KEY, Export;
    Settings: SETTINGS_KEY, Export;
    Profile: PROFILE_KEY, Export;
    Mistakes: MISTAKES_KEY, Export;
    Tournament: TOURNAMENT, Export;
    Homework: HOMEWORK_KEY, Export;
    Review: REVIEW, Export;
    Seat: SEAT, Move;
    Club: CLUB, Move;
    Browser: BROWSER_KEY, Device;
    Offer: OFFER_KEY, Device;
    Damaged: DAMAGED, Device;
}

impl Kind {
    pub fn of(key: &str) -> Option<Kind> {
        (Kind::ALL.iter().copied()).find(|kind| key.starts_with(kind.stem()))
    }

    /// The kinds that go at least this far.
    pub(super) fn reaching(reach: Reach) -> impl Iterator<Item = Kind> {
        (Kind::ALL.iter().copied()).filter(move |kind| kind.reach() >= reach)
    }

    /// Whether it is a finished game or comes from one, so that resetting the record removes it.
    pub(super) fn is_of_the_record(self) -> bool {
        match self {
            Kind::Finished | Kind::Archive | Kind::Review | Kind::Mistakes => true,
            Kind::Waiting
            | Kind::Tournament
            | Kind::Running
            | Kind::Progress
            | Kind::Settings
            | Kind::Profile
            | Kind::Seat
            | Kind::Club
            | Kind::Homework
            | Kind::Browser
            | Kind::Offer
            | Kind::Damaged => false,
        }
    }
}

/// Whether a game that is being played hangs on this key. Such a record gets room before any other.
pub(super) fn is_vital(key: &str) -> bool {
    matches!(Kind::of(key), Some(Kind::Seat | Kind::Club | Kind::Running))
}
