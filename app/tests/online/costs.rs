//! What slow games use of Cloudflare's free plan. `--nocapture` prints the figures in docs/hosting.md.

use crate::{DAY, HOUR, SECOND, server::Meter, world::World};

const GAMES: u64 = 40;
const OPENINGS: u64 = 20;

/// Two who get pushes, and have finished a game at each of `old_tables`.
fn friends(seed: u64, old_tables: usize) -> World {
    let mut world = World::seeded(seed, 2);
    world.introduce(0, "नानी");
    world.introduce(1, "Asha");
    for _ in 0..old_tables {
        world.add_table("12");
        world.resign(0);
    }
    (world.network.latency, world.server.meter) = (150, Meter::default());
    world
}

/// A table's whole life, for one game of random moves. The two apps are opened 20 times in all over
/// three days, each time at the list and then the table, and each but the last ends by handing the turn
/// to a friend who has gone, and is pushed. A move takes ten seconds. The pair has finished games at
/// `old_tables` too.
fn play(seed: u64, old_tables: usize) -> Meter {
    // The rest of the older tables' lives is counted among the costs of their own games.
    let [mut world, mut without_game] = [(); 2].map(|()| friends(seed, old_tables));
    (0..2).for_each(|tab| without_game.close(tab));
    without_game.pass(100 * DAY);
    let code = world.add_table("");
    for meetings_left in (0..OPENINGS / 2).rev() {
        // The last meeting plays the game out. The others have two turns that the friend is there for.
        for turn in 0..if meetings_left == 0 { 200 } else { 3 } {
            let Some(mover) = (0..2).find(|&tab| world.table(tab).can_move()) else {
                break;
            };
            if turn == 2 && meetings_left > 0 {
                world.close(1 - mover);
            }
            while world.table(mover).can_move() {
                world.pass(10 * SECOND);
                world.sow_at_random(mover);
            }
            world.pass(SECOND);
        }
        (0..2).for_each(|tab| world.close(tab));
        world.pass(3 * DAY / (OPENINGS / 2));
        for tab in (0..2).filter(|_| meetings_left > 0) {
            for address in ["/online", &code.join_path()] {
                world.visit(tab, address);
                world.pass(3 * SECOND);
            }
        }
    }
    assert_eq!(world.history(0).len(), old_tables + 1);
    world.pass(100 * DAY);
    assert!(world.server.record(code).is_none());
    let (all, older) = (world.server.meter, without_game.server.meter);
    Meter {
        calls: all.calls - older.calls,
        rows: all.rows - older.rows,
        ..all
    }
}

/// The same game between friends who never meet, so that every turn is a visit and a push.
fn play_by_post(seed: u64) -> Meter {
    let mut world = friends(seed, 0);
    let code = world.add_table("");
    world.pass(SECOND);
    for tab in [0, 1].into_iter().cycle() {
        (0..2).for_each(|tab| world.close(tab));
        world.pass(2 * HOUR);
        world.visit(tab, &code.join_path());
        world.pass(3 * SECOND);
        if !world.table(tab).can_move() {
            break;
        }
        while world.table(tab).can_move() {
            world.pass(10 * SECOND);
            world.sow_at_random(tab);
        }
        world.pass(SECOND);
    }
    assert!((0..2).all(|tab| world.history(tab).len() == 1));
    (0..2).for_each(|tab| world.close(tab));
    world.pass(100 * DAY);
    world.server.meter
}

#[test]
fn fifteen_hundred_games_a_day_fit_the_free_plan_when_each_takes_three_days() {
    // Each visit to the Online tab asks whether the server is there, and each player fetches the push key.
    let (visits, keys) = (OPENINGS as f64, 2.0);
    for old_tables in [0, 4] {
        println!("Over three days, with {old_tables} older tables:");
        let games: Vec<_> = (0..GAMES).map(|seed| play(seed, old_tables)).collect();
        assert!(Meter::games_a_day(&games, visits + keys) >= 1500.0);
    }
    println!("With a push for every turn:");
    let games: Vec<_> = (0..GAMES).map(play_by_post).collect();
    assert!(Meter::games_a_day(&games, keys) >= 1500.0);
}

#[test]
fn an_open_app_with_forty_quiet_tables_causes_under_200_object_requests_an_hour() {
    let mut world = World::new(2);
    (0..40).for_each(|_| _ = world.add_table("12"));
    (0..2).for_each(|tab| world.close(tab));
    world.pass(DAY);
    world.server.meter = Meter::default();
    world.visit(1, "/online");
    for _ in 0..12 {
        world.pass(HOUR / 12);
        world.break_sockets(1);
    }
    let requests = [20.0, 1.0].map(|ratio| world.server.meter.object_requests(ratio));
    println!(
        "Object requests in an hour with 12 reconnections, at 20 to 1 and at 1 to 1: {requests:.0?}"
    );
    assert!(requests[1] <= 200.0 && world.standings(1).len() == 40);
}
