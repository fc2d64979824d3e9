//! What a slow game uses of Cloudflare's free plan. `--nocapture` prints the figures in docs/hosting.md.

use protocol::client::Action;
use rand::{RngExt, SeedableRng, rngs::SmallRng};

use crate::{DAY, SECOND, server::Meter, world::World};

const GAMES: u64 = 100;
const OPENINGS: u64 = 20;
const DAILY_ALLOWANCE: f64 = 100_000.0;

/// A table's whole life, for one game of random moves. The two apps are opened 20 times in all over
/// three days, each time at the list and then the table. A move takes ten seconds.
fn play(seed: u64) -> Meter {
    let (mut world, code) = World::friends(2);
    let mut random = SmallRng::seed_from_u64(seed);
    (0..2).for_each(|tab| world.introduce(tab, "name"));
    for meetings_left in (0..OPENINGS / 2).rev() {
        for _ in 0..if meetings_left == 0 { 200 } else { 4 } {
            let Some(mover) = (0..2).find(|&tab| world.live(tab).table.can_move()) else {
                break;
            };
            let pits: Vec<_> = world
                .live(mover)
                .table
                .game
                .position()
                .legal_pits()
                .collect();
            world.pass(10 * SECOND);
            world.act(
                mover,
                Action::Move(pits[random.random_range(0..pits.len())]),
            );
        }
        (0..2).for_each(|tab| world.close(tab));
        world.pass(3 * DAY / (OPENINGS / 2));
        for tab in (0..2).filter(|_| meetings_left > 0) {
            world.visit(tab, "/online");
            world.visit(tab, &code.join_path());
        }
    }
    assert_eq!(world.storages[0].history.len(), 1);
    world.pass(100 * DAY);
    assert!(world.server.record(code).is_none());
    world.server.meter
}

#[test]
fn fifteen_hundred_games_a_day_fit_the_free_plan_when_each_takes_three_days() {
    let games: Vec<_> = (0..GAMES).map(play).collect();
    let mean =
        |count: fn(&Meter) -> u64| games.iter().map(count).sum::<u64>() as f64 / GAMES as f64;
    // The Online tab asks once whether the server is there, and each player fetches the push key.
    let (probes, keys) = (OPENINGS as f64, 2.0);
    let objects = keys
        + mean(|game| game.upgrades + game.calls)
        + mean(|game| game.messages + game.pings) / 20.0;
    for (meter, used) in [
        (
            "Worker requests",
            probes + keys + mean(|game| game.upgrades + game.syncs),
        ),
        ("rows", mean(|game| game.rows)),
        ("object requests at 20 to 1", objects),
    ] {
        let daily = DAILY_ALLOWANCE / used;
        println!("{used:.1} {meter} allow {daily:.0} games a day");
        assert!(daily >= 1500.0);
    }
}
