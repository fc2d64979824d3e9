//! Being told: notifications where the browser has them, and a nudge by hand where it has not.

use dioxus::{core::spawn_forever, prelude::*};
use protocol::{RoomCode, Token, sync::Subscription};

use super::driver::{self, IS_PUSH_GONE, ONLINE, change_profile, report};
use crate::{
    browser::{
        network, page,
        push::{self, Failure, Posted, tray},
        system,
        timer::sleep,
    },
    lang::{Lang, Phrase},
    online::{Event, Screen},
    ui::{
        services::{
            hooks::{in_scope, use_listeners, use_visible},
            language::{self, lang},
            navigation,
            notices::{self, Topic},
            sharing,
            state::{SEATS_CHANGED, with_saves},
        },
        widgets::{
            controls::{Icon, button, icon_button, switch},
            dialog,
        },
    },
};

/// Whether pushes have ended without the player's doing, and the player has yet to answer that.
static HAVE_STOPPED: GlobalSignal<bool> = Signal::global(|| false);
/// On a first visit this lasts until the whole app is stored, since a push needs the service worker.
static IS_TURNING_ON: GlobalSignal<bool> = Signal::global(|| false);

/// Follows pushes that come while the app is open, and keeps the badge, the tray and the address true.
pub fn use_notifications() {
    use_listeners(|| {
        push::on_posted(in_scope(|posted| match posted {
            Posted::Tapped(path) => navigation::go(&path),
            Posted::Pushed(code) => {
                report(Event::Nudged(code));
                if ONLINE.peek().screen == Screen::Room(Some(code)) && page::is_visible() {
                    tray::close_notifications(vec![code]);
                }
            }
        }))
    });
    use_tray();
    use_subscription();
}

/// A notification goes when its table no longer waits, or is on screen.
fn use_tray() {
    let is_visible = use_visible();
    let waiting = use_memo(|| ONLINE.read().waiting().collect::<Vec<_>>());
    let shown = use_memo(move || match ONLINE.read().screen {
        Screen::Room(code) if is_visible() => code,
        _ => None,
    });
    let mut waited = use_hook(|| CopyValue::new(Vec::new()));
    use_effect(move || {
        let mut settled = waited.replace(waiting());
        settled.retain(|code| !waiting.read().contains(code));
        settled.extend(shown());
        tray::close_notifications(settled);
        tray::set_badge(waiting.read().len());
    });
    let note = use_memo(move || is_on().then(|| (waiting(), driver::profile_requests())));
    use_effect(move || tray::leave_note(note()));
}

/// Checks the browser's address whenever the page starts or returns, and replaces one that has died.
fn use_subscription() {
    let mut returns = use_signal(|| 0u32);
    use_listeners(|| network::on_change(in_scope(move |()| returns += 1)));
    use_effect(|| {
        SEATS_CHANGED.read();
        *HAVE_STOPPED.write() = with_saves(|saves| saves.have_pushes_stopped());
    });
    let (is_on, mut is_checking) = (use_memo(is_on), use_hook(|| CopyValue::new(false)));
    use_effect(move || {
        let (language, is_gone, _) = (lang().code(), IS_PUSH_GONE(), returns());
        let Some(known) = ONLINE.peek().profile.push.clone().filter(|_| is_on()) else {
            return;
        };
        change_profile(|profile| {
            profile.push = Some(Subscription {
                language: language.into(),
                ..known.clone()
            })
        });
        if !is_checking.replace(true) {
            spawn(async move {
                let found = push::renew(is_gone.then_some(&known.endpoint)).await;
                is_checking.set(false);
                match found {
                    // It is tried again when the network is back.
                    Err(Failure::Unreachable) => return,
                    Ok(address) => change_profile(|profile| {
                        profile.push = profile.push.take().map(|before| Subscription {
                            language: before.language,
                            ..address
                        });
                    }),
                    Err(_) => {
                        change_profile(|profile| profile.push = None);
                        set_stopped(true);
                    }
                }
                // This also has a death seen to that was found meanwhile.
                if *IS_PUSH_GONE.peek() {
                    *IS_PUSH_GONE.write() = !is_gone;
                }
            });
        }
    });
}

