//! What a game uses of Cloudflare's free plan. `--nocapture` prints the figures in docs/hosting.md.

use protocol::{
    client::{Action, Phase},
    room::Pace,
};
use rules::Setup;

use crate::{SECOND, server::Meter, world::World};

const GAMES: u64 = 500;

/// One game with no rematch, from the first socket to the room's deletion. Each move takes 2 to 18
/// seconds, a host leaves the app to send the link, and one socket breaks in the middle.
fn play(pace: Pace, seed: u64) -> Meter {
    let mut world = World::new(seed, 2);
    if pace != Pace::Quick {
        world.pace = pace;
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
    loop {
        world.pass_some(2 * SECOND..18 * SECOND);
        let tables = [0, 1].map(|device| world.table(device).unwrap());
        let Some(mover) = tables.iter().position(|table| table.can_move()) else {
            assert!(matches!(tables[0].phase, Phase::Over(_)));
            assert!(tables[0].game.is_over() || pace == Pace::Clock);
            break;
        };
        let pit = world.random_move(&tables[mover]);
        world.act(mover, Action::Move(pit));
        if tables[mover].confirmed == 10 {
            world.break_socket(1 - mover);
        }
    }
    (0..2).for_each(|device| world.leave(device));
    world.pass(SECOND);
    world.server.run_alarms(u64::MAX);
    assert!(world.server.record(world.code(0)).is_none());
    world.server.meter
}

#[test]
fn fifteen_hundred_games_a_day_fit_the_free_plan() {
    for pace in [Pace::Relaxed, Pace::Clock, Pace::Quick] {
        let games: Vec<_> = (0..GAMES).map(|seed| play(pace, seed)).collect();
        println!("{pace:?}, at one sitting:");
        assert!(Meter::games_a_day(&games, 2.0) >= 1500.0);
    }
}
