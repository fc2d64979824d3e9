//! A club's messages, one a line, so that the fuzzer finds sequences as well.

use std::rc::Rc;

use protocol::{
    ClubCode, Millis, Token,
    client::{self, ClubClient},
    club::Ticket,
};
use referee::{
    Frame, Limits, Peer,
    club::{Club, ClubState, Event},
    room::{Effect, Room},
};

use crate::Parser;

const START: Millis = 1_800_000_000_000;
const REQUEST_SAMPLES: &str =
    include_str!("../../crates/protocol/tests/samples/club-requests.jsonl");
const REPLY_SAMPLES: &str = include_str!("../../crates/protocol/tests/samples/club-replies.jsonl");

/// Two sockets take turns to send the lines to a club, and a new room answers each booking.
pub const REQUESTS: Parser = Parser {
    name: "club-requests",
    check: |input| {
        let mut club = Club {
            peers: vec![Peer::new(START); 2],
            ..Club::empty(Limits::default())
        };
        for (line, turn) in String::from_utf8_lossy(input).lines().zip(0u64..) {
            let (from, frame, now) = (turn as usize % 2, Frame::Text(line), START + 500 * turn);
            let _ = (club.needs_gate(from, frame), club.is_wrong_code(frame));
            let orders = club.handle(
                Event::Frame {
                    from,
                    frame,
                    is_admitted: true,
                    site: "",
                },
                now,
                [turn as u8; 32],
            );
            if let Some(Effect::Store(text)) = orders.effects.first() {
                assert_eq!(ClubState::parse(text).ok(), club.record);
            }
            let answers = orders.bookings.into_iter().map(|booking| {
                let (answer, _) = Room::empty(club.limits).book(&booking, now, turn);
                (booking, Some(answer))
            });
            let _ = club.handle(Event::Booked(answers.collect()), now, [1; 32]);
        }
    },
    seeds: || vec![REQUEST_SAMPLES.into()],
};

/// A club sends the lines to a member, whose page then reads all that it draws.
pub const REPLIES: Parser = Parser {
    name: "club-replies",
    check: |input| {
        let ticket = Ticket::new(ClubCode::generate(1), Token::new([1; 16]));
        let mut member = ClubClient::new(ticket, Rc::default(), 1);
        for (line, turn) in String::from_utf8_lossy(input).lines().zip(0u64..) {
            for event in [
                client::Event::Tick,
                client::Event::Opened,
                client::Event::Received(line),
            ] {
                let _ = member.handle(event, START + 500 * turn);
            }
            let club = member.view();
            let _ = (club.ranking(), club.me(), club.lasting_parts());
            club.games
                .iter()
                .for_each(|game| _ = app::play::link::club_review_path(club, game));
        }
    },
    seeds: || {
        REPLY_SAMPLES
            .lines()
            .chain([REPLY_SAMPLES])
            .map(String::from)
            .collect()
    },
};
