//! A lasting table's deadlines, and what it stores and tells.

use protocol::{
    Ending, Name,
    client::{Action, Phase, Ticket},
    room::Pace,
};
use referee::{Limits, WrongCodes, room::RoomState};
use rules::{Next, Pit, Rounds, Setup, Side, Variant};

use crate::{DAY, SECOND, token, world::World};

/// Device 0 has invited. Messages take no time.
fn invited(pace: Pace) -> World {
    invited_to(Setup::STANDARD, pace)
}

fn invited_to(setup: Setup, pace: Pace) -> World {
    let mut world = World::new(1, 4);
    (world.latency, world.pace) = (0, pace);
    for (device, name) in world
        .devices
        .iter_mut()
        .zip(["नानी", "Asha", "third", "fourth"])
    {
        device.person.name = Name::new(name);
    }
    world.enter(0, Ticket::create(setup, token(1), 1));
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

fn ask(world: &mut World, device: usize, action: Action) {
    world.act(device, action);
    world.pass(0);
}

fn clocks(world: &World) -> [u64; 2] {
    Side::BOTH.map(|side| world.table(0).unwrap().clock(side, world.now).unwrap())
}

/// Every app is closed for this long. Returns whether the room is still there.
fn be_away(world: &mut World, duration: u64) -> bool {
    (0..4).for_each(|device| world.leave(device));
    world.pass(duration);
    let room = &world.server.rooms[world.code(0).as_str()].room;
    room.record.is_some() && !room.has_expired(world.now)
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
    world.pass(DAY);
    assert!(world.server.record(world.code(0)).is_none());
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
    world.pass(10 * SECOND);
    sow(&mut world, 0, 6);
    assert_eq!(clocks(&world), [293 * SECOND, 300 * SECOND]);
    world.restart_server();
    world.server.stay_down_until(world.now + 600 * SECOND);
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
fn a_clock_is_shown_running_until_the_room_has_the_move() {
    let mut world = under_way(Pace::Clock);
    world.act(0, Action::Move(Pit::new(6).unwrap()));
    let shown = world.table(0).unwrap();
    assert_eq!(shown.game.plies().len(), 3);
    let later = Side::BOTH.map(|side| shown.clock(side, world.now + 10 * SECOND));
    assert_eq!(later, [Some(290 * SECOND), Some(300 * SECOND)]);
}

#[test]
fn fault_57_both_clocks_go_back_with_the_board() {
    let mut world = under_way(Pace::Clock);
    let mut earlier = Vec::new();
    for (device, pit) in [(0, 6), (1, 6), (0, 5)] {
        earlier.push(clocks(&world));
        world.pass(7 * SECOND);
        sow(&mut world, device, pit);
    }
    for (asker, ply) in [(0, 2), (0, 0)] {
        ask(&mut world, asker, Action::AskTakeBack);
        world.pass(15 * SECOND);
        ask(&mut world, 1 - asker, Action::AnswerTakeBack(true));
        assert_eq!(
            (world.table(0).unwrap().confirmed, clocks(&world)),
            (2 + ply, earlier[ply])
        );
    }
}

#[test]
fn both_clocks_gain_half_a_minute_between_rounds_and_a_take_back_undoes_that() {
    let rules = Variant::Pallanguzhi.rules().with_rounds(Rounds::Three);
    let mut world = invited_to(rules.setup(), Pace::Clock);
    join(&mut world, 1);
    let (mover, before) = loop {
        let (game, before) = (world.table(0).unwrap().game.clone(), clocks(&world));
        let (mover, sowing) = (game.turn().unwrap().index(), game.sowings().next().unwrap());
        sow(&mut world, mover, sowing.pit.number());
        if sowing.next == Next::Over {
            break (mover, before);
        }
        assert_eq!(clocks(&world)[1 - mover], before[1 - mover]);
    };
    let gained = [mover, 1 - mover].map(|side| clocks(&world)[side] - before[side]);
    assert_eq!(gained, [33 * SECOND, 30 * SECOND]);

    ask(&mut world, mover, Action::AskTakeBack);
    ask(&mut world, 1 - mover, Action::AnswerTakeBack(true));
    assert_eq!(clocks(&world), before);
}

#[test]
fn a_clock_runs_out_though_nobody_is_there_and_the_game_is_dated_by_that() {
    let mut world = under_way(Pace::Clock);
    let flag_fall = world.now + 300 * SECOND;
    be_away(&mut world, 300 * SECOND);
    assert_eq!(
        world.server.record(world.code(0)).unwrap().ending(),
        Some(Ending::Claimed(Side::North))
    );
    world.pass(2 * DAY);
    come_back(&mut world, 0);
    assert_eq!(world.table(0).unwrap().facts.ended_at, Some(flag_fall));
}

#[test]
fn a_name_reaches_the_other_seat_and_no_watcher() {
    let mut world = under_way(Pace::Relaxed);
    join(&mut world, 2);
    let host = |device| world.table(device).unwrap().facts.people[0].clone();
    assert_eq!([host(1).name.as_str(), host(2).name.as_str()], ["नानी", ""]);
    assert_eq!(host(2).face, Some(1.into()));
}

#[test]
fn a_declined_claim_to_a_seat_bars_the_next_under_any_token() {
    let mut world = under_way(Pace::Relaxed);
    for pause in [DAY, 2 * DAY] {
        join(&mut world, 2);
        ask(&mut world, 2, Action::AskSeat(Side::South));
        assert_eq!(
            [0, 1].map(|device| world.table(device).unwrap().facts.seat_ask.is_some()),
            [false, true]
        );
        ask(&mut world, 1, Action::AnswerSeat(false));
        be_away(&mut world, pause - 1);
        join(&mut world, 3);
        assert!(!world.table(3).unwrap().facts.can_ask_seat);
        world.pass(1);
        (0..2).for_each(|device| come_back(&mut world, device));
    }
}

#[test]
fn whoever_asked_for_the_wrong_seat_can_ask_for_the_other() {
    let mut world = under_way(Pace::Relaxed);
    (2..4).for_each(|device| join(&mut world, device));
    ask(&mut world, 2, Action::AskSeat(Side::South));
    ask(&mut world, 3, Action::AskSeat(Side::North));
    assert_eq!(world.table(0).unwrap().facts.seat_ask, None);
    ask(&mut world, 2, Action::AskSeat(Side::North));
    assert_eq!(world.table(1).unwrap().facts.seat_ask, None);
    ask(&mut world, 0, Action::AnswerSeat(true));
    assert_eq!(world.table(2).unwrap().side, Some(Side::North));
}

#[test]
fn the_sample_of_a_stored_table_is_written_and_read() {
    let sample = include_str!("../samples/room-2.json").trim_end();
    let mut world = under_way(Pace::Clock);
    ask(&mut world, 1, Action::AskTakeBack);
    join(&mut world, 2);
    ask(&mut world, 2, Action::AskSeat(Side::North));
    let record = world.server.record(world.code(0)).unwrap();
    assert_eq!(world.server.stored(world.code(0)), sample);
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
