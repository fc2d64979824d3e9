//! A club's limits on its sockets, and that no message makes it panic. The app's stories test the rest.

use protocol::{
    ErrorCode, MAX_MESSAGE_BYTES,
    club::{Request, Stance, Ticket},
    encode,
};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use referee::{
    Frame, Limits, Output, Peer,
    club::{Club, ClubState, Event},
    room::Effect,
};

use crate::{hostile::mutate, token};

const REQUESTS: &str = include_str!("../../../protocol/tests/samples/club-requests.jsonl");

fn send(club: &mut Club, from: usize, text: &str, is_admitted: bool) -> Vec<Effect> {
    club.peers
        .resize(club.peers.len().max(from + 1), Peer::new(0));
    let event = Event::Frame {
        from,
        frame: Frame::Text(text),
        is_admitted,
        site: "",
    };
    club.handle(event, 1, [7; 32]).effects
}

/// Its organiser has token 0x11, and is peer 0.
fn founded() -> Club {
    let mut club = Club::empty(Limits::default());
    send(&mut club, 0, REQUESTS.lines().next().unwrap(), true);
    club
}

fn enter(code: &str, number: u8) -> String {
    let ticket = Ticket::new(code.parse().unwrap(), token(number));
    encode(&Request::Enter {
        ticket,
        stance: Stance::default(),
    })
}

fn dismissal(peer: usize, code: ErrorCode) -> [Effect; 2] {
    [Output::error(code), Output::Close].map(|output| Effect::Socket(peer, output))
}

#[test]
fn a_message_that_is_too_large_too_early_or_one_too_many_closes_its_socket() {
    let check = r#"{"check":{}}"#;
    let large = check.to_owned() + &" ".repeat(MAX_MESSAGE_BYTES);
    assert_eq!(
        send(&mut founded(), 0, &large, true),
        dismissal(0, ErrorCode::TooLarge)
    );
    assert_eq!(
        send(&mut founded(), 1, check, true),
        dismissal(1, ErrorCode::HelloFirst)
    );
    let mut club = founded();
    (1..100).for_each(|_| assert_eq!(send(&mut club, 0, check, true).len(), 1));
    assert_eq!(
        send(&mut club, 0, check, true),
        dismissal(0, ErrorCode::Flood)
    );
}

#[test]
fn the_gate_counts_outsiders_and_wrong_codes_and_never_a_member() {
    let mut club = founded();
    club.peers.push(Peer::new(0));
    let [member, newcomer, guesser] = [
        enter("BDFHJKBBB", 0x11),
        enter("BDFHJKMNP", 2),
        enter("BDFHJKBBB", 3),
    ];
    let asked = |text: &String| {
        (
            club.needs_gate(1, Frame::Text(text)),
            club.is_wrong_code(Frame::Text(text)),
        )
    };
    assert_eq!(
        (asked(&member).0, asked(&newcomer), asked(&guesser)),
        (false, (true, false), (true, true))
    );
    assert_eq!(
        send(&mut club, 1, &newcomer, false),
        dismissal(1, ErrorCode::RateLimited)
    );
    assert_eq!(
        send(&mut club, 2, &guesser, true),
        dismissal(2, ErrorCode::UnknownCode)
    );
    assert!(
        matches!(&send(&mut club, 3, &member, false)[..], [Effect::Socket(3, Output::Send(text))] if text.contains("Class 5B"))
    );
}

#[test]
fn one_members_sockets_and_all_outsiders_are_limited_and_displace_no_other_member() {
    let closes = |effects: Vec<Effect>| {
        effects
            .iter()
            .any(|effect| matches!(effect, Effect::Socket(_, Output::Close)))
    };
    let mut club = founded();
    let first = (1..).find(|&peer| closes(send(&mut club, peer, &enter("BDFHJKMNP", 0x11), true)));
    assert_eq!(first, Some(8));

    let mut club = founded();
    (1..=192).for_each(|peer| {
        assert!(!closes(send(
            &mut club,
            peer,
            &enter("BDFHJKMNP", 0x20 + peer as u8),
            true
        )))
    });
    assert_eq!(
        send(&mut club, 193, &enter("BDFHJKMNP", 1), true)[..2],
        dismissal(1, ErrorCode::RoomFull)
    );
}

#[test]
fn no_conversation_causes_a_panic() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let samples: Vec<_> = REQUESTS.lines().collect();
    let mut rounds = 0;
    for _ in 0..400 {
        let mut club = founded();
        for text in [samples[1], samples[3]] {
            send(&mut club, 1, text, true);
        }
        for _ in 0..40 {
            let sample = samples[random.random_range(0..samples.len() - 1)];
            let text = if random.random() {
                mutate(sample, &mut random)
            } else {
                sample.into()
            };
            if let Some(Effect::Store(stored)) =
                send(&mut club, random.random_range(0..2), &text, true).first()
            {
                assert_eq!(ClubState::parse(stored).ok(), club.record);
                rounds += u32::from(stored.contains("\"rounds\""));
            }
        }
    }
    assert!(rounds > 100, "{rounds}");
}
