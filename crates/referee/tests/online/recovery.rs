//! What a player sees when one thing goes wrong, and how soon. The clock is the world's.

use protocol::{
    Ending, ErrorCode, Token,
    client::{Action, Connection, Event, Notice, Phase, Ticket},
    encode,
    room::{Pace, Reaction, Reply},
};
use rules::{Pit, Setup, Side};

use crate::{
    SECOND,
    world::{Client, World},
};

const HOST: usize = 0;
const GUEST: usize = 1;
const THIRD: usize = 2;

fn sow(world: &mut World, device: usize, pit: u8) {
    world.act(device, Action::Move(Pit::new(pit).unwrap()));
}

fn moves(world: &World, device: usize) -> String {
    world.table(device).unwrap().game.to_string()
}

fn seated() -> World {
    let mut world = World::new(1, 3);
    world.invite(HOST, Setup::STANDARD);
    world.pass(SECOND);
    world.join(GUEST, world.code(HOST));
    world.pass(SECOND);
    world
}

/// Both have moved, and it is the host's turn.
fn under_way() -> World {
    let mut world = seated();
    for device in [HOST, GUEST] {
        sow(&mut world, device, 1);
        world.pass(SECOND);
    }
    world
}

#[test]
fn own_moves_show_at_once_and_survive_a_dead_socket_within_three_seconds() {
    let mut world = seated();
    world.kill_socket(HOST);
    sow(&mut world, HOST, 3);
    sow(&mut world, HOST, 6);
    sow(&mut world, HOST, 1);
    assert_eq!(moves(&world, HOST), "36", "the third tap is out of turn");
    assert_eq!(world.table(HOST).unwrap().confirmed, 0);
    world.pass(3 * SECOND);
    assert_eq!(moves(&world, GUEST), "36");
    assert_eq!(world.table(HOST).unwrap().confirmed, 2);
    assert_eq!(world.devices[HOST].notices, []);
}

#[test]
fn a_move_whose_acknowledgement_is_lost_applies_once() {
    let mut world = seated();
    sow(&mut world, HOST, 3);
    world.pass(world.latency);
    world.kill_socket(HOST);
    world.pass(3 * SECOND);
    assert_eq!(moves(&world, GUEST), "3");
    assert_eq!(world.table(HOST).unwrap().confirmed, 1);
    assert_eq!(world.devices[HOST].notices, []);
}

#[test]
fn a_dead_socket_mends_in_three_seconds_when_prompted_and_in_thirty_when_not() {
    for (prompt, limit) in [(Event::Resumed, 3), (Event::Tick, 30)] {
        for quiet in 0..20 {
            let mut world = seated();
            world.pass(quiet * SECOND);
            world.kill_socket(GUEST);
            sow(&mut world, HOST, 1);
            world.report(GUEST, prompt);
            world.pass(limit * SECOND);
            assert_eq!(moves(&world, GUEST), "1");
        }
    }
}

#[test]
fn a_message_left_over_from_before_a_sleep_does_not_pass_for_life() {
    let mut world = seated();
    let mut left_over = world.table(GUEST).unwrap().facts.clone();
    left_over.guest = 0;
    let left_over = encode(&Reply::Table(Box::new(left_over)));
    world.kill_socket(GUEST);
    sow(&mut world, HOST, 1);
    world.report(GUEST, Event::Resumed);
    world.report(GUEST, Event::Received(&left_over));
    assert_eq!(
        world.table(GUEST).unwrap().phase,
        Phase::Waiting,
        "it was read"
    );
    world.pass(3 * SECOND);
    assert_eq!(moves(&world, GUEST), "1");
}

#[test]
fn a_network_that_returns_is_used_as_soon() {
    for (prompt, limit) in [(Event::Resumed, 3), (Event::Tick, 30)] {
        for outage in 100..130 {
            let mut world = seated();
            world.devices[GUEST].offline_until = world.now + outage * SECOND;
            sow(&mut world, HOST, 1);
            world.pass(outage * SECOND);
            assert_eq!(world.connection(GUEST), Some(Connection::Unreachable));
            world.report(GUEST, prompt);
            world.pass(limit * SECOND);
            assert_eq!(moves(&world, GUEST), "1");
        }
    }
}

