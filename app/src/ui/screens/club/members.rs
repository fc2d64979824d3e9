//! A club's members, in the order of their points, and the two ways to a friendly game.

use dioxus::prelude::*;
use protocol::club::{Member, Request};
use tournament::points_text;

use super::{
    organising,
    requests::{act, asking, is_reachable},
};
use crate::{
    lang::Lang,
    online::{ClubAction, ClubView},
    ui::{
        services::navigation,
        widgets::{
            controls::{Icon, button, icon_button},
            face::portrait,
        },
    },
};

pub fn section(lang: Lang, view: &ClubView) -> Element {
    let (club, ranking) = (&view.club, view.club.ranking());
    let is_in_round = club.own_tables().iter().any(|table| table.place.is_some());
    rsx! {
        section { class: "members",
            h2 {
                {lang.club_members(ranking.len())}
                if is_reachable(view) {
                    small { {lang.club_here_count(club.presence.here.len())} }
                }
            }
            if ranking.len() > 1 {
                if !is_in_round {
                    {play_now(lang, view)}
                }
                p { class: "fine", {lang.club_members_detail()} }
            }
            ul { class: "tables", {ranking.into_iter().map(|(member, half_points)| row(lang, view, member, half_points))} }
        }
    }
}

fn play_now(lang: Lang, view: &ClubView) -> Element {
    let code = view.code;
    let seek = move |is_seeking| move || act(code, ClubAction::Seek(is_seeking));
    let start = button(lang.club_play_now())
        .icon(Icon::Play)
        .enabled(is_reachable(view));
    // For an organiser, and during a tournament, the next round is the next step.
    let is_next_step = view.club.running_tournament().is_none()
        && view.club.me().is_some_and(|me| !me.is_organiser);
    rsx! {
        if view.is_seeking {
            div { class: "banner",
                p { class: "waiting", role: "status", {lang.club_seeking()} }
                {button(lang.app_cancel()).on(seek(false))}
            }
        } else {
            {if is_next_step { start.primary() } else { start }.on(seek(true))}
        }
    }
}

fn row(lang: Lang, view: &ClubView, member: &Member, half_points: u32) -> Element {
    let (club, code, id) = (&view.club, view.code, member.id);
    let (is_live, is_me) = (is_reachable(view), club.own_id() == Some(id));
    let is_here = is_live && club.presence.here.contains(&id);
    let state = match () {
        _ if is_me => Some(lang.club_you()),
        _ if !is_here => None,
        _ if club.presence.seeking.contains(&id) => Some(lang.club_wants_a_game()),
        _ if club.tables.iter().any(|table| table.players.contains(&id)) => {
            Some(lang.club_playing())
        }
        _ => Some(lang.club_here()),
    };
    let details = [state, member.is_organiser.then(|| lang.club_organiser())];
    let details = Vec::from_iter(details.into_iter().flatten()).join(" · ");
    let shared = club
        .own_tables()
        .iter()
        .find(|table| table.opponent == id)
        .map(|table| table.code);
    let offer = asking(code, Request::Offer { to: id });
    let play = move |_| match shared {
        Some(table) => navigation::go(&table.join_path()),
        None => offer(),
    };
    let (name, points) = (member.person.name.as_str(), points_text(half_points));
    // A tournament's standings take the place of these for scripts.
    let is_standing = club.tournament.is_none();
    rsx! {
        li {
            key: "{id}",
            class: if is_here { "here" },
            "data-member": is_standing.then_some(id),
            "data-points": is_standing.then(|| points.clone()),
            button { r#type: "button", class: "member", disabled: is_me || !is_live, onclick: play,
                {portrait(member.person.face)}
                span {
                    strong { bdi { translate: "no", {name} } }
                    small { {details} }
                }
                b { "{points}" }
            }
            if is_live && club.me().is_some_and(|me| me.is_organiser) {
                {icon_button(Icon::Edit, &lang.club_change_named(name), move || organising::open_member(code, id))}
            }
        }
    }
}
