//! Every later version must still read these samples. Add to them; never change them.

use std::fmt::Debug;

use protocol::{
    Token, client::Ticket, club, decode, encode, inbox, is_invite_setup, lobby, room, sync,
};
use rules::{Position, Setup};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

/// Each line is read, is written back the same, and reads the same with a field added.
fn check<T: Serialize + DeserializeOwned + PartialEq + Debug>(samples: &str) {
    assert!(samples.lines().count() > 1);
    for line in samples.lines() {
        let message: T = decode(line).unwrap_or_else(|| panic!("cannot read {line}"));
        assert_eq!(decode::<Value>(&encode(&message)), decode(line));
        let (head, tail) = line.split_at(line.find(":{").map_or(1, |index| index + 2));
        let comma = if tail.starts_with('}') { "" } else { "," };
        let later = format!(r#"{head}"later":[{{"a":1.5}}]{comma}{tail}"#);
        assert_eq!(decode(&later), Some(message), "{later}");
    }
}

#[test]
fn messages_and_tickets_keep_their_form() {
    check::<room::Request>(include_str!("samples/room-requests.jsonl"));
    check::<room::Reply>(include_str!("samples/room-replies.jsonl"));
    check::<lobby::Request>(include_str!("samples/lobby-requests.jsonl"));
    check::<lobby::Reply>(include_str!("samples/lobby-replies.jsonl"));
    check::<club::Request>(include_str!("samples/club-requests.jsonl"));
    check::<club::Reply>(include_str!("samples/club-replies.jsonl"));
    check::<inbox::Reply>(include_str!("samples/inbox-replies.jsonl"));
    check::<sync::Request>(include_str!("samples/sync-requests.jsonl"));
    check::<Ticket>(include_str!("samples/tickets.jsonl"));
}

#[test]
fn a_token_has_all_its_bits_and_stays_out_of_logs() {
    let token = Token::new(std::array::from_fn(|index| index as u8 * 16 + 1));
    assert_eq!(encode(&token), r#""01112131415161718191a1b1c1d1e1f1""#);
    assert_eq!(format!("{token:?}"), "Token(..)");
    assert_eq!(decode::<Token>(r#""1234""#), None);
}

#[test]
fn invites_take_house_rules_and_fair_starts_only() {
    let takes = |start| {
        is_invite_setup(&Setup {
            start,
            ..Setup::STANDARD
        })
    };
    for stones in 1..=10 {
        assert_eq!(
            takes(Position::start(stones).unwrap()),
            (3..=6).contains(&stones)
        );
    }
    assert!(takes("4,4,0,5,5,5,0,5,4,4,4,4,4,0".parse().unwrap()));
    assert!(!takes("4,4,0,5,5,5,1,4,4,4,4,4,4,0".parse().unwrap()));
    assert!(!takes("8,8,8,8,8,8,0,0,0,0,0,0,0,0".parse().unwrap()));
    assert!(is_invite_setup(&Setup::STANDARD.rematch()));
}
