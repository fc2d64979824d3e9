use protocol::RoomCode;
use referee::room::{Push, Tidings};
use serde_json::json;

/// A language's code, a key of `[push]` in its locale file, and the text.
const STRINGS: &[[&str; 3]] = include!(concat!(env!("OUT_DIR"), "/strings.rs"));

/// In the declarative format, which iOS shows by itself and the service worker shows elsewhere.
pub fn payload(
    Push {
        to,
        tidings,
        friend,
    }: &Push,
    room: RoomCode,
) -> String {
    let is_known = STRINGS.iter().any(|[code, ..]| *code == to.language);
    let language = if is_known { &to.language } else { "en" };
    let text = |key| {
        let row = STRINGS.iter().find(|row| row[..2] == [language, key]);
        row.map_or("", |[.., text]| *text)
    };
    let sentence = text(match tidings {
        Tidings::Joined => "joined",
        Tidings::YourTurn => "your_turn",
        Tidings::Ended => "ended",
        Tidings::WantsAnother => "wants_another",
        Tidings::Asks => "asks",
    });
    let name = friend.in_text().unwrap_or(text("friend").into());
    let notification = json!({
        "title": text("title"),
        "body": sentence.replace("{name}", &name),
        "lang": language,
        "tag": room.as_str(),
        "navigate": format!("{}{}", to.site, room.join_path()),
    });
    json!({"web_push": 8030, "notification": notification}).to_string()
}
