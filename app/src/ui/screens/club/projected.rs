//! A club on a projector.

use std::rc::Rc;

use dioxus::prelude::*;
use protocol::{client::Table, club::OpenTable};
use tournament::Tournament;

use super::{
    badge::badge,
    invitation,
    projector::{Projection, projector},
    requests::roster,
};
use crate::{
    browser::page,
    lang::Lang,
    online::ClubView,
    play::Who,
    stage::{Control, Script, Stage},
    ui::widgets::board::diagram,
};

pub fn projected(lang: Lang, view: &ClubView, boards: &[(OpenTable, Rc<Table>)]) -> Element {
    let (mut roster, held) = (roster(view), view.club.tournament.as_ref());
    roster.me = None;
    let board = |(open, table): &(OpenTable, Rc<Table>)| {
        let stage = Stage::new(Script {
            control: Control::Nobody,
            ..Script::new(table.game.clone(), Who::pair(None))
        });
        let [south, north] = open.players;
        let label = format!(
            "{} – {}",
            roster.name(lang, south),
            roster.name(lang, north)
        );
        rsx! {
            figure { class: "live-board",
                {badge(lang, &roster, north)}
                div { {diagram(&stage, &label)} }
                {badge(lang, &roster, south)}
            }
        }
    };
    let origin = page::origin();
    let address = format!("{}/online", origin.rsplit('/').next().unwrap_or_default());
    let door = rsx! {
        {invitation::written(view.code)}
        {invitation::qr(lang, view.code)}
        p { class: "club-address", translate: "no", {address} }
    };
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
