//! The table of a tournament's standings.

use dioxus::prelude::*;
use tournament::Standing;

use super::badge::badge;
use crate::{
    browser::{files, system},
    lang::Lang,
    tournament::{Roster, csv},
    ui::widgets::controls::{Icon, button},
};

/// The table, the line that explains its order, and Save as CSV.
pub fn standings(lang: Lang, standings: &[Standing], roster: &Roster) -> Element {
    let (rows, names) = (standings.to_vec(), roster.clone());
    let save = move || {
        let name = format!("mancala-standings-{}.csv", system::iso_today());
        _ = files::download_csv(&name, &csv::write(lang, &rows, &names));
    };
    rsx! {
        section { class: "standings",
            h2 { {lang.tournament_standings()} }
            table {
                thead {
                    tr {
                        th { scope: "col", span { class: "unseen", {lang.tournament_rank()} } }
                        th { scope: "col", {lang.tournament_name()} }
                        th { scope: "col", {lang.tournament_points()} }
                        th { scope: "col", {lang.tournament_tie_break()} }
                    }
                }
                tbody { {standings.iter().map(|standing| row(lang, standing, roster, true))} }
            }
            p { class: "fine", {lang.tournament_scoring()} }
            p { class: "fine", {lang.tournament_tie_break_detail()} }
            {button(lang.tournament_save_csv()).icon(Icon::Export).on(save)}
        }
    }
}

pub(super) fn row(lang: Lang, standing: &Standing, roster: &Roster, is_shown: bool) -> Element {
    let (player, points) = (standing.player, standing.points());
    // Before anyone scores, a column of firsts would say nothing.
    let is_ranked = standing.rank > 1 || standing.half_points > 0;
    rsx! {
        tr {
            "data-member": "{player}",
            "data-points": "{points}",
            class: if !is_shown { "overleaf" },
            aria_current: (roster.me == Some(player)).then_some("true"),
            td { {is_ranked.then(|| standing.rank.to_string())} }
            th { scope: "row", {badge(lang, roster, player)} }
            td { "{points}" }
            td { {standing.tie_break_points()} }
        }
    }
}
