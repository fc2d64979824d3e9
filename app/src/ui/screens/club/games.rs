//! A club's friendly games under way, and its latest finished ones.

use dioxus::prelude::*;
use protocol::club::{MemberId, PlayedGame};
use rules::{Outcome, Side};

use super::badge::badge;
use crate::{lang::Lang, online::ClubView, play::link::club_review_path, tournament::Roster};

pub fn section(lang: Lang, view: &ClubView, roster: &Roster) -> Option<Element> {
    let club = &view.club;
    let is_own = |players: [MemberId; 2]| club.own_id().is_some_and(|me| players.contains(&me));
    let open: Vec<_> = (club.tables.iter())
        .filter(|table| table.place.is_none() && !is_own(table.players))
        .map(|table| {
            row(
                lang,
                roster,
                table.players,
                "–",
                table.code.join_path(),
                lang.club_watch(),
            )
        })
        .collect();
    let finished = |played: &PlayedGame| {
        let score = match played
            .ending
            .outcome(&played.replay(club.about?.setup.0)?)?
        {
            Outcome::Win(Side::South) => "1–0",
            Outcome::Win(Side::North) => "0–1",
            Outcome::Draw => "½–½",
        };
        Some(row(
            lang,
            roster,
            played.players,
            score,
            club_review_path(club, played)?,
            lang.review_title(),
        ))
    };
    (!open.is_empty() || !club.games.is_empty()).then(|| {
        rsx! {
            section { class: "club-games",
                if !open.is_empty() {
                    h2 { {lang.club_under_way()} }
                    {open.into_iter()}
                }
                if !club.games.is_empty() {
                    details { class: "house-rules",
                        summary { span { {lang.club_latest_games()} } }
                        {club.games.iter().rev().filter_map(finished)}
                    }
                }
            }
        }
    })
}

fn row(
    lang: Lang,
    roster: &Roster,
    players: [MemberId; 2],
    score: &str,
    path: String,
    purpose: &str,
) -> Element {
    rsx! {
        a { class: "card", href: path,
            div { class: "versus", {badge(lang, roster, players[0])} b { {score} } {badge(lang, roster, players[1])} }
            small { {purpose} }
        }
    }
}
