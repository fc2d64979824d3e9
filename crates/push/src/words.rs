use protocol::{Name, RoomCode};
use referee::room::{Alert, Push};
use serde_json::json;

/// A language's code, a key of `[push]` in its locale file, and the text.
const STRINGS: &[[&str; 3]] = include!(concat!(env!("OUT_DIR"), "/strings.rs"));

/// In the declarative format, which iOS shows by itself and the service worker shows elsewhere.
pub fn payload(
    Push {
        to, alert, friend, ..
    }: &Push,
    room: RoomCode,
) -> String {
    let is_known = STRINGS.iter().any(|[code, ..]| *code == to.language);
    let language = if is_known { &to.language } else { "en" };
    let text = |key| {
        let row = STRINGS.iter().find(|row| row[..2] == [language, key]);
        row.map_or("", |[.., text]| *text)
    };
    let sentence = text(match alert {
        Alert::Joined => "joined",
        Alert::YourTurn => "your_turn",
        Alert::LastDay => "last_day",
        Alert::Left => "left",
        Alert::Ended => "ended",
        Alert::WantsAnother => "wants_another",
        Alert::Asks => "asks",
    });
    let name = friend.as_ref().and_then(Name::in_text);
    // A stand-in for a name has a capital only at the start of a sentence.
    let name = name.unwrap_or_else(|| {
        let stand_in = text(if friend.is_some() {
            "friend"
        } else {
            "opponent"
        });
        match sentence.starts_with("{name}") {
            true => stand_in.into(),
            false => stand_in.to_lowercase(),
        }
    });
    let notification = json!({
        "title": text("title"),
        "body": sentence.replace("{name}", &name),
        "lang": language,
        "tag": room.as_str(),
        "navigate": format!("{}{}", to.site, room.join_path()),
        "app_badge": "1",
    });
    // The server knows of one table that waits. Being mutable, the push also reaches the service
    // worker, which knows of them all.
    json!({"web_push": 8030, "mutable": true, "app_badge": 1, "notification": notification})
        .to_string()
}