fn set_stopped(have_stopped: bool) {
    if *HAVE_STOPPED.peek() != have_stopped {
        *HAVE_STOPPED.write() = have_stopped;
        with_saves(|saves| {
            saves.set_pushes_stopped(have_stopped, Token::new(system::random_bytes()))
        });
    }
}

pub fn stopped_banner(lang: Lang) -> Option<Element> {
    (HAVE_STOPPED() && !IS_TURNING_ON()).then(|| {
        rsx! {
            div { class: "banner",
                p { {lang.notify_stopped()} }
                if push::is_supported() {
                    {button(lang.notify_me()).on(turn_on)}
                }
                {icon_button(Icon::Close, lang.app_close(), || set_stopped(false))}
            }
        }
    })
}

pub fn is_on() -> bool {
    ONLINE.read().profile.push.is_some()
}

pub fn is_on_offer() -> bool {
    push::is_supported() && !is_on()
}

/// The words on a button for [`turn_on`].
pub fn offer_words(lang: Lang) -> &'static str {
    match IS_TURNING_ON() {
        true => lang.notify_turning_on(),
        false => lang.notify_me(),
    }
}

pub fn turn_on() {
    let (subscribing, had_stopped) = (push::subscribe(), *HAVE_STOPPED.peek());
    if set_turning_on(true) {
        return;
    }
    notices::withdraw(Topic::Passing);
    // A player who leaves before this is done is asked again at their next visit.
    set_stopped(true);
    spawn_forever(async move {
        // A refusal can come at once, and the switch must be drawn as on before it can go off.
        sleep(0).await;
        let subscribed = subscribing.await;
        if !set_turning_on(false) {
            return;
        }
        set_stopped(had_stopped && subscribed.is_err());
        let words: Phrase = match subscribed {
            Ok(address) => {
                let language = language::peek().code().into();
                change_profile(|profile| {
                    profile.push = Some(Subscription {
                        language,
                        ..address
                    })
                });
                return notices::flash(|lang| lang.notify_on().into());
            }
            Err(Failure::Blocked) => Lang::notify_refused,
            Err(Failure::Unanswered) => Lang::notify_unanswered,
            Err(Failure::Unreachable | Failure::NoAddress) => Lang::notify_failed,
        };
        dialog::close();
        notices::show(Topic::Passing, move |lang| words(lang).into());
        dioxus::core::queue_effect(|| page::reveal(".banner"));
    });
}

/// Returns what it was before.
fn set_turning_on(is_turning_on: bool) -> bool {
    std::mem::replace(&mut IS_TURNING_ON.write(), is_turning_on)
}

pub fn turn_off() {
    if set_turning_on(false) {
        set_stopped(false);
    }
    if is_on() {
        change_profile(|profile| profile.push = None);
        spawn_forever(async { _ = push::unsubscribe().await });
    }
}

pub fn setting(lang: Lang) -> Element {
    if push::is_supported() {
        let detail = match IS_TURNING_ON() {
            true => lang.notify_turning_on(),
            false => lang.notify_detail(),
        };
        let is_wanted = is_on() || IS_TURNING_ON();
        switch(
            lang.notify_title(),
            detail,
            is_wanted,
            if is_wanted { turn_off } else { turn_on },
        )
    } else {
        rsx! { p { class: "fine", {lang.notify_unsupported()} } }
    }
}

/// The path to send a friend.
pub fn invite_path(lang: Lang, code: RoomCode) -> String {
    in_language(lang, previewed_path(code))
}

/// A path that opens in the sender's language for someone who has chosen none.
pub fn in_language(lang: Lang, path: String) -> String {
    match lang == Lang::default() {
        true => path,
        false => format!("{path}?in={}", lang.code()),
    }
}

/// A table's path under its game's name, so that a chat's preview names that game.
fn previewed_path(code: RoomCode) -> String {
    let game = ONLINE
        .peek()
        .table(code)
        .map(|table| table.game.setup().variant());
    match game.filter(|game| !game.is_default()) {
        Some(game) => format!("/{}{}", game.name(), code.join_path()),
        None => code.join_path(),
    }
}

pub fn remind(lang: Lang, code: RoomCode) {
    sharing::share(lang.notify_reminder(), &invite_path(lang, code));
}
