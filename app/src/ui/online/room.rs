//! One room: connecting, recording its results, and choosing what to show of it.

use dioxus::prelude::*;
use protocol::{
    ErrorCode, RoomCode,
    client::{self, Connection, Event, Notice, Phase, RoomClient, RoomView, Ticket},
};

use super::{
    driver::{Client, Driver, News, View},
    home::{self, CodeForm},
    invite::invite,
    search, seats,
    table::{self, RoomTable},
};
use crate::{
    browser::{self, system, update},
    lang::Lang,
    play::{Finished, link},
    ui::{
        hooks::in_scope,
        notices, route,
        state::{self, SETTINGS, lang},
        widgets::{Icon, button, card},
    },
};

/// Whether an online game waits for this player, for the page's title.
pub static MY_TURN: GlobalSignal<bool> = Signal::global(|| false);

#[component]
pub fn RoomPage(code: String) -> Element {
    let lang = lang();
    match RoomCode::find(&link::decode(&code)) {
        _ if !browser::is_live() => message(lang.page_online(), lang.room_connecting(), None),
        Ok(code) => rsx! { Room { code } },
        Err(_) => turned_away(lang, ErrorCode::UnknownCode, || {}),
    }
}

#[component]
fn Room(code: RoomCode) -> Element {
    let view = use_signal(|| RoomView {
        code,
        connection: Connection::Connecting,
        table: None,
    });
    let driver = use_hook(|| {
        let ticket = seats::find(code).map_or_else(
            || Ticket::join(code, seats::new_token()),
            |seat| seat.ticket,
        );
        let client = Client::Room(Box::new(RoomClient::new(ticket, seats::random())));
        CopyValue::new(Driver::start(
            client,
            Box::new(in_scope(move |news| hear(code, view, news))),
        ))
    });
    use_effect(search::cancel);
    use_drop(|| *MY_TURN.write() = false);
    let act = use_callback(move |action| driver.cloned().act(action));

    let (lang, now) = (lang(), view.read());
    let waiting_for = match now.connection {
        Connection::Stopped(reason) => {
            return turned_away(lang, reason, move || driver.cloned().handle(Event::Retry));
        }
        Connection::Connected => lang.invite_waiting(),
        Connection::Connecting | Connection::Reconnecting => lang.room_connecting(),
        Connection::Unreachable => home::unreachable(lang),
    };
    match &now.table {
        None => message(lang.page_online(), waiting_for, None),
        Some(table) if table.phase == Phase::Waiting => {
            invite(lang, code, &table.game.setup(), waiting_for)
        }
        Some(table) => {
            let key = format!("{}-{}", table.id, table.side.is_some());
            let game = rsx! { RoomTable { key: "{key}", table: table.clone(), connection: now.connection, act } };
            // A list, because Dioxus heeds keys only there.
            rsx! { {[game].into_iter()} }
        }
    }
}

fn hear(code: RoomCode, mut shown: Signal<RoomView>, news: News) {
    match news {
        News::Save(ticket) if ticket.code() == code => seats::keep(ticket),
        // Another room had the code, and the client has drawn a new one.
        News::Save(ticket) => {
            seats::forget(code);
            route::redirect(&ticket.code().join_path());
            seats::keep(ticket);
        }
        News::View(View::Room(view)) if *view != *shown.peek() => {
            follow(&view);
            shown.set(*view);
        }
        News::Notice(Notice::Finished(finished)) => record(code, &finished),
        News::Notice(Notice::MoveRefused) => notices::show(|lang| lang.room_move_refused().into()),
        News::Notice(Notice::Reaction(from, reaction)) => {
            let me = shown.peek().table.as_ref().and_then(|table| table.side);
            if me == Some(from) || SETTINGS.peek().reactions {
                let who = table::players(me)[from.index()];
                notices::flash(|lang| {
                    format!(
                        "{}: {}",
                        who.name(lang),
                        lang.room_reactions()[reaction as usize]
                    )
                });
            }
        }
        News::View(_) | News::Notice(Notice::Matched(_)) => {}
    }
}

/// Keeps what lies outside the room in step with it.
fn follow(view: &RoomView) {
    let stopped = matches!(view.connection, Connection::Stopped(_));
    *MY_TURN.write() = !stopped && view.table.as_ref().is_some_and(client::Table::can_move);
    if matches!(
        view.connection,
        Connection::Stopped(ErrorCode::UnknownCode | ErrorCode::SeatFreed)
    ) {
        return seats::forget(view.code);
    }
    let Some(table) = &view.table else { return };
    let open_days = match (table.side, table.phase) {
        (Some(_), Phase::Waiting) => 1,
        (Some(_), Phase::Playing) => 14,
        _ => 0,
    };
    seats::change(view.code, |seat| seat.open_days = open_days);
    if table.should_requeue {
        seats::forget(view.code);
        route::redirect("/online");
        search::start();
        notices::flash(|lang| lang.online_requeued().into());
    }
}

/// Adds a game to the history once, however often the room tells of it.
fn record(code: RoomCode, finished: &client::Finished) {
    let number = finished
        .id
        .rsplit('-')
        .next()
        .and_then(|number| number.parse().ok())
        .unwrap_or(u32::MAX);
    if seats::find(code).is_some_and(|seat| seat.recorded >= number) {
        return;
    }
    if let Some(entry) = Finished::online(finished, system::now()) {
        state::record(entry);
    }
    seats::change(code, |seat| seat.recorded = number);
}

fn turned_away(lang: Lang, reason: ErrorCode, retry: impl FnMut() + 'static) -> Element {
    let way_on = match reason {
        ErrorCode::UnknownCode | ErrorCode::SeatFreed => rsx! { CodeForm {} },
        ErrorCode::TooOld => button(lang.install_update()).primary().on(update::switch),
        ErrorCode::TakenOver => button(lang.room_play_here()).primary().on(retry),
        _ => button(lang.lesson_try_again()).primary().on(retry),
    };
    let more = rsx! {
        {way_on}
        {card("/online", Icon::Globe, lang.room_start_own(), lang.room_start_own_detail())}
    };
    message(lang.page_online(), home::refusal(lang, reason), Some(more))
}

fn message(title: &str, text: &str, more: Option<Element>) -> Element {
    let waiting = more.is_none();
    rsx! {
        div { class: "page online",
            h1 { {title} }
            p { class: if waiting { "waiting" }, role: "status", {text} }
            {more}
        }
    }
}
