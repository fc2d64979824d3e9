//! Web Push (RFC 8030, 8291 and 8292) as plain values: a [`Notification`] becomes a [`Post`] for the host to
//! send. It knows no network, clock or entropy.

mod address;
mod crypto;
mod words;

pub use address::is_deliverable;
pub use crypto::ServerKey;
use protocol::Millis;
use referee::room::Delivery;
pub use words::Notification;

/// How long a push service keeps a notice for a phone that is off, in seconds.
const TIME_TO_LIVE: u32 = 3 * 24 * 60 * 60;
/// The longest that a push service may put a push off, in seconds.
const LONGEST_PATIENCE: Millis = 60 * 60;

pub struct Post {
    pub url: String,
    pub headers: Vec<(&'static str, String)>,
    pub body: Vec<u8>,
}

/// `random` must be secret and fresh. `None` if the address is not one that [`is_deliverable`] passes.
pub fn post(
    notification: &Notification,
    key: &ServerKey,
    random: &[u8; 48],
    now: Millis,
) -> Option<Post> {
    let to = &notification.to;
    let endpoint = url::Url::parse(&to.endpoint).ok()?;
    let audience = endpoint.origin().ascii_serialization();
    let (secret, salt) = random.split_at(32);
    let mut headers = vec![
        ("Authorization", key.authorisation(&audience, &to.site, now)),
        ("Content-Encoding", "aes128gcm".into()),
        ("TTL", TIME_TO_LIVE.to_string()),
        ("Urgency", "high".into()),
    ];
    // A later push of the same room replaces one that is undelivered. Google would keep only four
    // topics for a phone that is off, and drop the news of any further table.
    if !address::is_googles(&endpoint) {
        headers.push(("Topic", format!("{}--", notification.tag)));
    }
    Some(Post {
        url: to.endpoint.clone(),
        headers,
        body: crypto::encrypt(notification.payload().as_bytes(), to, secret, salt)?,
    })
}

/// What a push service's answer means, unless it has taken the push. `retry_after` is that header.
pub fn failure(status: u16, retry_after: Option<&str>) -> Option<Delivery> {
    let seconds = retry_after.and_then(|text| text.trim().parse::<Millis>().ok());
    match status {
        200..300 => None,
        // A 401 or a 403 says that the address was made under another key than the server's.
        401 | 403 | 404 | 410 => Some(Delivery::Gone),
        _ => Some(Delivery::Later(
            seconds.unwrap_or(0).min(LONGEST_PATIENCE) * 1000,
        )),
    }
}

#[cfg(test)]
mod tests {
    use protocol::{Ending, Name, sync::Subscription};
    use referee::room::{Alert, Push};
    use rules::Side;

    use super::*;

    fn key() -> ServerKey {
        ServerKey::new(&[7; 32]).unwrap()
    }

    fn to_south(endpoint: &str, alert: Alert, ending: Option<Ending>) -> Notification {
        let to = Subscription {
            endpoint: endpoint.into(),
            p256dh: key().public(),
            auth: "BTBZMqHH6r4Tts7J_aSIgg".into(),
            language: "en".into(),
            site: "https://mancala.example".into(),
        };
        let push = Push {
            to,
            alert,
            friend: Some(Name::default()),
            room: None,
            side: Side::South,
            ending,
            failures: 0,
        };
        Notification::of_room(&push, "BDFHJK".parse().unwrap())
    }

    #[test]
    fn a_push_tells_of_a_win_or_a_result_only_where_there_is_one() {
        for (alert, ending, last_words) in [
            (
                Alert::Left,
                Ending::Resigned(Side::North),
                "You won the game.",
            ),
            (Alert::Left, Ending::Resigned(Side::South), "your table."),
            (Alert::Left, Ending::CalledOff(Side::North), "your table."),
            (Alert::Ended, Ending::CalledOff(Side::North), "called off."),
            (Alert::Ended, Ending::PlayedOut, "See the result."),
        ] {
            let payload = to_south("", alert, Some(ending)).payload();
            assert!(payload.contains(&format!("{last_words}\"")), "{payload}");
        }
    }

    #[test]
    fn a_push_has_its_rooms_topic_except_at_google() {
        let topic = |endpoint: &str| {
            let notification = to_south(endpoint, Alert::LastDay, None);
            let post = post(&notification, &key(), &[9; 48], 0).unwrap();
            (post.headers.into_iter()).find_map(|(name, value)| (name == "Topic").then_some(value))
        };
        assert_eq!(
            topic("https://web.push.apple.com/x").as_deref(),
            Some("BDFHJK--")
        );
        assert_eq!(topic("https://fcm.googleapis.com/fcm/send/x"), None);
    }

    #[test]
    fn a_busy_service_is_tried_again_and_a_forgotten_address_is_not() {
        assert_eq!(failure(201, None), None);
        assert_eq!(failure(410, None), Some(Delivery::Gone));
        assert_eq!(failure(429, Some("120")), Some(Delivery::Later(120_000)));
        assert_eq!(failure(503, Some("soon")), Some(Delivery::Later(0)));
        assert_eq!(
            failure(503, Some("99999999999")),
            Some(Delivery::Later(3_600_000))
        );
    }
}
