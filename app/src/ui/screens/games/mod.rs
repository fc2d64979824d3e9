//! The Games tab: the record, games that wait, and the history.

mod trend;

use dioxus::prelude::*;

use protocol::Name;

use self::trend::trend;
use super::online::driver::ONLINE;
use crate::{
    browser::{self, history, language::format_day},
    lang::{Lang, arg},
    named::Named,
    play::{
        Category, Conclusion, Finished, LocalGame, Opponent, Record, Verdict, Who, ladder::levels,
        link::Query,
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
    rsx! {
        div { class: "page games",
            {install::update_offer()}
            h1 { {lang.games_title()} }
            if let Some(history) = history {
                {waiting(lang)}
                if history.is_empty() {
                    p { class: "lead", {lang.games_none()} }
                    {card("/", Icon::Stones, lang.lesson_play(), lang.games_none_detail())}
                } else {
                    {Category::all().filter_map(|category| record_table(lang, history, category))}
                    {trend(lang, history)}
                    h2 { {lang.games_history(history.len())} }
                    ul { class: "history",
                        {history.iter().rev().take(listed()).map(|game| entry(lang, game))}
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

fn record_table(lang: Lang, history: &[Finished], category: Category) -> Option<Element> {
    let variant = category.variant()?;
    let title = match words::other_game(lang, variant) {
        Some(game) => lang.variant_record(game),
        None if category == Category::HouseRules => lang.games_house_record().into(),
        None => lang.games_record().into(),
    };
    let opponents = levels(variant)
        .map(Opponent::Computer)
        .chain([Opponent::Online]);
    let records: Vec<_> = opponents
        .map(|opponent| (opponent, Record::of(history, opponent, category)))
        .filter(|(_, record)| *record != Record::default())
        .collect();
    let row = |&(opponent, record): &(Opponent, Record)| {
        let name = opponent
            .level()
            .map_or(lang.tab_online(), |level| words::level(lang, level).title);
        let Record {
            wins,
            assisted_wins,
            losses,
            draws,
            streak,
            best_streak,
        } = record;
        rsx! {
            tr {
                th { scope: "row",
                    {name}
                    small { {lang.games_streak(arg::Best(best_streak), arg::Now(streak))} }
                }
                for count in [wins, assisted_wins, losses, draws] {
                    td { "translate": "no", "{count}" }
                }
            }
        }
    };
    (!records.is_empty()).then(|| {
        rsx! {
            h2 { {title} }
            table { class: "record",
                thead {
                    tr {
                        for heading in [lang.column_opponent(), lang.column_won(), lang.column_assisted(), lang.column_lost(), lang.column_drawn()] {
                            th { scope: "col", {heading} }
                        }
                    }
                }
                tbody { {records.iter().map(row)} }
            }
            if records.iter().any(|(_, record)| record.assisted_wins > 0) {
                p { class: "fine", {lang.games_assisted_detail()} }
            }
        }
    })
}

fn entry(lang: Lang, game: &Finished) -> Element {
    let friend = game.friend.as_ref().map(|friend| Name::new(&friend.name));
    let mut players = Who::pair(Some(game.opponent));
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
    let variant =
        (game.line.as_ref().map(|(setup, _)| setup.variant())).or(game.category.variant());
    let variant = variant.and_then(|variant| words::other_game(lang, variant));
    let day = format_day(game.at, lang);
    let assisted = (game.assisted && (game.verdict == Verdict::Win || friend.is_some()))
        .then(|| lang.games_assisted());
    let details: Vec<&str> = [variant, Some(day.as_str()), category, ending, assisted]
        .into_iter()
        .flatten()
        .collect();
    let review = game.line.as_ref().map(|(setup, moves)| {
        Query::of_game(setup, moves, Some(game.opponent))
            .concluded(game.ending)
            .with_friend(friend.as_ref().map(Name::as_str))
    });
    // Whoever resigns or runs out of time may well have been ahead.
    let do_stones_decide = game.ending == Conclusion::Played || game.opponent != Opponent::Online;
    let colour = if game.opponent == Opponent::SameDevice {
        Verdict::Draw
    } else {
        game.verdict
    };
    rsx! {
        li {
            a { class: colour.name(), href: review.map(|query| query.review_path()),
                span {
                    strong { {if friend.is_some() { players[1].name(lang) } else { words::opponent(lang, game.opponent) }} }
                    small { {details.join(" · ")} }
                }
                span {
                    if do_stones_decide {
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
