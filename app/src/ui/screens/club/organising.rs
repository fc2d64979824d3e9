//! What an organiser does about newcomers, members and the club itself.

use dioxus::prelude::*;
use protocol::{
    ClubCode, Name,
    club::{Knock, MemberId, Request},
};

use super::{
    fields::name_field,
    requests::{asking, is_reachable},
};
use crate::{
    lang::Lang,
    online::ClubView,
    ui::{
        screens::online::driver::ONLINE,
        services::language::lang,
        widgets::{
            controls::{Button, button, offer, switch},
            dialog,
            face::portrait,
        },
    },
};

/// Those who wait to be let in.
pub fn knocks(lang: Lang, view: &ClubView) -> Option<Element> {
    let knocks = view.club.knocks();
    knocks.first()?;
    let strangers: Vec<_> = (knocks.iter().filter(|knock| knock.namesake.is_none()))
        .map(|knock| {
            asking(
                view.code,
                Request::LetIn {
                    knock: knock.number,
                    place_of: None,
                },
            )
        })
        .collect();
    Some(rsx! {
        section { class: "knocks",
            h2 { {lang.clubs_knocks(knocks.len())} }
            {knocks.iter().map(|knock| newcomer(lang, view, knock))}
            if strangers.len() > 2 {
                {button(lang.club_let_all_in()).enabled(is_reachable(view)).on(move || strangers.iter().for_each(|let_in| let_in()))}
            }
        }
    })
}

fn newcomer(
    lang: Lang,
    view: &ClubView,
    Knock {
        number,
        person,
        namesake,
    }: &Knock,
) -> Element {
    let (code, knock, is_live) = (view.code, *number, is_reachable(view));
    let let_in = |place_of| asking(code, Request::LetIn { knock, place_of });
    let returning = namesake.filter(|&id| Some(id) != view.club.own_id());
    // A member who is here already is seldom the one at the door.
    let is_here = returning.is_some_and(|id| view.club.presence.here.contains(&id));
    let give = let_in(returning);
    let give_back = move || match is_here {
        true => dialog::confirm(
            Lang::club_take_place_title,
            Lang::club_take_place_text,
            Lang::club_give_back,
            give.clone(),
        ),
        false => give(),
    };
    let likelier = |choice: Button<'static>, is_likelier| {
        if is_likelier {
            choice.primary()
        } else {
            choice
        }
        .enabled(is_live)
    };
    rsx! {
        div { key: "{knock}", class: "knock", role: "group", aria_label: person.name.as_str(),
            p { class: "club-self",
                {portrait(person.face)}
                bdi { translate: "no", {person.name.as_str()} }
                if returning.is_none() && view.club.members.len() > 1 {
                    {offer(lang.club_is_a_member()).enabled(is_live).on(move || open_places(code, knock))}
                }
            }
            if returning.is_some() {
                p { class: "fine", {lang.club_namesake()} }
            }
            div { class: "buttons",
                if returning.is_some() {
                    {likelier(button(lang.club_give_back()), !is_here).on(give_back)}
                    {likelier(button(lang.club_let_in_as_new()), is_here).on(let_in(None))}
                } else {
                    {button(lang.club_let_in()).primary().enabled(is_live).on(let_in(None))}
                }
                {button(lang.table_decline()).enabled(is_live).on(asking(code, Request::TurnAway { knock }))}
            }
        }
    }
}

/// Asks whose place a newcomer is to have, for one who has typed another name than before.
fn open_places(code: ClubCode, knock: u32) {
    dialog::open(Lang::club_give_back, move || {
        let Some(club) = ONLINE.read().club(code).map(|view| view.club.clone()) else {
            return VNode::empty();
        };
        let others = club
            .members
            .iter()
            .filter(|member| Some(member.id) != club.own_id());
        let place = |member: &protocol::club::Member| {
            let give = asking(
                code,
                Request::LetIn {
                    knock,
                    place_of: Some(member.id),
                },
            );
            button(member.person.name.as_str()).on(move || {
                dialog::close();
                give();
            })
        };
        rsx! {
            p { {lang().club_whose_place()} }
            div { class: "buttons", {others.map(place)} }
        }
    });
}

pub fn open_member(code: ClubCode, id: MemberId) {
    dialog::open(Lang::club_member, move || rsx! { MemberForm { code, id } });
}

#[component]
fn MemberForm(code: ClubCode, id: MemberId) -> Element {
    let club = ONLINE
        .read()
        .club(code)
        .map(|view| view.club.clone())
        .unwrap_or_default();
    let typed = use_signal(|| club.name(id).as_str().to_owned());
    let (lang, name) = (lang(), Name::new(&typed.read()));
    let Some(member) = club.member(id) else {
        return rsx! { p { {lang.club_has_left()} } };
    };
    let lower = name.as_str().to_lowercase();
    let fault = match club
        .members
        .iter()
        .any(|other| other.id != id && other.person.name.as_str().to_lowercase() == lower)
    {
        true => Some(lang.clubs_name_taken()),
        false => lower.is_empty().then(|| lang.clubs_name_needed()),
    };
    let send_name = asking(
        code,
        Request::Rename {
            member: id,
            name: name.clone(),
        },
    );
    let rename = move |event: FormEvent| {
        event.prevent_default();
        dialog::close();
        send_name();
    };
    let appoint = asking(
        code,
        Request::Appoint {
            member: id,
            is_organiser: !member.is_organiser,
        },
    );
    let remove = asking(code, Request::Remove { member: id });
    rsx! {
        form { class: "identity club-form", onsubmit: rename,
            {name_field(lang, "member-name", lang.tournament_name(), typed, name.as_str(), Name::MOST_CHARACTERS)}
            p { class: "fault", role: "alert", {fault} }
            button { class: "button primary", disabled: fault.is_some() || name == member.person.name, {lang.club_rename()} }
        }
        if club.own_id() != Some(id) {
            {switch(lang.club_organiser(), lang.club_organiser_detail(), member.is_organiser, appoint)}
            div { class: "buttons dangerous",
                {button(lang.club_remove()).on(move || dialog::confirm(Lang::club_remove_title, Lang::club_remove_text, Lang::club_remove, remove.clone()))}
            }
        }
    }
}

pub fn open_settings(code: ClubCode) {
    dialog::open(Lang::club_manage, move || {
        let Some(about) = ONLINE.read().club(code).and_then(|view| view.club.about) else {
            return VNode::empty();
        };
        let (lang, from) = (lang(), about.code);
        let change_link = move || {
            let change = asking(code, Request::ChangeLink { from });
            dialog::confirm(
                Lang::club_change_link_title,
                Lang::club_change_link_text,
                Lang::club_change_link,
                change,
            )
        };
        let close = move || {
            dialog::confirm(
                Lang::club_close_title,
                Lang::club_close_text,
                Lang::club_close,
                asking(code, Request::Close {}),
            )
        };
        rsx! {
            {switch(lang.club_open(), lang.club_open_detail(), about.is_open, asking(code, Request::OpenDoor { is_open: !about.is_open }))}
            p { class: "fine", {lang.club_manage_members()} }
            {button(lang.club_change_link()).on(change_link)}
            div { class: "buttons dangerous", {button(lang.club_close()).on(close)} }
        }
    });
}
