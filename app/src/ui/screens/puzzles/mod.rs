//! Finding the puzzle, or the list of puzzles, that the address asks for.

mod menu;
mod mistakes;
mod player;
mod solving;

use dioxus::prelude::*;
use rules::Variant;

use self::{
    menu::DAILY,
    mistakes::MyMistakes,
    player::{PASSED, experience},
    solving::PuzzleBoard,
};
use crate::{
    coach::serving::Filter,
    play::ladder::daily_puzzle,
    ui::services::{
        chosen_game::{chosen_game, link_to},
        hooks::use_today,
        navigation::{self, ROUTE},
        puzzle_files::{SHELVES, Shelf, use_shelf},
        state::{PROGRESS, with_saves},
    },
};

/// The game whose puzzles the address asks for, and whether its library is needed. The daily puzzle is the
/// default game's. A number with no game is looked for in one game after another.
fn wanted_shelf() -> (Variant, bool) {
    let (query, shelves) = (ROUTE.read().query.clone(), SHELVES.read());
    let id = query.get("id").unwrap_or_default();
    if id == DAILY {
        return (Variant::default(), false);
    }
    let number = (id.parse().ok()).filter(|_| query.named_variant().is_none());
    let holder = number.and_then(|number: u32| {
        (Variant::ALL.into_iter()).find(|&game| Shelf::may_hold(&shelves[game as usize], number))
    });
    (holder.unwrap_or_else(chosen_game), id != mistakes::ID)
}

#[component]
pub fn Puzzles() -> Element {
    let wanted = use_memo(wanted_shelf);
    use_shelf(wanted);
    let ((variant, _), query, shelves) = (wanted(), ROUTE.read().query.clone(), SHELVES.read());
    let (id, shelf) = (query.get("id"), &shelves[variant as usize]);
    // The day's puzzle stays until it is left, whatever midnight or another tab brings.
    let (today, mut daily) = (use_today(), use_hook(|| CopyValue::new(None)));
    if let Some(shelf) = shelf
        && id.as_deref() == Some(DAILY)
        && daily.read().is_none()
    {
        let (history, is_done) = (
            with_saves(|saves| saves.history()),
            PROGRESS.peek().days.contains(&today),
        );
        let found = daily_puzzle(&shelf.puzzles[..shelf.first], &history, today, |puzzle| {
            is_done && PROGRESS.peek().puzzles.contains(&puzzle.id.to_string())
        });
        daily.set(found.map(|puzzle| (today, puzzle)));
    }
    if id.as_deref() == Some(mistakes::ID) {
        return rsx! { MyMistakes {} };
    }
    let (day, daily) = daily.cloned().unzip();
    let number = id.as_ref().and_then(|id| id.parse().ok());
    let by_number = || shelf.as_ref()?.find(number?).cloned();
    if let Some(puzzle) = daily.or_else(by_number) {
        let (id, filter) = (puzzle.id, Filter::of(&query));
        let on_next = move |()| go_on(id, variant, filter);
        return rsx! { PuzzleBoard { puzzle, day, on_next } };
    }
    let is_awaited = number.is_some_and(|number| Shelf::may_hold(shelf, number));
    menu::page(
        variant,
        shelf.as_ref().filter(|_| !is_awaited),
        &query,
        today,
    )
}

/// Opens the next puzzle or, if the filter has no other left, the list.
fn go_on(current: u32, variant: Variant, filter: Filter) {
    PASSED.write().push(current);
    let shelves = SHELVES.read();
    let next = (shelves[variant as usize].as_ref())
        .and_then(|shelf| experience(variant).next(&shelf.puzzles, filter, &PASSED.read()))
        .filter(|next| next.id != current);
    navigation::go(&next.map_or(link_to("/puzzles", variant), |next| filter.address(next)));
}
