//! What a club shows to someone who is no member: its name, and a way in.

use dioxus::prelude::*;
use protocol::{Name, Person, client::Connection, club::Admission};

use super::{
    fields::{name_field, use_person},
    requests::act,
};
use crate::{
    lang::Lang,
    online::{ClubAction, ClubView, MOST_CLUBS},
    route::Page,
    ui::{
        screens::online::{driver::ONLINE, home::unreachable, identity::face_picker},
        services::{language::lang, navigation},
        widgets::controls::button,
    },
};

/// A page under the club's name, if that is known.
pub fn frame(lang: Lang, name: &str, body: Element) -> Element {
    rsx! {
        div { class: "page online",
            h1 { dir: "auto", {if name.is_empty() { lang.page_club() } else { name }} }
            {body}
        }
    }
}

#[component]
pub fn JoinForm(view: ClubView) -> Element {
    let ((typed, mut face), mut was_refused) = (use_person(view.is_lent), use_signal(|| false));
    let (lang, code, name) = (lang(), view.code, Name::new(&typed.read()));
    let is_nameless = name.as_str().is_empty();
    let field = name_field(
        lang,
        "name",
        lang.identity_name(),
        typed,
        name.as_str(),
        Name::MOST_CHARACTERS,
    );
    let join = move |event: FormEvent| {
        event.prevent_default();
        was_refused.set(is_nameless);
        if !is_nameless {
            act(
                code,
                ClubAction::Join(Person {
                    name: name.clone(),
                    face: Some(face()),
                }),
            );
        }
    };
    if !view.has_place && !ONLINE.read().has_room_for_club() {
        return frame(
            lang,
            view.name(),
            rsx! { p { role: "status", {lang.club_too_many(MOST_CLUBS)} } },
        );
    }
    frame(
        lang,
        view.name(),
        rsx! {
            p { {lang.club_join_detail()} }
            form { class: "identity club-form", onsubmit: join,
                {field}
                p { class: "fault", role: "alert", {(was_refused() && is_nameless).then(|| lang.clubs_name_needed())} }
                {face_picker(lang, Some(face()), move |chosen| face.set(chosen))}
                button { class: "button primary", disabled: view.has_place, {lang.club_join()} }
            }
            {outage(lang, &view)}
            p { class: "fine", {lang.club_returning()} }
            p { class: "fine", {lang.club_kept()} }
        },
    )
}

pub fn waiting(lang: Lang, view: &ClubView) -> Element {
    let code = view.code;
    frame(
        lang,
        view.name(),
        rsx! {
            p { class: "waiting", role: "status", {lang.club_waiting()} }
            p { class: "fine", {lang.club_waiting_detail()} }
            p { class: "fine", {lang.club_waiting_namesake()} }
            {outage(lang, view)}
            {button(lang.table_withdraw()).on(move || act(code, ClubAction::Leave))}
        },
    )
}

/// For a place that is no more.
pub fn ended(lang: Lang, view: &ClubView, why: Admission) -> Element {
    let code = view.code;
    let told = match why {
        Admission::Closed => lang.club_closed(),
        Admission::Moved => lang.club_moved(),
        Admission::Removed => lang.club_removed(),
        _ => lang.club_turned_away(),
    };
    frame(
        lang,
        view.name(),
        rsx! {
            p { role: "status", {told} }
            if why != Admission::Closed {
                {button(lang.club_ask_again()).on(move || act(code, ClubAction::Leave))}
            }
            {button(lang.club_forget()).on(move || leave(code))}
        },
    )
}

/// Gives up the player's place, and goes to the Online tab.
pub fn leave(code: protocol::ClubCode) {
    act(code, ClubAction::Leave);
    navigation::redirect(Page::Online.path());
}

fn outage(lang: Lang, view: &ClubView) -> Option<Element> {
    (view.connection == Connection::Unreachable)
        .then(|| rsx! { p { class: "callout", role: "status", {unreachable(lang)} } })
}
