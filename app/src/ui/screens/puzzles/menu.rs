//! The list of a game's puzzles, or of those of one theme.

use dioxus::prelude::*;
use engine::puzzle::{Puzzle, Theme};
use rules::Variant;

use super::{
    mistakes::mistakes_card,
    player::{PASSED, experience},
};
use crate::{
    browser::system,
    coach::{
        rating::Ratings,
        serving::{Experience, Filter},
    },
    lang::{Lang, arg},
    play::{ladder::run_of_days, link::Query},
    ui::{
        screens::hiding::with_hidden,
        services::{
            chosen_game::{choose_game, link_to},
            language::lang,
            puzzle_files::{self, Library, Shelf},
            state::PROGRESS,
        },
        widgets::{
            controls::{Icon, button, card},
            game_picker::game_picker,
        },
    },
    words::{self, learn, training},
};

pub const DAILY: &str = "daily";

/// One game's puzzles, with what the player has done among them.
struct Menu<'a> {
    lang: Lang,
    variant: Variant,
    puzzles: &'a [Puzzle],
    experience: Experience,
    /// Until the library has come, the counts would be too low.
    is_counted: bool,
}

/// `shelf` is `None` while it is being fetched.
pub fn page(variant: Variant, shelf: Option<&Shelf>, query: &Query, today: u32) -> Element {
    let (lang, themes) = (lang(), engine::games::facts(variant).puzzle_themes);
    let theme = Filter::of(query)
        .theme
        .filter(|theme| themes.contains(theme));
    let menu = shelf
        .filter(|shelf| !shelf.puzzles.is_empty())
        .map(|shelf| Menu {
            lang,
            variant,
            puzzles: &shelf.puzzles,
            experience: experience(variant),
            is_counted: shelf.library != Library::Awaited,
        });
    let lacks_library = shelf.is_some_and(|shelf| shelf.library == Library::Unavailable);
    let fault = match (query.get("id"), query.get("theme")) {
        (Some(_), _) if !lacks_library => Some(lang.puzzle_unknown().into()),
        (None, Some(name)) if theme.is_none() => Some(lang.themes_unknown(words::excerpt(&name))),
        _ => None,
    };
    let again = button(lang.lesson_try_again()).on(puzzle_files::retry);
    rsx! {
        div { class: "page",
            if let Some(theme) = theme {
                h1 { {lang.puzzle_title()} " · " {learn::theme(lang, variant, theme).title} }
                p { class: "lead", {training::about_theme(lang, theme)} }
            } else {
                h1 { {lang.puzzle_title()} }
                {game_picker(variant, choose_game)}
                p { class: "lead", {(crate::games::course(variant).puzzle_intro)(lang)} }
            }
            if let Some(menu) = menu {
                if let Some(fault) = fault {
                    p { class: "callout", {fault} }
                }
                if lacks_library {
                    div { class: "banner calm", p { {lang.themes_no_library()} } {again} }
                }
                {menu.draw(theme, today)}
            } else if shelf.is_some() {
                p { role: "alert", {lang.puzzle_unavailable()} }
                {again}
            } else {
                p { class: "fine", {lang.app_loading()} }
            }
        }
    }
}

impl Menu<'_> {
    fn draw(&self, theme: Option<Theme>, today: u32) -> Element {
        let Menu { lang, variant, .. } = *self;
        let (filter, is_whole) = (Filter { theme, grade: None }, theme.is_none());
        let grade_card = |grade| {
            let filter = Filter {
                theme,
                grade: Some(grade),
            };
            self.card(filter, &self.next(filter)?, learn::grade(lang, grade))
        };
        let theme_card = |&theme: &Theme| {
            let filter = Filter {
                theme: Some(theme),
                grade: None,
            };
            self.card(
                filter,
                &link_to(&format!("/puzzles?theme={}", theme.name()), variant),
                learn::theme(lang, variant, theme).title,
            )
        };
        let rating = Ratings::of_puzzles(&PROGRESS.read().tries, variant);
        let rating = match rating.history().len() {
            0 => lang.rating_unrated().into(),
            _ => lang.rating_yours(training::rating(rating.at(system::now()))),
        };
        rsx! {
            div { class: "cards",
                if is_whole && variant.is_default() {
                    {daily_card(lang, today)}
                }
                {self.next(filter).map(|address| card(&address, Icon::Chart, lang.rating_for_you(), &rating))}
                if is_whole {
                    {mistakes_card(lang, today)}
                } else {
                    {card(&link_to("/puzzles", variant), Icon::List, lang.puzzle_all(), lang.themes_others())}
                }
            }
            if is_whole && self.is_counted {
                h2 { {lang.themes_title()} }
                div { class: "tiles", {engine::games::facts(variant).puzzle_themes.iter().filter_map(theme_card)} }
            }
            if self.is_counted {
                h2 { {lang.themes_grades()} }
                div { class: "tiles", {(1..=Puzzle::TOP_GRADE).filter_map(grade_card)} }
            } else {
                p { class: "fine", {lang.app_loading()} }
            }
            if is_whole && self.is_counted {
                h2 { {lang.themes_more()} }
                div { class: "tiles wide",
                    if variant.is_default() {
                        {card("/openings", Icon::Book, lang.page_openings(), lang.openings_detail())}
                    }
                    // A pupil may find the teacher's draft on a shared device.
                    {card(&with_hidden(&link_to("/homework", variant), true), Icon::Edit, lang.page_homework(), lang.homework_detail())}
                }
            }
        }
    }

    /// The address of the puzzle to open for a filter. Once all are solved, it is the first.
    fn next(&self, filter: Filter) -> Option<String> {
        let next = self.experience.next(self.puzzles, filter, &PASSED.read());
        let first = || self.puzzles.iter().find(|puzzle| filter.admits(puzzle));
        Some(filter.address(next.or_else(first)?))
    }

    fn card(&self, filter: Filter, address: &str, title: &str) -> Option<Element> {
        let admitted = || self.puzzles.iter().filter(|puzzle| filter.admits(puzzle));
        let solved = admitted()
            .filter(|puzzle| self.experience.has_solved(puzzle))
            .count();
        let total = Some(admitted().count()).filter(|&total| total > 0)?;
        let count = self
            .lang
            .puzzle_solved_count(arg::Solved(solved), arg::Total(total));
        let picture = if solved == total {
            Icon::Check
        } else {
            Icon::Puzzle
        };
        Some(card(address, picture, title, &count))
    }
}

fn daily_card(lang: Lang, today: u32) -> Element {
    let title = learn::daily(lang, false, run_of_days(&PROGRESS.read().days, today));
    let (picture, detail) = match PROGRESS.read().days.contains(&today) {
        true => (Icon::Check, lang.puzzle_daily_done()),
        false => (Icon::Calendar, lang.puzzle_daily_detail()),
    };
    card(&format!("/puzzles?id={DAILY}"), picture, &title, detail)
}
