//! A club on a projector.

use std::rc::Rc;

use dioxus::prelude::*;
use protocol::{client::Table, club::OpenTable};
use rules::{Game, Hole, Side};
use tournament::Tournament;

use super::{
    badge::badge,
    invitation,
    projector::{Projection, projector},
    requests::roster,
};
use crate::{browser::page, lang::Lang, online::ClubView, tournament::Roster};

pub fn projected(lang: Lang, view: &ClubView, boards: &[(OpenTable, Rc<Table>)]) -> Element {
    let held = view.club.tournament.as_ref();
    let standings = held.map_or(Vec::new(), |held| held.rounds.standings());
    // A teacher who only organises has no place in the standings.
    let is_listed = |id| {
        standings.iter().any(|row| row.player == id)
            || boards.iter().any(|(table, _)| table.players.contains(&id))
    };
    let mut roster = roster(lang, view, |member| {
        !member.sits_out || is_listed(member.id)
    });
    roster.me = None;
    let origin = page::origin();
    let address = format!("{}/online", origin.rsplit('/').next().unwrap_or_default());
    let door = rsx! {
        {invitation::written(view.code)}
        {invitation::qr(lang, view.code)}
        p { class: "club-address", translate: "no", {address} }
    };
    let board =
        |(open, table): &(OpenTable, Rc<Table>)| live_board(lang, &roster, open, &table.game);
    projector(
        lang,
        Projection {
            title: view.name(),
            tournament: held.map_or(&Tournament::default(), |held| &held.rounds),
            roster: &roster,
            is_finished: held.is_some_and(|held| held.finished_at.is_some()),
            door: Some(door),
            boards: boards.iter().map(board).collect(),
            back: &view.code.path(),
        },
    )
}

/// It has counts and no stones, which could not be made out from the back of a room.
fn live_board(lang: Lang, roster: &Roster, table: &OpenTable, game: &Game) -> Element {
    let player = |side: Side| {
        rsx! {
            p { class: if game.turn() == Some(side) { "to-move" },
                {badge(lang, roster, table.players[side.index()])}
                b { "{game.store(side)}" }
            }
        }
    };
    let row = |side: Side| {
        let position = game.seen_by(side);
        let pits = position.shape().pits().zip(position.near());
        rsx! {
            div {
                for (pit, count) in pits {
                    span { if position.is_closed(Hole::Near(pit)) { "×" } else { "{count}" } }
                }
            }
        }
    };
    rsx! {
        figure { class: "live-board",
            {player(Side::North)}
            div { class: "live-pits", aria_hidden: "true", {row(Side::North)} {row(Side::South)} }
            {player(Side::South)}
        }
    }
}
