//! Handing all of a player's tables to another device, by a link that works once.

use dioxus::prelude::*;
use protocol::{Token, sync::HANDOVER_PATH};

use super::{
    driver::{ONLINE, change_profile, report},
    qr::qr_code,
};
use crate::{
    browser::{network, system},
    lang::{Lang, Phrase},
    online::{Event, SeatView, handover},
    route::Page,
    ui::{
        dialog,
        language::lang,
        navigation, notices, sharing,
        widgets::{Icon, button},
    },
};

pub fn open() {
    dialog::open(Lang::handover_title, || rsx! { Offer {} });
}

#[component]
fn Offer() -> Element {
    let mut made = use_signal(|| None);
    use_hook(|| {
        spawn(async move {
            let secret = format!("{:032x}", u128::from_le_bytes(system::random_bytes()));
            let parcel = handover::pack(&ONLINE.peek());
            let left =
                network::request("PUT", &format!("{HANDOVER_PATH}{secret}"), Some(&parcel)).await;
            made.set(Some(
                left.map(|_| format!("{}?take={secret}", Page::Online.path())),
            ));
        })
    });
    let lang = lang();
    match made() {
        _ if !ONLINE.read().tables().any(SeatView::is_seated) => {
            rsx! { p { role: "status", {lang.handover_gone()} } }
        }
        None => rsx! { p { class: "waiting", role: "status", {lang.room_connecting()} } },
        Some(Err(_)) => rsx! { p { role: "alert", {lang.online_no_server()} } },
        Some(Ok(path)) => rsx! {
            p { {lang.handover_detail()} }
            figure { class: "handover", {qr_code(lang, &sharing::link(&path))} }
            {button(lang.share_copy()).icon(Icon::Copy).primary().on(move || sharing::copy(&path))}
        },
    }
}

/// It waits for a tap, since a chat app's own browser may be the first to open the link.
#[component]
pub fn Take(secret: String) -> Element {
    let mut problem = use_signal(|| {
        Token::try_from(secret.clone())
            .err()
            .map(|_| Lang::handover_spent as Phrase)
    });
    let mut is_busy = use_signal(|| false);
    let take = move || {
        let path = format!("{HANDOVER_PATH}{secret}");
        is_busy.set(true);
        spawn(async move {
            match network::request("POST", &path, None)
                .await
                .map(|parcel| handover::unpack(&parcel))
            {
                Ok(Some((person, seats))) => {
                    change_profile(|profile| profile.person = person);
                    report(Event::Receive(seats));
                    notices::flash(|lang| lang.handover_done().into());
                    navigation::redirect(Page::Online.path());
                }
                Ok(None) | Err(Some(404)) => problem.set(Some(Lang::handover_spent)),
                Err(_) => problem.set(Some(Lang::online_no_server)),
            }
            is_busy.set(false);
        });
    };
    let lang = lang();
    rsx! {
        section {
            h2 { {lang.handover_arrived()} }
            p { class: "fine", role: "status", {problem().map_or(lang.handover_take_detail(), |words| words(lang))} }
            {button(lang.handover_take()).primary().enabled(!is_busy()).on(take)}
        }
    }
}
