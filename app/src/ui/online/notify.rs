//! Being told: notifications where the browser has them, and a nudge by hand where it has not.

use dioxus::{core::spawn_forever, prelude::*};
use protocol::RoomCode;

use super::driver::{ONLINE, change_profile, report};
use crate::{
    browser::push::{self, Failure},
    lang::{Lang, Phrase},
    online::Event,
    ui::{
        dialog,
        hooks::{in_scope, use_listeners},
        language::{self, lang},
        navigation,
        notices::{self, Topic},
        sharing,
        widgets::switch,
    },
};

/// Follows pushes that come while the app is open, and keeps the badge and the rooms up to date.
pub fn use_notifications() {
    use_listeners(|| {
        push::on_push(in_scope(|path: Option<String>| match path {
            Some(path) => navigation::go(&path),
            None => report(Event::Nudged),
        }))
    });
    let awaiting = use_memo(|| ONLINE.read().awaiting());
    use_effect(move || push::set_badge(awaiting()));
    let is_on = use_memo(is_on);
    use_effect(move || {
        let code = lang().code();
        if is_on() {
            change_profile(|profile| {
                profile.push.take_if(|_| !push::is_allowed());
                profile
                    .push
                    .iter_mut()
                    .for_each(|push| push.language = code.into());
            });
        }
    });
}

pub fn is_on() -> bool {
    ONLINE.read().profile.push.is_some()
}

pub fn is_on_offer() -> bool {
    push::is_supported() && !is_on()
}

pub fn turn_on() {
    let subscribing = push::subscribe(language::peek().code());
    spawn_forever(async move {
        let words: Phrase = match subscribing.await {
            Ok(address) => {
                change_profile(|profile| profile.push = Some(address));
                return notices::flash(|lang| lang.notify_on().into());
            }
            Err(Failure::Refused) => Lang::notify_refused,
            Err(Failure::Unreachable) => Lang::notify_failed,
        };
        dialog::close();
        notices::show(Topic::Passing, move |lang| words(lang).into());
    });
}

pub fn turn_off() {
    if is_on() {
        change_profile(|profile| profile.push = None);
        spawn_forever(async { _ = push::unsubscribe().await });
    }
}

pub fn setting(lang: Lang) -> Element {
    if push::is_supported() {
        switch(lang.notify_title(), lang.notify_detail(), is_on(), || {
            if is_on() { turn_off() } else { turn_on() }
        })
    } else {
        rsx! { p { class: "fine", {lang.notify_unsupported()} } }
    }
}

/// The path to send a friend. It opens in the sender's language for someone who has chosen none.
pub fn invite_path(lang: Lang, code: RoomCode) -> String {
    match lang == Lang::default() {
        true => code.join_path(),
        false => format!("{}?in={}", code.join_path(), lang.code()),
    }
}

pub fn remind(lang: Lang, code: RoomCode) {
    sharing::share(lang.notify_reminder(), &invite_path(lang, code));
}
