//! A lasting table's deadlines, and what it stores and tells.

use protocol::{
    Ending, ErrorCode, Person,
    client::{Action, Connection, Phase, Sitter, TableAction, Ticket},
    table::Pace,
};
use referee::{Limits, WrongCodes, room::RoomState};
use rules::{Pit, Setup, Side};

use crate::{DAY, SECOND, token, world::World};

pub fn sitter(name: &str, pace: Pace) -> Option<Sitter> {
    let person = Person {
        name: name.to_owned().into(),
        face: Some(1.into()),
    };
    Some(Sitter {
        person,
        pace: Some(pace),
        is_looking: true,
    })
}

/// Device 0 has invited. All four run the present version, and their messages take no time.
fn invited(pace: Pace) -> World {
    let mut world = World::new(1, 4);
    world.latency = 0;
    for (device, name) in world
        .devices
        .iter_mut()
        .zip(["नानी", "Asha", "third", "fourth"])
    {
        device.sitter = sitter(name, pace);
    }
    world.enter(0, Ticket::for_table(Setup::STANDARD, token(1), 1));
    world.pass(0);
    world
}

/// Both have moved, and it is the host's turn.
fn under_way(pace: Pace) -> World {
    let mut world = invited(pace);
    join(&mut world, 1);
    (0..2).for_each(|device| sow(&mut world, device, 1));
    world
}

fn join(world: &mut World, device: usize) {
    world.join(device, world.code(0));
    world.pass(0);
}

fn sow(world: &mut World, device: usize, pit: u8) {
    world.act(device, Action::Move(Pit::new(pit).unwrap()));
    world.pass(0);
}

fn ask(world: &mut World, device: usize, action: TableAction) {
    world.act_at_table(device, action);
    world.pass(0);
}

/// Every app is closed for this long. Returns whether the room is still there.
fn be_away(world: &mut World, duration: u64) -> bool {
    (0..4).for_each(|device| world.leave(device));
    world.pass(duration);
    world.server.run_alarms(world.now);
    world.server.record(world.code(0)).is_some()
}

fn come_back(world: &mut World, device: usize) {
    world.enter(device, world.devices[device].ticket.clone().unwrap());
    world.pass(0);
}

#[test]
fn an_unused_invite_lives_seven_days_and_a_table_sixty_after_a_visit() {
    let mut world = invited(Pace::Relaxed);
    assert!(be_away(&mut world, 7 * DAY) && !be_away(&mut world, DAY));

    let mut world = under_way(Pace::Relaxed);
    for pause in [2 * DAY, 60 * DAY, 60 * DAY] {
        assert!(be_away(&mut world, pause));
        come_back(&mut world, 1);
    }
    assert!(!be_away(&mut world, 63 * DAY));
}

#[test]
fn a_relaxed_game_can_be_ended_only_after_three_days_of_silence() {
    let mut world = under_way(Pace::Relaxed);
    for (pause, phase) in [
        (3 * DAY - 1, Phase::Playing),
        (1, Phase::Over(Ending::Claimed(Side::North))),
    ] {
        be_away(&mut world, pause);
        come_back(&mut world, 1);
        world.act(1, Action::Claim);
        world.pass(0);
        assert_eq!(world.table(1).unwrap().phase, phase);
    }
}

#[test]
fn a_clock_gains_three_seconds_a_sowing_loses_none_to_a_restart_and_ends_the_game() {
    let mut world = under_way(Pace::Clock);
    let clocks = |world: &World| {
        Side::BOTH.map(|side| world.table(0).unwrap().clock(side, world.now).unwrap())
    };
    world.pass(10 * SECOND);
    sow(&mut world, 0, 6);
    assert_eq!(clocks(&world), [293 * SECOND, 300 * SECOND]);
    world.restart_server();
    be_away(&mut world, 600 * SECOND);
    (0..2).for_each(|device| come_back(&mut world, device));
    assert_eq!(clocks(&world), [293 * SECOND, 300 * SECOND]);
    world.pass(299 * SECOND);
    assert!(world.is_playing(0));
    world.pass(3 * SECOND);
    assert_eq!(
        world.table(1).unwrap().phase,
        Phase::Over(Ending::Claimed(Side::South))
    );
}

#[test]
fn an_app_of_version_1_plays_at_a_relaxed_table_and_takes_no_seat_by_a_clock() {
    for (pace, connection) in [
        (Pace::Relaxed, Connection::Connected),
        (Pace::Clock, Connection::Stopped(ErrorCode::TooOld)),
    ] {
        let mut world = invited(pace);
        world.devices[1].sitter = None;
        join(&mut world, 1);
        assert_eq!(
            (world.connection(1), world.is_playing(0)),
            (Some(connection), pace == Pace::Relaxed)
        );
    }
}

#[test]
fn a_name_reaches_the_other_seat_and_no_watcher() {
    let mut world = under_way(Pace::Relaxed);
    join(&mut world, 2);
    let host = |device| world.table(device).unwrap().company.people[0].clone();
    assert_eq!([host(1).name.as_str(), host(2).name.as_str()], ["नानी", ""]);
    assert_eq!(host(2).face, Some(1.into()));
}

#[test]
fn a_declined_claim_to_a_seat_bars_the_next_under_any_token() {
    let mut world = under_way(Pace::Relaxed);
    for pause in [DAY, 2 * DAY] {
        join(&mut world, 2);
        ask(&mut world, 2, TableAction::AskSeat(Side::South));
        assert_eq!(
            [0, 1].map(|device| world.table(device).unwrap().company.seat_ask.is_some()),
            [false, true]
        );
        ask(&mut world, 1, TableAction::AnswerSeat(false));
        be_away(&mut world, pause - 1);
        join(&mut world, 3);
        assert!(!world.table(3).unwrap().company.can_ask_seat);
        world.pass(1);
        (0..2).for_each(|device| come_back(&mut world, device));
    }
}

#[test]
fn the_sample_of_a_stored_table_is_written_and_read() {
    let sample = include_str!("../samples/room-2.json").trim_end();
    let mut world = under_way(Pace::Clock);
    ask(&mut world, 1, TableAction::AskTakeBack);
    join(&mut world, 2);
    ask(&mut world, 2, TableAction::AskSeat(Side::North));
    let record = world.server.record(world.code(0)).unwrap();
    assert_eq!(
        world.server.rooms[&world.code(0)].stored.as_deref(),
        Some(sample)
    );
    assert_eq!(&RoomState::parse(sample).unwrap(), record);
}

#[test]
fn an_address_may_try_120_wrong_codes_an_hour() {
    let (mut wrong, limits) = (WrongCodes::default(), Limits::default());
    for _ in 0..120 {
        assert!(wrong.admits("2001:db8::1", &limits, 0));
        wrong.count("2001:db8::1", 0);
    }
    assert!(!wrong.admits("2001:db8::2", &limits, WrongCodes::PERIOD - 1));
    assert!(
        wrong.admits("192.0.2.1", &limits, 0)
            && wrong.admits("2001:db8::1", &limits, WrongCodes::PERIOD)
    );
}
