//! Socket messages, one a line, so that the fuzzer finds sequences as well.

use protocol::{
    Millis, Person, RoomCode, Token,
    client::{Action, Event, LobbyClient, RoomClient, Ticket},
    decode,
    room::Attention,
    sync,
};
use referee::{
    Frame, Limits, Peer,
    lobby::{self, Lobby},
    room::{self, Room, RoomState},
};
use rules::Pit;

use crate::Parser;

const START: Millis = 1_800_000_000_000;
const ROOM_REQUESTS: &str = include_str!("../../crates/protocol/tests/samples/room-requests.jsonl");
const SYNC_REQUESTS: &str = include_str!("../../crates/protocol/tests/samples/sync-requests.jsonl");
const LOBBY_REQUESTS: &str =
    include_str!("../../crates/protocol/tests/samples/lobby-requests.jsonl");
const ROOM_REPLIES: &str = include_str!("../../crates/protocol/tests/samples/room-replies.jsonl");
const LOBBY_REPLIES: &str = include_str!("../../crates/protocol/tests/samples/lobby-replies.jsonl");

/// Two sockets take turns to send the lines to a room and to the lobby.
pub const REQUESTS: Parser = Parser {
    name: "requests",
    check: |input| {
        let mut room = Room {
            peers: vec![Peer::new(START); 2],
            ..Room::empty(Limits::default())
        };
        let mut lobby = Lobby {
            peers: vec![Peer::new(START); 2],
            limits: Limits::default(),
        };
        for (line, turn) in String::from_utf8_lossy(input).lines().zip(0u64..) {
            let (from, frame, is_admitted) = (turn as usize % 2, Frame::Text(line), true);
            let now = START + 500 * turn;
            if let Some(request) = decode::<sync::Request>(line) {
                request
                    .seats
                    .iter()
                    .for_each(|seat| _ = room.sync(seat, &request.profile, now));
            }
            let _ = lobby.handle(
                lobby::Event::Frame {
                    from,
                    frame,
                    is_admitted,
                },
                now,
            );
            let effects = room
                .handle(
                    room::Event::Frame {
                        from,
                        frame,
                        is_admitted,
                    },
                    now,
                    turn,
                )
                .effects;
            if let Some(room::Effect::Store(text)) = effects.first() {
                assert_eq!(RoomState::parse(text).ok(), room.record);
            }
        }
    },
    seeds: || {
        vec![
            ROOM_REQUESTS.into(),
            LOBBY_REQUESTS.into(),
            [ROOM_REQUESTS, SYNC_REQUESTS].concat(),
        ]
    },
};

/// The server sends the lines to a player, who tries a move after each, and to one who waits.
pub const REPLIES: Parser = Parser {
    name: "replies",
    check: |input| {
        let token = Token::new([1; 16]);
        let mut player =
            RoomClient::new(Ticket::join(RoomCode::generate(1), token.clone()), None, 1);
        let _ = player.attend(Some(Attention::Looking), &Person::default(), START);
        let mut waiter = LobbyClient::new(token, Token::new([2; 16]), 1);
        for (line, turn) in String::from_utf8_lossy(input).lines().zip(0u64..) {
            let now = START + 500 * turn;
            let opening = [Event::Tick, Event::Opened]
                .into_iter()
                .filter(|_| turn == 0);
            for event in opening.chain([Event::Received(line)]) {
                let _ = (player.handle(event, now), waiter.handle(event, now));
            }
            let _ = player.act(Action::Move(Pit::ALL[turn as usize % 6]), now);
            let _ = (player.table(), waiter.view());
        }
    },
    seeds: || {
        let lines = [ROOM_REPLIES, LOBBY_REPLIES]
            .into_iter()
            .flat_map(str::lines);
        lines.chain([ROOM_REPLIES]).map(String::from).collect()
    },
};
