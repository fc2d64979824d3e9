//! The Games tab: the record, games that wait, and the history.

mod record;
mod shelf;
mod trend;

use dioxus::prelude::*;

use protocol::Name;

use self::{record::record_table, shelf::shelf, trend::trend};
use super::online::driver::ONLINE;
use crate::{
    browser::{self, history, language::format_day},
    lang::Lang,
    named::Named,
    play::{
        Category, Conclusion, Finished, LocalGame, Opponent, Verdict, Who, link::Query,
        rivals::Rivals,
    },
    ui::{
        services::{
            hooks::use_listeners,
            language::lang,
            navigation,
            state::{self, HISTORY, with_saves},
        },
        widgets::{
            controls::{Icon, button, card},
            install,
        },
    },
    words,
};

/// How many games the list grows by, so that a long history costs nothing to open.
const PAGE: usize = 25;

#[component]
pub fn Games() -> Element {
    use_effect(state::load_history);
    let mut listed = use_signal(|| history::place().unwrap_or(PAGE));
    let mut is_restored = use_hook(|| CopyValue::new(false));
    use_listeners(history::follow_scroll);
    let more = move || {
        listed += 4 * PAGE;
        history::set_place(listed());
    };
    let (lang, loaded) = (lang(), HISTORY.read());
    if loaded.is_some() && !is_restored.replace(true) {
        dioxus::core::queue_effect(history::restore_scroll);
    }
    // The prerendered page is a first visit's.
    let history = loaded.as_deref().or((!browser::is_live()).then_some(&[]));
    let rivals = Rivals::of(history.unwrap_or_default());
    rsx! {
        div { class: "page games",
            {install::update_offer()}
            h1 { {lang.games_title()} }
            if let Some(history) = history {
                {waiting(lang)}
                if history.is_empty() {
                    p { class: "lead", {lang.games_none()} }
                    {card("/", Icon::Stones, lang.lesson_play(), lang.games_none_detail())}
                }
                if browser::is_live() {
                    {shelf(lang, history)}
                }
                super::ratings::RatingCharts {}
                if !history.is_empty() {
                    {Category::all().filter_map(|category| record_table(lang, &rivals, category))}
                    {trend(lang, history)}
                    h2 { {lang.games_history(history.len())} }
                    ul { class: "history",
                        {history.iter().rev().take(listed()).map(|game| entry(lang, &rivals, game))}
                    }
                    if history.len() > listed() {
                        {button(lang.games_more()).on(more)}
                    }
                }
                p { class: "fine", {lang.games_data_moved()} }
            }
        }
    }
}

/// Unfinished games that an import brought while another was on the board.
fn waiting(lang: Lang) -> Option<Element> {
    let games = browser::is_live().then(|| with_saves(|saves| saves.waiting()))?;
    let row = |local: &LocalGame| {
        let (name, moves, local) = (
            words::opponent(lang, local.opponent()),
            local.game.plies().len(),
            local.clone(),
        );
        let rules = words::house_rules(lang, &local.game.setup()).map(|rules| rules + " · ");
        let resume = move || {
            with_saves(|saves| saves.take_up(&local));
            state::load();
            state::change_settings(|settings| settings.mode = local.mode());
            navigation::go("/");
        };
        rsx! {
            div { class: "banner calm",
                p { strong { {name} } " · " {rules} {lang.games_moves(moves)} }
                {button(lang.games_continue()).on(resume)}
            }
        }
    };
    (!games.is_empty()).then(|| {
        rsx! {
            h2 { {lang.games_waiting()} }
            {games.iter().map(row)}
        }
    })
}

fn entry(lang: Lang, rivals: &Rivals, game: &Finished) -> Element {
    let friend = game.friend.as_ref().map(|friend| rivals.name(friend));
    let mut players = game.names.given_to(Who::pair(Some(game.opponent)));
    if let Some(name) = &friend {
        players[1] = Who::friend(name.in_text().as_deref());
    }
    let online = ONLINE.read();
    let table = (game.friend.as_ref())
        .and_then(|friend| online.seat(friend.table.parse().ok()?))
        .filter(|seat| seat.is_seated());
    let result = match game.verdict {
        Verdict::Win => players[0].wins(lang),
        Verdict::Loss if friend.is_some() => lang.games_lost().into(),
        Verdict::Loss => players[1].wins(lang),
        Verdict::Draw => lang.play_draw().into(),
    };
    let ending = match game.ending {
        Conclusion::Played => None,
        Conclusion::Resigned(_) if game.opponent.level().is_some() => {
            Some(lang.games_ended_early())
        }
        Conclusion::Resigned(_) if game.verdict == Verdict::Win => Some(lang.games_they_resigned()),
        Conclusion::Resigned(_) => Some(lang.games_resigned()),
        Conclusion::Left(_) => Some(lang.games_claimed()),
        Conclusion::OutOfTime(_) => Some(lang.games_on_time()),
    };
    let category = match game.category {
        Category::Game(_) => None,
        Category::HouseRules => Some(lang.games_house()),
        Category::Practice => Some(lang.games_practice()),
    };
    let variant = game
        .variant()
        .and_then(|variant| words::other_game(lang, variant));
    let day = format_day(game.at, lang);
    let assisted = (game.assisted && (game.verdict == Verdict::Win || friend.is_some()))
        .then(|| lang.games_assisted());
    let setup = game.line.as_ref().map(|(setup, _)| setup);
    let extent = setup.and_then(|setup| words::rounds::extent(lang, setup.rules.rounds()));
    // The record of another game has its house rules mixed in.
    let departures =
        (setup.filter(|_| category.is_none())).and_then(|setup| words::departures(lang, setup));
    let rules = category.or(departures.as_deref());
    let details: Vec<&str> = [variant, extent, Some(day.as_str()), rules, ending, assisted]
        .into_iter()
        .flatten()
        .collect();
    let review = game.line.as_ref().map(|(setup, moves)| {
        Query::of_game(setup, moves, Some(game.opponent))
            .concluded(game.ending)
            .with_friend(friend.as_ref().map(Name::as_str))
            .with_names(&game.names)
    });
    let title = match players.map(|player| player.name(lang)) {
        [_, north] if friend.is_some() => north,
        [south, north] if !game.names.is_empty() => format!("{south} – {north}"),
        _ => words::opponent(lang, game.opponent),
    };
    let colour = if game.opponent == Opponent::SameDevice {
        Verdict::Draw
    } else {
        game.verdict
    };
    rsx! {
        li {
            a { class: colour.name(), href: review.map(|query| query.review_path()),
                span {
                    strong { {title} }
                    small { {details.join(" · ")} }
                }
                span {
                    if game.do_stones_decide() {
                        strong { "translate": "no", "{game.score[0]}–{game.score[1]}" }
                        small { {result} }
                    } else {
                        strong { {result} }
                    }
                }
            }
            if let Some(seat) = table {
                {button(lang.table_title()).on({ let path = seat.code().join_path(); move || navigation::go(&path) })}
            }
        }
    }
}
