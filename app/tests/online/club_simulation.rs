//! Whole tournaments among the real clients: on a bad network, and for what they cost.

use std::collections::{BTreeMap, BTreeSet};

use app::play::Verdict;
use protocol::{
    ClubCode,
    club::{MemberId, Request},
    room::Pace,
};
use rand::RngExt;

use crate::{DAY, SECOND, club_players::name_of, server::Meter, world::World};

/// What a child does next: a move, the pairing's other game, or back to the club.
fn play_on(world: &mut World, tab: usize, code: ClubCode) {
    let is_at_table = world.tabs[tab].address.starts_with("/join/");
    if is_at_table
        && world
            .seat(tab)
            .table
            .is_none_or(|table| table.facts.ending.is_none())
    {
        if world.seat(tab).table.is_some_and(|table| table.can_move()) {
            world.sow_at_random(tab);
        }
        return;
    }
    let own = world.seen(tab).own_tables().to_vec();
    match own
        .iter()
        .find(|table| !is_at_table || table.code != world.code(tab))
    {
        Some(table) => world.visit(tab, &table.code.join_path()),
        None if is_at_table => world.visit(tab, &code.path()),
        None => {}
    }
}

/// Tab 0 organises, and does not play. Everyone else moves every `pause`, after whatever `trouble` does.
fn play_rounds(
    world: &mut World,
    code: ClubCode,
    rounds: usize,
    pause: u64,
    mut trouble: impl FnMut(&mut World),
) {
    for _ in 0..5000 {
        let held = world.seen(0).tournament.clone();
        if held.as_ref().is_none_or(|held| !held.rounds.is_under_way()) {
            if held
                .as_ref()
                .is_some_and(|held| held.rounds.rounds().len() == rounds)
            {
                return;
            }
            world.ask(
                0,
                Request::StartRound {
                    after: held.map(|held| held.last_round()),
                    with_absent: true,
                },
            );
        }
        trouble(world);
        world.pass(pause);
        (1..world.tabs.len()).for_each(|tab| play_on(world, tab, code));
    }
    panic!("the tournament never ended");
}

fn class(seed: u64, players: usize, pace: Pace) -> (World, ClubCode) {
    let mut world = World::seeded(seed, players + 1);
    let code = world.found(0, pace);
    world.ask(0, Request::SitOut { sits_out: true });
    (1..=players).for_each(|tab| world.join(tab, code, &name_of(tab)));
    (world.network.latency, world.server.call_time) = (60, 30);
    (world, code)
}

#[test]
fn every_result_counts_once_through_lost_calls_dead_sockets_and_restarts() {
    let seeds = std::env::var("CLUB_SEEDS").map_or(8, |seeds| seeds.parse().unwrap());
    for seed in 0..seeds {
        let players = 4 + 2 * (seed as usize % 2);
        let (mut world, code) = class(
            seed,
            players,
            [Pace::Clock, Pace::Relaxed][seed as usize / 2 % 2],
        );
        (world.server.call_loss, world.loss) = (30, 0.2);
        play_rounds(&mut world, code, 3, SECOND, |world| {
            // Some of the trouble comes while a call is on its way.
            let (wait, tab) = (
                world.random.random_range(0..200),
                world.random.random_range(0..=players),
            );
            world.pass(wait);
            match world.random.random_range(0..40) {
                0 | 1 => world.restart_server(),
                2 => world.network.kill_sockets_of(tab),
                3 => world.break_sockets(tab),
                4 => world.reload(tab),
                5 => world.set_offline(tab, true),
                6..20 if world.tabs[tab].is_offline => world.set_offline(tab, false),
                _ => {}
            }
        });
        (0..=players).for_each(|tab| world.set_offline(tab, false));
        world.pass(600 * SECOND);

        // Each player's own history is a second count, made from what their rooms told them.
        let counted = |tab: usize| {
            let history = world.history(tab);
            let opponents = BTreeSet::from_iter(
                history
                    .iter()
                    .map(|game| &game.friend.as_ref().unwrap().name),
            );
            assert_eq!((history.len(), opponents.len()), (6, 3), "seed {seed}");
            let points = history.iter().map(|game| match game.verdict {
                Verdict::Win => 2,
                Verdict::Draw => 1,
                Verdict::Loss => 0,
            });
            (tab as MemberId + 1, points.sum::<u32>())
        };
        let expected = Vec::from_iter((1..=players).map(counted));
        assert_eq!(world.points(), expected, "seed {seed}");
        assert_eq!(world.server.results.len(), 3 * players, "seed {seed}");
    }
}

/// `--nocapture` prints the figures in docs/hosting.md.
#[test]
fn a_lesson_of_64_stays_within_our_limits_and_a_few_a_day_fit_the_free_plan() {
    let (mut world, code) = class(1, 63, Pace::Clock);
    world.visit(0, &app::online::club_path(code, true));
    let mut tries = BTreeMap::from([(0, (0, 0))]);
    play_rounds(&mut world, code, 5, 4 * SECOND, |world| {
        tries.insert(
            world.now,
            (
                world.server.meter.gate_tries,
                world.server.meter.worker_tries,
            ),
        );
    });
    let minute = |(&time, &(gate, worker)): (&u64, &(u64, u64))| {
        let (_, before) = tries
            .range(..=time.saturating_sub(60 * SECOND))
            .next_back()
            .unwrap();
        (gate - before.0).max(worker - before.1)
    };
    let busiest = tries.iter().map(minute).max().unwrap();
    println!("The busiest minute had {busiest} tries from the school's address.");
    assert!(busiest < referee::Limits::default().tries_per_minute);
    assert_eq!(world.server.results.len(), 5 * 31 * 2);

    (0..64).for_each(|tab| world.close(tab));
    world.pass(400 * DAY);
    assert!(!world.server.holds("{"));
    assert!(Meter::games_a_day(&[world.server.meter], 64.0) >= 5.0);
}
