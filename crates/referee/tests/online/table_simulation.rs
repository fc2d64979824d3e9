//! Two games at each of many tables, on a network that drops, repeats and delays messages. Days pass
//! between visits, moves are taken back, and seats pass between four devices.

use std::rc::Rc;

use protocol::{
    Ending, ErrorCode, Token,
    client::{Action, Connection, Event, Phase, Table, Ticket},
    room::{Attention, Pace},
};
use rand::RngExt;
use rules::{Setup, Side};

use crate::{DAY, SECOND, world::World};

const TABLES: u64 = 1500;
const DEVICES: usize = 4;

/// How many tables saw each of these, to show that the simulation reaches them.
#[derive(Debug, Default)]
struct Seen {
    take_backs: u64,
    moved_seats: u64,
    claims: u64,
    played_out: u64,
}

#[test]
fn no_acknowledged_move_is_lost_and_nobody_waits_for_ever() {
    let mut seen = Seen::default();
    for seed in 0..TABLES {
        let (world, seated) = std::panic::catch_unwind(|| play(seed))
            .unwrap_or_else(|_| panic!("seed {seed} failed"));
        let last = world.table(seated[0]).unwrap();
        seen.take_backs += u64::from(last.facts.undone > 0);
        seen.moved_seats += u64::from(seated != [0, 1]);
        seen.claims += u64::from(matches!(last.phase, Phase::Over(Ending::Claimed(_))));
        seen.played_out += u64::from(last.phase == Phase::Over(Ending::PlayedOut));
    }
    println!("{seen:?}");
    let counts = [
        seen.take_backs,
        seen.moved_seats,
        seen.claims,
        seen.played_out,
    ];
    assert!(counts.iter().all(|&count| count > TABLES / 100));
}

/// Returns the devices that hold the seats at the end.
fn play(seed: u64) -> (World, [usize; 2]) {
    let mut world = World::new(seed, DEVICES);
    world.mishap = world.random.random_range(0.0..0.05);
    world.latency = world.random.random_range(10..400);
    world.pace = if seed % 8 < 2 {
        Pace::Clock
    } else {
        Pace::Relaxed
    };
    let host = Token::new(world.random.random());
    world.enter(0, Ticket::create(Setup::STANDARD, host, seed));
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
    let shows = |table: Rc<Table>| {
        (table.side, table.facts.game, &table.game, table.phase)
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
            .contains(&(world.code(device), table.facts.game, acknowledged)),
        "told of moves that were not stored"
    );

    let (facts, luck, is_yes) = (
        &table.facts,
        world.random.random_range(0..1000),
        world.random.random(),
    );
    let request = match table.side {
        None => (luck < 20).then_some(Action::AskSeat(Side::BOTH[luck % 2])),
        Some(_) if facts.seat_ask.is_some() && luck < 300 => Some(Action::AnswerSeat(is_yes)),
        Some(_) if facts.take_back != [false; 2] && luck < 600 => {
            Some(Action::AnswerTakeBack(is_yes))
        }
        Some(_) if luck < 20 => Some(Action::AskTakeBack),
        Some(_) if luck == 20 => Some(Action::Concede {
            calls_off: !table.game.have_both_moved(),
        }),
        Some(_) if luck < 200 && table.phase != Phase::Playing => Some(Action::WithdrawRematch),
        Some(_) => None,
    };
    match request {
        Some(action) => world.act(device, action),
        None if luck > 980 => world.attend(
            device,
            if is_yes {
                Attention::Looking
            } else {
                Attention::Distracted
            },
        ),
        _ if table.phase != Phase::Playing && table.facts.game == 1 => {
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