#[test]
fn a_slow_network_stops_costing_reconnections() {
    let mut world = under_way();
    world.latency = 1200;
    let mut upgrades = Vec::new();
    for _ in 0..12 {
        let mover = usize::from(world.table(GUEST).unwrap().can_move());
        let pit = world.random_move(&world.table(mover).unwrap());
        world.act(mover, Action::Move(pit));
        world.pass(12 * SECOND);
        upgrades.push(world.server.meter.upgrades);
    }
    assert_eq!(world.table(HOST).unwrap().confirmed, 14);
    assert_eq!(upgrades[5], upgrades[11]);
}

#[test]
fn a_move_that_comes_too_late_rolls_back_to_the_result() {
    let mut world = under_way();
    world.kill_socket(HOST);
    world.resign(GUEST);
    world.pass(SECOND);
    sow(&mut world, HOST, 2);
    assert_eq!(moves(&world, HOST), "112");
    world.pass(3 * SECOND);
    assert_eq!(moves(&world, HOST), "11");
    assert_eq!(world.devices[HOST].notices, [Notice::MoveRefused]);
    let table = world.table(HOST).unwrap();
    assert_eq!(table.phase, Phase::Over(Ending::Resigned(Side::North)));
    assert_eq!(table.id(), world.table(GUEST).unwrap().id());
}

#[test]
fn a_refused_move_takes_its_followers_with_it() {
    let mut world = seated();
    world.kill_socket(HOST);
    sow(&mut world, HOST, 3);
    sow(&mut world, HOST, 6);
    let refusal = r#"{"error":{"code":"illegal_move","move":{"game":1,"ply":0,"pit":3}}}"#;
    world.report(HOST, Event::Received(refusal));
    assert_eq!(moves(&world, HOST), "");
    assert_eq!(world.devices[HOST].notices, [Notice::MoveRefused]);
}

#[test]
fn a_silently_dead_opponent_shows_as_gone_and_the_win_can_be_claimed() {
    let mut world = under_way();
    world.devices[HOST].offline_until = u64::MAX;
    world.pass(55 * SECOND);
    let table = world.table(GUEST).unwrap();
    assert_eq!(table.facts.connected, [false, true]);
    assert!(!table.can_claim(world.now) && table.facts.pace == Pace::Relaxed);
    world.leave(HOST);
    world.pass(table.countdown.unwrap().ends_at - world.now);
    world.act(GUEST, Action::Claim);
    world.pass(SECOND);
    let phase = world.table(GUEST).unwrap().phase;
    assert_eq!(phase, Phase::Over(Ending::Claimed(Side::North)));
}

#[test]
fn players_who_only_think_are_never_gone() {
    let mut world = under_way();
    for _ in 0..600 {
        world.pass(SECOND);
        assert_eq!(world.table(GUEST).unwrap().facts.connected, [true; 2]);
    }
    assert_eq!(world.server.meter.upgrades, 2);
}

#[test]
fn a_second_tab_takes_over_until_the_first_takes_the_seat_back() {
    let mut world = under_way();
    let taken_over = Some(Connection::Stopped(ErrorCode::TakenOver));
    world.enter(THIRD, world.devices[HOST].ticket.clone().unwrap());
    world.pass(SECOND);
    world.report(HOST, Event::Resumed);
    world.pass(60 * SECOND);
    assert_eq!(world.connection(HOST), taken_over);
    assert!(world.table(THIRD).unwrap().can_move());
    world.report(HOST, Event::Retry);
    world.pass(SECOND);
    assert_eq!(world.connection(HOST), Some(Connection::Connected));
    assert_eq!(world.connection(THIRD), taken_over);
}

