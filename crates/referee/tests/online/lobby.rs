//! Who the lobby pairs, and who it does not.

use protocol::{Millis, encode, lobby::Request};
use referee::{
    Frame, Limits, Output, Peer,
    lobby::{Effect, Event, Lobby},
};

use crate::{SECOND, token, world::World};

fn empty() -> Lobby {
    Lobby {
        peers: Vec::new(),
        limits: Limits::default(),
    }
}

fn send(lobby: &mut Lobby, from: usize, request: &Request, now: Millis) -> Vec<Effect> {
    let frame = Frame::Text(&encode(request));
    lobby.handle(
        Event::Frame {
            from,
            frame,
            is_admitted: true,
        },
        now,
    )
}

fn enter(lobby: &mut Lobby, browser: u8, now: Millis) -> Vec<Effect> {
    let peer = lobby.peers.len();
    lobby.peers.push(Peer::new(now));
    let request = Request::Enter {
        token: token(100 + peer as u8),
        browser: token(browser),
    };
    send(lobby, peer, &request, now)
}

/// Answers the roll call, and returns the pair that this makes.
fn answer(lobby: &mut Lobby, peer: usize, now: Millis) -> Option<[usize; 2]> {
    let effects = send(lobby, peer, &Request::Here {}, now);
    effects.iter().find_map(|effect| match effect {
        Effect::Pair(peers, _) => Some(*peers),
        Effect::Socket(..) => None,
    })
}

#[test]
fn a_waiter_who_does_not_answer_is_passed_over_and_then_dropped() {
    let mut lobby = empty();
    enter(&mut lobby, 0, 0);
    assert_eq!(answer(&mut lobby, 0, 5), None);
    enter(&mut lobby, 1, 10);
    assert_eq!(answer(&mut lobby, 1, 20), None);
    enter(&mut lobby, 2, 30);
    assert_eq!(answer(&mut lobby, 2, 40), None);
    assert_eq!(answer(&mut lobby, 1, 50), Some([2, 1]));
    let dropped = Effect::Socket(0, Output::Close);
    assert!(!enter(&mut lobby, 0, 10 + 5 * SECOND).contains(&dropped));
    assert!(enter(&mut lobby, 0, 11 + 5 * SECOND).contains(&dropped));
}

#[test]
fn two_tabs_of_one_browser_are_never_paired() {
    let mut lobby = empty();
    enter(&mut lobby, 0, 0);
    enter(&mut lobby, 0, 0);
    assert_eq!([0, 1].map(|peer| answer(&mut lobby, peer, 1)), [None; 2]);
}

#[test]
fn one_who_cancels_is_not_paired() {
    let mut lobby = empty();
    enter(&mut lobby, 0, 0);
    enter(&mut lobby, 1, 0);
    assert_eq!(answer(&mut lobby, 0, 1), None);
    assert_eq!(lobby.handle(Event::Closed(0), 2), []);
    assert_eq!(answer(&mut lobby, 1, 3), None);
}

#[test]
fn a_hundred_players_make_fifty_games() {
    for spread in [1, 20, 200] {
        let mut world = World::new(spread, 100);
        for device in 0..100 {
            world.queue(device);
            world.pass_some(0..spread);
        }
        world.pass(2 * SECOND);
        assert_eq!(world.server.rooms.len(), 50);
        assert!((0..100).all(|device| world.table(device).unwrap().facts.connected == [true; 2]));
    }
}
