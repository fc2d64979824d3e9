//! No text makes a parser, the referee or a client panic. The texts are the samples, mutated.

use protocol::{
    Person, RoomCode, Token,
    client::{Action, Event, InboxClient, LobbyClient, RoomClient, Ticket},
    decode,
    inbox::InboxId,
    room::Attention,
    sync,
};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use referee::{Frame, Limits, Peer, lobby, room};
use rules::Pit;

use crate::{bench::Bench, token};

const SAMPLES: [&str; 10] = [
    include_str!("../../../protocol/tests/samples/room-requests.jsonl"),
    include_str!("../../../protocol/tests/samples/room-replies.jsonl"),
    include_str!("../../../protocol/tests/samples/lobby-requests.jsonl"),
    include_str!("../../../protocol/tests/samples/lobby-replies.jsonl"),
    include_str!("../../../protocol/tests/samples/tickets.jsonl"),
    include_str!("../../../protocol/tests/samples/sync-requests.jsonl"),
    include_str!("../../../protocol/tests/samples/inbox-replies.jsonl"),
    include_str!("../samples/room-1.json"),
    include_str!("../samples/room-2.json"),
    "चलो खेलें! https://mancala.example/join/BDFHJK?lang=hi it’s bdf-hjk",
];

const PIECES: [&str; 19] = [
    "",
    "0",
    "1",
    "2",
    "5",
    "7",
    " ",
    "-1",
    "255",
    "4294967295",
    "18446744073709551615",
    "1e999",
    "null",
    "\"",
    "{",
    "]",
    ",",
    "\\ud800",
    "क्ष😀",
];

pub fn mutate(sample: &str, random: &mut Xoshiro256PlusPlus) -> String {
    let mut symbols: Vec<char> = sample.chars().collect();
    for _ in 0..random.random_range(1..3) {
        let mut start = random.random_range(0..=symbols.len());
        let mut length = random.random_range(0..4).min(symbols.len() - start);
        // Changing a whole number keeps the JSON sound, and so reaches past the parser.
        if random.random()
            && let Some(offset) = symbols[start..].iter().position(char::is_ascii_digit)
        {
            start += offset;
            length = symbols[start..]
                .iter()
                .take_while(|symbol| symbol.is_ascii_digit())
                .count();
        }
        let piece = PIECES[random.random_range(0..PIECES.len())];
        symbols.splice(start..start + length, piece.chars());
    }
    symbols.into_iter().collect()
}

#[test]
fn no_text_causes_a_panic() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let samples: Vec<&str> = SAMPLES.iter().flat_map(|file| file.lines()).collect();
    let (mut stored, mut shown) = (0, 0);
    for round in 0..80_000 {
        let text = mutate(samples[round % samples.len()], &mut random);
        let (frame, is_admitted, now) = (Frame::Text(&text), true, 1_800_000_000_000);
        let _ = (RoomCode::find(&text), room::RoomState::parse(&text));
        let _ = (decode::<Ticket>(&text), decode::<Token>(&text));

        for mut bench in [Bench::empty(), Bench::invite("11")] {
            if let Some(request) = decode::<sync::Request>(&text) {
                request
                    .seats
                    .iter()
                    .for_each(|seat| _ = bench.room.sync(seat, &request.profile, 1));
            }
            bench.room.peers.push(Peer::new(0));
            let effects = bench
                .room
                .handle(
                    room::Event::Frame {
                        from: 0,
                        frame,
                        is_admitted,
                    },
                    1,
                    0,
                )
                .effects;
            if let Some(room::Effect::Store(record)) = effects.first() {
                assert_eq!(room::RoomState::parse(record).ok(), bench.room.record);
                stored += 1;
            }
        }
        let mut queue = lobby::Lobby {
            peers: vec![Peer::new(0)],
            limits: Limits::default(),
        };
        let _ = queue.handle(
            lobby::Event::Frame {
                from: 0,
                frame,
                is_admitted,
            },
            1,
        );

        let mut player = RoomClient::new(Ticket::join(RoomCode::generate(1), token(1)), None, 1);
        let _ = player.attend(Some(Attention::Looking), &Person::default(), now);
        let mut listener = InboxClient::new(&InboxId::new(1), 1);
        let mut waiter = LobbyClient::new(token(1), token(2), 1);
        for event in [Event::Tick, Event::Opened, Event::Received(&text)] {
            let _ = (
                player.handle(event, now),
                waiter.handle(event, now),
                listener.handle(event, now),
            );
        }
        let _ = player.act(Action::Move(Pit::ALL[1]), now);
        shown += u32::from(player.table().is_some());
    }
    assert!(stored > 100 && shown > 100, "{stored} {shown}");
}
