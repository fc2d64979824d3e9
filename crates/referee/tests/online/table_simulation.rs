//! Two games at each of many tables, on a faulty network, with days passing between visits. Some apps
//! are of version 1, moves are taken back, and seats pass between four devices.
//! `TABLES=100000` runs more of them.

use protocol::{
    Ending, ErrorCode, Token,
    client::{Action, Connection, Event, Phase, Table, TableAction, Ticket},
    table::Pace,
};
use rand::RngExt;
use rules::{Setup, Side};

use crate::{DAY, SECOND, table::sitter, world::World};

const DEVICES: usize = 4;

/// How many tables saw each of these, to show that the simulation reaches them.
#[derive(Debug, Default)]
struct Seen {
    old_apps: u64,
    take_backs: u64,
    moved_seats: u64,
    claims: u64,
    played_out: u64,
}

#[test]
fn no_acknowledged_move_is_lost_and_nobody_waits_for_ever() {
    let tables = std::env::var("TABLES").map_or(1500, |count| count.parse().unwrap());
    let mut seen = Seen::default();
    for seed in 0..tables {
        let (world, seated) = std::panic::catch_unwind(|| play(seed))
            .unwrap_or_else(|_| panic!("seed {seed} failed"));
        let last = world.table(seated[0]).unwrap();
        seen.old_apps += u64::from(!last.company.can_ask);
        seen.take_backs += u64::from(last.company.undone > 0);
        seen.moved_seats += u64::from(seated != [0, 1]);
        seen.claims += u64::from(matches!(last.phase, Phase::Over(Ending::Claimed(_))));
        seen.played_out += u64::from(last.phase == Phase::Over(Ending::PlayedOut));
    }
    println!("{seen:?}");
    let counts = [
        seen.old_apps,
        seen.take_backs,
        seen.moved_seats,
        seen.claims,
        seen.played_out,
    ];
    assert!(counts.iter().all(|&count| count > tables / 100));
}

/// Returns the devices that hold the seats at the end.
fn play(seed: u64) -> (World, [usize; 2]) {
    let mut world = World::new(seed, DEVICES);
    world.mishap = world.random.random_range(0.0..0.05);
    world.latency = world.random.random_range(10..400);
    let pace = if seed % 8 < 2 {
        Pace::Clock
    } else {
        Pace::Relaxed
    };
    for (number, device) in (0..).zip(&mut world.devices) {
        device.sitter = sitter("name", pace).filter(|_| seed % 8 != 7 - number || number > 1);
    }
    let host = Token::new(world.random.random());
    world.enter(0, Ticket::for_table(Setup::STANDARD, host, seed));
    for _ in 0..20_000 {
        world.pass_some(0..2 * SECOND);
        (0..DEVICES).for_each(|device| look_and_act(&mut world, device));
        if let [Some(south), Some(north)] = Side::BOTH.map(|side| has_finished(&world, side)) {
            return (world, [south, north]);
        }
        let device = world.random.random_range(0..DEVICES);
        world.misfortune(device);
        if world.random.random_ratio(1, 60)
            && world.table(1).is_some_and(|table| table.confirmed > 0)
        {
            pass_days(&mut world);
        }
    }
    panic!(
        "the games never ended: {:#?}",
        [0, 1, 2, 3].map(|device| (world.connection(device), world.table(device)))
    );
}

/// The device in this seat, if it shows the server's second game, ended.
fn has_finished(world: &World, side: Side) -> Option<usize> {
    let (game, ending) = world.server.results.get(&(world.code(0), 2))?;
    let shows = |table: Table| {
        (table.side, table.number, &table.game, table.phase)
            == (Some(side), 2, game, Phase::Over(*ending))
    };
    (0..DEVICES).find(|&device| {
        world.connection(device) == Some(Connection::Connected)
            && world.table(device).is_some_and(shows)
    })
}

fn pass_days(world: &mut World) {
    (0..DEVICES).for_each(|device| world.leave(device));
    world.pass_some(0..DAY * 10 / 3);
    world.server.run_alarms(world.now);
    for device in 0..DEVICES {
        if let Some(ticket) = world.devices[device].ticket.clone() {
            world.enter(device, ticket);
        }
    }
}

fn look_and_act(world: &mut World, device: usize) {
    let has_come = |world: &World, device| world.table(device).is_some();
    match world.connection(device) {
        None if has_come(world, device - 1)
            && (device == 1 || world.random.random_ratio(1, 100)) =>
        {
            world.join(device, world.code(0))
        }
        Some(Connection::Stopped(ErrorCode::TakenOver | ErrorCode::SeatMoved)) => {
            world.report(device, Event::Retry)
        }
        Some(Connection::Stopped(code)) => panic!("stopped: {code}"),
        _ => {}
    }
    let Some(table) = world.table(device) else {
        return;
    };
    let acknowledged = table.game.prefix(table.confirmed).to_string();
    assert!(
        world
            .server
            .lines
            .contains(&(world.code(device), table.number, acknowledged)),
        "told of moves that were not stored"
    );

    let (company, whim, is_yes) = (
        &table.company,
        world.random.random_range(0..1000),
        world.random.random(),
    );
    let at_table = match table.side {
        None => (whim < 20).then_some(TableAction::AskSeat(Side::BOTH[whim % 2])),
        Some(_) if company.seat_ask.is_some() && whim < 300 => {
            Some(TableAction::AnswerSeat(is_yes))
        }
        Some(_) if company.take_back != [false; 2] && whim < 600 => {
            Some(TableAction::AnswerTakeBack(is_yes))
        }
        Some(_) if whim < 20 => Some(TableAction::AskTakeBack),
        Some(_) if whim == 20 => Some(TableAction::Concede {
            calls_off: !table.game.have_both_moved(),
        }),
        Some(_) if whim < 200 && table.phase != Phase::Playing => Some(TableAction::Unask),
        Some(_) => None,
    };
    match (at_table, world.devices[device].sitter.clone()) {
        (Some(action), Some(_)) => world.act_at_table(device, action),
        (None, Some(sitter)) if whim > 980 => {
            world.drive(device, |client, _| client.set_sitter(sitter.person, is_yes))
        }
        _ if table.phase != Phase::Playing && table.number == 1 => {
            world.act(device, Action::Rematch)
        }
        _ if table.can_claim(world.now) => world.act(device, Action::Claim),
        _ if table.can_move() => {
            let pit = world.random_move(&table);
            world.act(device, Action::Move(pit));
        }
        _ => {}
    }
}
