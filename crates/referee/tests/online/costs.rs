//! What a game uses of Cloudflare's free plan. `--nocapture` prints the figures in docs/hosting.md.

use protocol::{
    client::{Action, Phase},
    room::Kind,
};
use rules::Setup;

use crate::{SECOND, server::Meter, world::World};

const GAMES: u64 = 500;
const DAILY_ALLOWANCE: f64 = 100_000.0;

/// One game with no rematch, from the first socket to the room's deletion. Each move takes 2 to 18
/// seconds, a host leaves the app to send the link, and one socket breaks in the middle.
fn play(kind: Kind, seed: u64) -> (Meter, usize) {
    let mut world = World::new(seed, 2);
    if kind == Kind::Invite {
        world.invite(0, Setup::STANDARD);
        world.pass(10 * SECOND);
        world.leave(0);
        world.pass(30 * SECOND);
        world.enter(0, world.devices[0].ticket.clone().unwrap());
        world.pass(60 * SECOND);
        world.join(1, world.code(0));
    } else {
        world.queue(0);
        world.pass(30 * SECOND);
        world.queue(1);
    }
    let plies = loop {
        world.pass_some(2 * SECOND..18 * SECOND);
        let tables = [0, 1].map(|device| world.table(device).unwrap());
        let Some(mover) = tables.iter().position(|table| table.can_move()) else {
            assert_eq!(tables[0].phase, Phase::Over(protocol::Ending::PlayedOut));
            break tables[0].confirmed;
        };
        let pit = world.random_move(&tables[mover]);
        world.act(mover, Action::Move(pit));
        if tables[mover].confirmed == 10 {
            world.break_socket(1 - mover);
        }
    };
    (0..2).for_each(|device| world.leave(device));
    world.pass(SECOND);
    world.server.run_alarms(u64::MAX);
    assert!(world.server.record(world.code(0)).is_none());
    (world.server.meter, plies)
}

#[test]
fn fifteen_hundred_games_a_day_fit_the_free_plan() {
    for kind in [Kind::Invite, Kind::Quick] {
        let games: Vec<_> = (0..GAMES).map(|seed| play(kind, seed)).collect();
        let mean = |name: &str, count: fn(&(Meter, usize)) -> u64| {
            let mean = games.iter().map(count).sum::<u64>() as f64 / GAMES as f64;
            println!("{kind:?}: {mean:.1} {name}");
            mean
        };
        mean("moves", |game| game.1 as u64);
        let upgrades = mean("upgrades", |game| game.0.upgrades);
        let calls = mean("calls and alarms", |game| game.0.calls);
        let messages = mean("messages and closes", |game| game.0.messages);
        let pings = mean("pings", |game| game.0.pings);
        let rows = mean("rows written", |game| game.0.rows);
        let requests = |ratio: f64| upgrades + calls + (messages + pings) / ratio;
        for (meter, used, must_fit) in [
            ("Worker requests", upgrades, true),
            ("rows", rows, true),
            ("object requests at 20 to 1", requests(20.0), true),
            ("object requests at 1 to 1", requests(1.0), false),
        ] {
            let daily = DAILY_ALLOWANCE / used;
            println!("{kind:?}: {used:.1} {meter} allow {daily:.0} games a day");
            assert!(daily >= 1500.0 || !must_fit);
        }
    }
}
