//! The Games tab: the record, the history, and the player's data.

mod data;

use dioxus::prelude::*;
use engine::Level;

use super::{
    install,
    language::lang,
    state::{self, HISTORY},
    widgets::{Icon, button, card},
};
use crate::{
    browser::{self, language::format_day},
    lang::{Lang, arg},
    named::Named,
    play::{Category, Conclusion, Finished, Opponent, Record, Verdict, Who, link::Query},
    words,
};

/// How many games the list grows by, so that a long history costs nothing to open.
const PAGE: usize = 25;

#[component]
pub fn Games() -> Element {
    use_effect(state::load_history);
    let mut listed = use_signal(|| PAGE);
    let (lang, loaded) = (lang(), HISTORY.read());
    // The prerendered page is a first visit's.
    let history = loaded.as_deref().or((!browser::is_live()).then_some(&[]));
    rsx! {
        div { class: "page games",
            {install::update_offer()}
            h1 { {lang.games_title()} }
            if let Some(history) = history {
                if history.is_empty() {
                    p { class: "lead", {lang.games_none()} }
                    {card("/", Icon::Stones, lang.lesson_play(), lang.games_none_detail())}
                } else {
                    {record_table(lang, history, Category::Standard, lang.games_record())}
                    {record_table(lang, history, Category::HouseRules, lang.games_house_record())}
                    h2 { {lang.games_history(history.len())} }
                    ul { class: "history",
                        {history.iter().rev().take(listed()).map(|game| entry(lang, game))}
                    }
                    if history.len() > listed() {
                        {button(lang.games_more()).on(move || listed += 4 * PAGE)}
                    }
                }
                {data::controls(lang, !history.is_empty())}
            }
        }
    }
}

fn record_table(
    lang: Lang,
    history: &[Finished],
    category: Category,
    title: &str,
) -> Option<Element> {
    let opponents = Level::ALL
        .map(Opponent::Computer)
        .into_iter()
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
                    td { "{count}" }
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
    let players = Who::pair(Some(game.opponent));
    let result = match game.verdict {
        Verdict::Win => players[0].wins(lang),
        Verdict::Loss => players[1].wins(lang),
        Verdict::Draw => lang.play_draw().into(),
    };
    let ending = match game.ending {
        Conclusion::Played => None,
        Conclusion::Resigned(_) => Some(lang.games_resigned()),
        Conclusion::Left(_) => Some(lang.games_abandoned()),
    };
    let category = match game.category {
        Category::Standard => None,
        Category::HouseRules => Some(lang.house_title()),
        Category::Practice => Some(lang.games_practice()),
    };
    let day = format_day(game.at, lang);
    let assisted = (game.assisted && game.verdict == Verdict::Win).then(|| lang.games_assisted());
    let details: Vec<&str> = [Some(day.as_str()), category, ending, assisted]
        .into_iter()
        .flatten()
        .collect();
    let review = game
        .line
        .as_ref()
        .map(|(setup, moves)| Query::of_game(setup, moves, Some(game.opponent)));
    let colour = if game.opponent == Opponent::SameDevice {
        Verdict::Draw
    } else {
        game.verdict
    };
    rsx! {
        li {
            a { class: colour.name(), href: review.map(|query| query.review_path()),
                span {
                    strong { {words::opponent(lang, game.opponent)} }
                    small { {details.join(" · ")} }
                }
                span {
                    strong { "{game.score[0]}–{game.score[1]}" }
                    small { {result} }
                }
            }
        }
    }
}
