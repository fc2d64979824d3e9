//! Gives [`Online`] its sockets, its timer and the time, and carries out its effects.

use std::cell::RefCell;

use dioxus::{core::spawn_forever, prelude::*};
use protocol::{
    Token,
    sync::{self, Profile},
};

use crate::{
    browser::{
        network::{self, Socket},
        system,
        timer::Timeout,
    },
    lang::Lang,
    online::{Channel, Effect, Event, News, Online, OnlineView},
    play::Who,
    stage::timing::Sound,
    ui::{
        services::{
            hooks::in_root_scope,
            navigation,
            notices::{self, Topic},
            state::{self, SETTINGS, with_saves},
        },
        widgets::{board::feedback, dialog},
    },
    words,
};

pub static ONLINE: GlobalSignal<OnlineView> = Signal::global(OnlineView::default);
/// Set when a room has found the push address dead, until that is seen to.
pub static IS_PUSH_GONE: GlobalSignal<bool> = Signal::global(|| false);

thread_local! {
    static STATE: RefCell<Online> = RefCell::new(Online::new(system::random_bytes));
    static SOCKETS: RefCell<Vec<(Channel, Socket)>> = RefCell::default();
    static TIMER: RefCell<Option<Timeout>> = RefCell::default();
}

pub fn report(event: Event) {
    let (effects, view) =
        STATE.with_borrow_mut(|online| (online.handle(event, system::now()), online.view()));
    if *ONLINE.peek() != view {
        *ONLINE.write() = view;
    }
    effects.into_iter().for_each(carry_out);
}

pub fn profile_requests() -> Vec<sync::Request> {
    STATE.with_borrow(Online::profile_requests)
}

pub fn search() {
    let fresh = Token::new(system::random_bytes());
    report(Event::Search(with_saves(|saves| {
        saves.browser_token(fresh)
    })));
}

pub fn change_profile(change: impl FnOnce(&mut Profile)) {
    let mut profile = ONLINE.peek().profile.clone();
    change(&mut profile);
    report(Event::Profile(profile));
}

/// Does something that disconnects, after asking if time runs in a game.
pub fn ask_to_leave(action: impl Fn() + 'static) {
    let game = ONLINE.peek().game_under_way();
    match game {
        Some(_) => dialog::confirm(
            Lang::online_leave_title,
            Lang::online_leave_text,
            Lang::online_leave,
            action,
        ),
        None => action(),
    }
}

fn disconnect(channel: Channel) {
    SOCKETS.with_borrow_mut(|sockets| sockets.retain(|(open, _)| *open != channel));
}

fn carry_out(effect: Effect) {
    match effect {
        // A socket that cannot even be made is never answered, and its client tries again.
        Effect::Connect(channel, path) => {
            let mut report = in_root_scope(report);
            let socket = Socket::open(&path, move |event| report(Event::Socket(channel, event)));
            disconnect(channel);
            SOCKETS.with_borrow_mut(|sockets| sockets.extend(socket.map(|open| (channel, open))));
        }
        Effect::Send(channel, text) => SOCKETS.with_borrow(|sockets| {
            if let Some((_, socket)) = sockets.iter().find(|(open, _)| *open == channel) {
                socket.send(&text);
            }
        }),
        Effect::Disconnect(channel) => disconnect(channel),
        Effect::WakeAt(time) => {
            let wait = time.saturating_sub(system::now()).min(i32::MAX as u64) as u32;
            let mut report = in_root_scope(report);
            TIMER.set(Some(Timeout::new(wait, move || report(Event::Tick))));
        }
        Effect::Save(seat) => with_saves(|saves| saves.save_seat(&seat)),
        Effect::Forget(code) => with_saves(|saves| saves.forget_seat(code)),
        Effect::SaveMembership(membership) => {
            with_saves(|saves| saves.save_membership(&membership))
        }
        Effect::ForgetMembership(id) => with_saves(|saves| saves.forget_membership(id)),
        Effect::SaveProfile(profile) => with_saves(|saves| saves.save_profile(&profile)),
        Effect::Sync(number, body) => {
            spawn_forever(async move {
                let answer = network::request("POST", sync::PATH, Some(&body)).await;
                report(Event::Synced(number, answer.ok()));
            });
        }
        Effect::Chime => feedback(Sound::Chime),
        Effect::Warn => feedback(Sound::Warning),
        Effect::RenewPush => *IS_PUSH_GONE.write() = true,
        Effect::Record(finished) => state::record(finished),
        Effect::Go(address) => {
            dialog::close();
            navigation::go(&address);
        }
        Effect::Redirect(address) => navigation::redirect(&address),
        Effect::SearchAgain => search(),
        Effect::Announce(News::Reaction(who, _))
            if who != Who::You && !SETTINGS.peek().reactions => {}
        Effect::Announce(
            news @ (News::MoveRefused(_)
            | News::Overtaken
            | News::SeatDeclined
            | News::ClubRefused(_)
            | News::FreeRound),
        ) => notices::show(Topic::Passing, move |lang| words::online::news(lang, news)),
        Effect::Announce(news) => notices::flash(|lang| words::online::news(lang, news)),
    }
}
