//! The record of one game, as a table.

use dioxus::prelude::*;

use crate::{
    lang::{Lang, Phrase, arg},
    play::{
        Category, Record,
        rivals::{Rival, Rivals},
    },
    words,
};

type Column = (Phrase, fn(&Record) -> usize);

const COLUMNS: [Column; 4] = [
    (Lang::column_won, |record| record.wins),
    (Lang::column_assisted, |record| record.assisted_wins),
    (Lang::column_lost, |record| record.losses),
    (Lang::column_drawn, |record| record.draws),
];

/// A column that would hold only zeros is left out.
pub fn record_table(lang: Lang, rivals: &Rivals, category: Category) -> Option<Element> {
    let game = words::variant(lang, category.variant()?).title;
    let title = match category {
        Category::HouseRules => lang.games_house_record(game),
        _ => lang.variant_record(game),
    };
    let records = rivals.records(category);
    let is_used = |(_, count): &&Column| records.iter().any(|(_, record)| count(record) > 0);
    let columns = Vec::from_iter(COLUMNS.iter().filter(is_used));
    let row = |(rival, record): &(Rival, Record)| {
        rsx! {
            tr {
                th { scope: "row",
                    {words::today::rival(lang, rival)}
                    small { {lang.games_streak(arg::Best(record.best_streak), arg::Now(record.streak))} }
                }
                for (_, count) in &columns {
                    td { "translate": "no", "{count(record)}" }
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
                        th { scope: "col", {lang.column_opponent()} }
                        for (heading, _) in &columns {
                            th { scope: "col", {heading(lang)} }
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
