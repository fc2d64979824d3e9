//! Handing all of a player's tables to another device, by a link that works once.

use dioxus::prelude::*;
use protocol::{
    Person, Token, client::Ticket, decode, encode, handover::PATH as HANDOVER_PATH,
    sync::MAX_SEATS, table::Pace,
};
use serde::{Deserialize, Serialize};

use super::{
    driver::{ONLINE, change_profile, report},
    qr::qr_code,
};
use crate::{
    browser::{network, system},
    lang::{Lang, Phrase},
    online::{Event, OnlineView, SeatView},
    route::Page,
    save::Seat,
    ui::{
        dialog,
        language::lang,
        navigation::{self, ROUTE},
        notices, sharing,
        widgets::{Icon, button},
    },
};

/// At the head of the Online tab: what another device is handing over.
pub fn arrival() -> Option<Element> {
    let secret = ROUTE.read().query.get("take")?;
    Some(rsx! { Take { secret } })
}

/// At the foot of the Online tab.
pub fn controls(lang: Lang, is_ready: bool) -> Option<Element> {
    let has_tables = ONLINE.read().tables().any(SeatView::is_seated);
    has_tables.then(|| button(lang.handover_title()).enabled(is_ready).on(open))
}

/// Follows what was typed in the box for a code, if it is for moving. An installed app has no
/// address bar to paste a link into.
pub fn follow(typed: &str) -> bool {
    let secret = typed.split_once("?take=").map(|(_, secret)| secret.trim());
    secret
        .inspect(|secret| navigation::go(&format!("/online?take={secret}")))
        .is_some()
}

fn open() {
    dialog::open(Lang::handover_title, || rsx! { Offer {} });
}

#[component]
fn Offer() -> Element {
    let mut made = use_signal(|| None);
    use_hook(|| {
        spawn(async move {
            let secret = format!("{:032x}", u128::from_le_bytes(system::random_bytes()));
            let parcel = pack(&ONLINE.peek());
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
fn Take(secret: String) -> Element {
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
                .map(|parcel| unpack(&parcel))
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

#[derive(Serialize, Deserialize)]
struct Parcel {
    person: Person,
    seats: Vec<(Ticket, Option<Pace>)>,
}

fn pack(view: &OnlineView) -> String {
    let held = view
        .tables()
        .filter(|seat| seat.saved.closed.is_none())
        .take(MAX_SEATS);
    let seats = held
        .map(|seat| (seat.saved.ticket.clone(), seat.saved.pace))
        .collect();
    encode(&Parcel {
        person: view.profile.person.clone(),
        seats,
    })
}

fn unpack(text: &str) -> Option<(Person, Vec<Seat>)> {
    let Parcel { person, seats } = decode(text)?;
    let seat = |(ticket, pace)| {
        let mut seat = Seat::new(ticket, 0);
        seat.pace = pace;
        seat
    };
    Some((
        person,
        seats.into_iter().take(MAX_SEATS).map(seat).collect(),
    ))
}
