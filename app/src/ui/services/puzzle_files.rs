//! The puzzles, which are fetched as they are needed.

use dioxus::{core::spawn_forever, prelude::*};
use engine::puzzle::{self, Puzzle};
use rules::Variant;

use super::hooks::in_root_scope;
use crate::{
    browser::{self, files, update},
    coach::serving::with_library,
};

/// By game: `None` until its first file has answered.
pub static SHELVES: GlobalSignal<[Option<Shelf>; Variant::ALL.len()]> =
    Signal::global(Default::default);

/// One game's puzzles.
pub struct Shelf {
    /// Empty if the first file could not be had.
    pub puzzles: Vec<Puzzle>,
    /// How many of them are from that file. The daily puzzle is one of those.
    pub first: usize,
    pub library: Library,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Library {
    Awaited,
    /// It is among the puzzles, or the game has none.
    Here,
    Unavailable,
}

impl Shelf {
    pub fn find(&self, id: u32) -> Option<&Puzzle> {
        self.puzzles.iter().find(|puzzle| puzzle.id == id)
    }

    /// Whether the puzzle is here, or may yet come.
    pub fn may_hold(shelf: &Option<Shelf>, id: u32) -> bool {
        (shelf.as_ref())
            .is_none_or(|shelf| shelf.library == Library::Awaited || shelf.find(id).is_some())
    }
}

/// Fills a game's shelf, and adds its library once `needs_library` says so.
pub fn use_shelf(wanted: Memo<(Variant, bool)>) {
    let missing = use_memo(move || {
        let (game, needs_library) = wanted();
        match &SHELVES.read()[game as usize] {
            None => Some((game, None)),
            Some(shelf) if needs_library && shelf.library == Library::Awaited => {
                Some((game, library_of(game)))
            }
            Some(_) => None,
        }
    });
    use_effect(move || {
        if let Some((game, library)) = missing().filter(|_| browser::is_live()) {
            spawn(fetch(game, library));
        }
    });
}

/// Forgets the shelves that lack anything, so that they are fetched again.
pub fn retry() {
    for shelf in SHELVES.write().iter_mut() {
        shelf.take_if(|shelf| shelf.puzzles.is_empty() || shelf.library == Library::Unavailable);
    }
}

fn library_of(game: Variant) -> Option<&'static str> {
    engine::games::facts(game).puzzle_library
}

async fn fetch(game: Variant, library: Option<&'static str>) {
    let path = format!(
        "data/{}",
        library.map_or(puzzle::file_name(game), Into::into)
    );
    let found = puzzle::parse(&files::fetch_asset(&path).await.unwrap_or_default());
    let mut shelves = SHELVES.write();
    match (&mut shelves[game as usize], library) {
        (Some(shelf), Some(_)) if found.is_empty() => shelf.library = Library::Unavailable,
        (Some(shelf), Some(_)) => {
            shelf.puzzles = with_library(std::mem::take(&mut shelf.puzzles), found);
            shelf.library = Library::Here;
            store_on_takeover(path);
        }
        (shelf @ None, None) => {
            *shelf = Some(Shelf {
                first: found.len(),
                puzzles: found,
                library: library_of(game).map_or(Library::Here, |_| Library::Awaited),
            });
        }
        _ => {}
    }
}

/// A first visit may fetch a file before there is a service worker to store it.
fn store_on_takeover(path: String) {
    let again = move |()| {
        let path = path.clone();
        spawn_forever(async move { drop(files::fetch_asset(&path).await) });
    };
    if let Some(listener) = update::on_takeover(in_root_scope(again)) {
        listener.forget();
    }
}