#[test]
fn a_freed_seat_goes_to_the_friend_who_was_watching() {
    let mut world = seated();
    world.join(THIRD, world.code(HOST));
    sow(&mut world, HOST, 1);
    world.pass(SECOND);
    assert_eq!(world.table(THIRD).unwrap().side, None);
    world.act(HOST, Action::FreeSeat);
    world.pass(SECOND);
    assert!(world.table(THIRD).unwrap().can_move());
    world.reload(GUEST);
    world.pass(SECOND);
    let table = world.table(GUEST).unwrap();
    assert!(table.side.is_none() && table.facts.is_barred);
}

#[test]
fn a_code_that_is_taken_is_replaced() {
    let mut world = World::new(1, 2);
    for device in [0, 1] {
        let ticket = Ticket::create(Setup::STANDARD, Token::new([device as u8; 16]), 7);
        world.enter(device, ticket);
        world.pass(2 * SECOND);
        assert_eq!(world.table(device).unwrap().side, Some(Side::South));
    }
    assert_ne!(world.code(0), world.code(1));
}

#[test]
fn an_expired_invite_is_not_made_again_by_its_host() {
    let mut world = World::new(1, 1);
    world.invite(HOST, Setup::STANDARD);
    world.pass(SECOND);
    world.leave(HOST);
    world.pass(SECOND);
    world.server.run_alarms(u64::MAX);
    world.enter(HOST, world.devices[HOST].ticket.clone().unwrap());
    world.pass(SECOND);
    assert_eq!(
        world.connection(HOST),
        Some(Connection::Stopped(ErrorCode::UnknownCode))
    );
}

#[test]
fn version_errors_stop_the_client_and_unknown_messages_do_not() {
    for (name, code) in [
        ("too_old", ErrorCode::TooOld),
        ("too_new", ErrorCode::TooNew),
    ] {
        let mut world = seated();
        for later in [r#"{"weather":{}}"#, r#"{"error":{"code":"rain"}}"#] {
            world.report(HOST, Event::Received(later));
            assert_eq!(world.connection(HOST), Some(Connection::Connected));
        }
        world.report(
            HOST,
            Event::Received(&format!(r#"{{"error":{{"code":"{name}"}}}}"#)),
        );
        world.pass(60 * SECOND);
        assert_eq!(world.connection(HOST), Some(Connection::Stopped(code)));
    }
}

#[test]
fn reactions_reach_everyone_once_a_second() {
    let mut world = seated();
    for reaction in Reaction::ALL {
        world.act(GUEST, Action::React(reaction));
    }
    world.pass(SECOND);
    for device in [HOST, GUEST] {
        let expected = Notice::Reaction(Side::North, Reaction::Hello);
        assert_eq!(world.devices[device].notices, [expected]);
    }
}

#[test]
fn a_lone_player_is_offered_the_computer_and_stays_in_the_queue() {
    let mut world = World::new(1, 2);
    let offers = |world: &World| match &world.devices[0].client {
        Client::Lobby(client) => client.view().offers_computer,
        _ => panic!("left the queue"),
    };
    world.queue(0);
    world.pass(20 * SECOND - 1);
    assert!(!offers(&world));
    world.pass(1);
    assert!(offers(&world));
    world.pass(600 * SECOND);
    world.queue(1);
    world.pass(SECOND);
    assert!(world.is_playing(0) && world.is_playing(1));
}

#[test]
fn whoever_is_left_alone_in_a_quick_match_is_told_to_queue_again() {
    for absent in [0, 1] {
        let mut world = World::new(1, 2);
        (0..2).for_each(|device| world.queue(device));
        world.pass(SECOND);
        world.devices[absent].offline_until = u64::MAX;
        sow(&mut world, 1 - absent, 1);
        world.pass(28 * SECOND);
        assert!(!world.table(1 - absent).unwrap().is_stood_up());
        world.pass(3 * SECOND);
        assert!(world.table(1 - absent).unwrap().is_stood_up());
    }
}
