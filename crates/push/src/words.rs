use protocol::{Ending, Name, RoomCode, sync::Subscription};
use referee::{
    club::KnockPush,
    room::{Alert, Push},
};
use serde_json::json;

/// A language's code, a key of `[push]` in its locale file, and the text.
const STRINGS: &[[&str; 3]] = include!(concat!(env!("OUT_DIR"), "/strings.rs"));

/// What a push says, in its reader's language.
pub struct Notification {
    pub to: Subscription,
    /// Six letters. A later notification with the same replaces this one.
    pub(crate) tag: String,
    title: String,
    body: String,
    path: String,
}

impl Notification {
    pub fn of_room(
        Push {
            to,
            alert,
            friend,
            side,
            ending,
            ..
        }: &Push,
        room: RoomCode,
    ) -> Notification {
        let sentence = text(
            to,
            match alert {
                Alert::Booked => "booked",
                Alert::Joined => "joined",
                Alert::YourTurn => "your_turn",
                Alert::LastDay => "last_day",
                Alert::Left if *ending == Some(Ending::Resigned(side.other())) => "left_lost",
                Alert::Left => "left",
                Alert::Ended if matches!(ending, Some(Ending::CalledOff(_))) => "called_off",
                Alert::Ended => "ended",
                Alert::WantsAnother => "wants_another",
                Alert::Asks => "asks",
            },
        );
        let name = friend.as_ref().and_then(Name::in_text);
        // A stand-in for a name has a capital only at the start of a sentence.
        let name = name.unwrap_or_else(|| {
            let stand_in = text(
                to,
                if friend.is_some() {
                    "friend"
                } else {
                    "opponent"
                },
            );
            match sentence.starts_with("{name}") {
                true => stand_in.into(),
                false => stand_in.to_lowercase(),
            }
        });
        Notification {
            to: to.clone(),
            tag: room.to_string(),
            title: text(to, "title").into(),
            body: sentence.replace("{name}", &name),
            path: room.join_path(),
        }
    }

    pub fn of_knock(
        KnockPush {
            to,
            code,
            club,
            newcomer,
        }: &KnockPush,
    ) -> Notification {
        Notification {
            to: to.clone(),
            tag: code.id().to_string(),
            title: club.as_str().into(),
            body: text(to, "knock").replace("{name}", &newcomer.in_text().unwrap_or_default()),
            path: code.path(),
        }
    }

    /// In the declarative format, which iOS shows by itself and the service worker shows elsewhere.
    pub(crate) fn payload(&self) -> String {
        let notification = json!({
            "title": self.title,
            "body": self.body,
            "lang": language(&self.to),
            "tag": self.tag,
            "navigate": format!("{}{}", self.to.site, self.path),
            "app_badge": "1",
        });
        // The server knows of one table that waits. Being mutable, the push also reaches the service
        // worker, which knows of them all.
        json!({"web_push": 8030, "mutable": true, "app_badge": 1, "notification": notification})
            .to_string()
    }
}

fn language(to: &Subscription) -> &str {
    let is_known = STRINGS.iter().any(|[code, ..]| *code == to.language);
    if is_known { &to.language } else { "en" }
}

fn text(to: &Subscription, key: &str) -> &'static str {
    let row = STRINGS.iter().find(|row| row[..2] == [language(to), key]);
    row.map_or("", |[.., text]| *text)
}
