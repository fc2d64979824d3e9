use std::collections::HashSet;

use proptest::{prelude::*, test_runner::RngSeed};
use rand::{SeedableRng, rngs::SmallRng, seq::IteratorRandom};
use rules::{Game, Hole, MoveError, Next, Pit, Position, Ruleset, Setup, Side, Step, Variant};

use crate::{sowings, vectors};

const MOST_PLIES: usize = 2_000;

fn perft(position: Position, rules: Ruleset, depth: u32) -> u64 {
    let sowings = position
        .shape()
        .pits()
        .filter_map(|pit| position.sow(pit, rules).ok());
    match depth {
        1 => sowings.count() as u64,
        _ => sowings
            .map(|sowing| perft(sowing.next_position(), rules, depth - 1))
            .sum(),
    }
}

/// Plays to the end, and checks that no stone is lost on the way.
pub fn random_game(setup: Setup, random: &mut SmallRng) -> Game {
    let mut game = Game::new(setup);
    while !game.is_over() {
        let board = game.position();
        let filled = board
            .shape()
            .pits()
            .filter(|&pit| board[Hole::Near(pit)] > 0);
        let pit = filled
            .choose(random)
            .unwrap_or_else(|| panic!("no move in {board}"));
        match game.play(pit) {
            Ok(ply) => assert_eq!(ply.sowing.after.total(), setup.start.total()),
            Err(_) => assert!(game.sowings().next().is_some(), "no move in {board}"),
        }
        assert!(game.plies().len() < MOST_PLIES);
    }
    assert!(game.position().in_play() == 0 && game.outcome().is_some());
    game
}

/// Each move's steps, carried out in order, must lead to the board after it.
pub fn assert_told(game: &Game) {
    for ply in game.plies() {
        let (mut counts, mut hand, mut next) = ([0; Hole::MOST], 0, Next::Pass);
        let holes = || ply.before.shape().holes();
        holes().for_each(|hole| counts[hole.index()] = ply.before[hole]);
        for step in game.steps(ply) {
            match step {
                Step::Skip(_) | Step::Wipe(_) | Step::Onward | Step::Spare(_) | Step::Halt(_) => {}
                Step::Lift { pit, stones } => {
                    assert_eq!(
                        (hand, std::mem::take(&mut counts[pit.index()])),
                        (0, stones)
                    );
                    hand = stones;
                }
                Step::Drop(hole) => {
                    hand -= 1;
                    counts[hole.index()] += 1;
                }
                Step::Capture { pit, store, stones }
                | Step::Reap { pit, store, stones }
                | Step::Sweep { pit, store, stones } => {
                    assert_eq!(std::mem::take(&mut counts[pit.index()]), stones);
                    counts[store.index()] += stones;
                }
                Step::Close(pit) => {
                    assert!(counts[pit.index()] == 0 && ply.sowing.after.is_closed(pit));
                }
                Step::Drain { pit, store } => {
                    assert!(ply.before.is_closed(pit));
                    counts[pit.index()] -= 1;
                    counts[store.index()] += 1;
                }
                Step::End => next = Next::Over,
                Step::Again => next = Next::Again,
            }
        }
        let told: Vec<_> = holes().map(|hole| counts[hole.index()]).collect();
        assert_eq!(
            (told, hand, next),
            (ply.sowing.after.counts(), 0, ply.sowing.next)
        );
    }
}

/// Boards of any game, with many empty pits and some piles that lap the board.
pub fn setups(rules: Vec<Ruleset>) -> impl Strategy<Value = Setup> {
    let count = prop_oneof![3 => Just(0u8), 8 => 1..8u8, 1 => 8..45u8];
    let parts = (
        prop::sample::select(rules),
        prop::collection::vec(count, Hole::MOST),
        prop::sample::select(&Side::BOTH[..]),
    );
    parts.prop_filter_map("too many stones", |(rules, counts, opener)| {
        let start = rules.shape().board(&counts[..rules.shape().size()]).ok()?;
        Some(Setup {
            start,
            rules,
            opener,
        })
    })
}

#[test]
fn move_sequences_are_counted_right() {
    for setup in Variant::ALL.map(Variant::setup) {
        for row in vectors(setup.variant(), "perft") {
            let count = perft(setup.start, setup.rules, row[0].parse().unwrap());
            assert_eq!(count.to_string(), row[1], "{} {row:?}", setup.rules);
        }
    }
}

#[test]
fn whole_games_end_with_the_right_totals() {
    for variant in Variant::ALL {
        for row in vectors(variant, "games") {
            let game = Game::replay(variant.setup(), &row[0]).unwrap();
            assert!(game.is_over(), "{row:?}");
            assert_eq!(
                Side::BOTH.map(|side| game.store(side).to_string()),
                row[1..]
            );
        }
    }
}

#[test]
fn sowings_give_the_right_board_and_mover() {
    for (game, row) in Variant::ALL.into_iter().flat_map(sowings) {
        let sowing = game.plies()[0].sowing;
        let next = match sowing.next {
            Next::Again => "again",
            Next::Pass => "pass",
            Next::Over => "over",
        };
        assert_eq!(
            [&sowing.after.to_string(), next],
            [&row[2], &row[3]],
            "{row:?}"
        );
        assert_told(&game);
    }
}

#[test]
fn a_hundred_thousand_games_end_from_each_start_that_is_offered() {
    let mut random = SmallRng::seed_from_u64(9);
    for rules in Ruleset::all() {
        let game = rules.description();
        // A game's choices of house rules share a hundred thousand between them.
        let is_alike = |other: &Ruleset| {
            other.variant() == rules.variant() && other.is_usual() == rules.is_usual()
        };
        let sharers = Ruleset::all().filter(is_alike).count();
        for &stones in Some(game.stone_choices)
            .filter(|choices| !choices.is_empty())
            .unwrap_or(&[game.stones])
        {
            let setup = Setup {
                start: game.shape.even(stones).unwrap(),
                ..rules.setup()
            };
            for number in 0..100_000 / sharers {
                let game = random_game(setup, &mut random);
                if number < 2_000 / sharers {
                    assert_told(&game);
                }
            }
        }
    }
}

#[test]
fn a_pit_beyond_the_row_is_refused() {
    for setup in Variant::ALL.map(Variant::setup) {
        let shape = setup.start.shape();
        for pit in Pit::ALL.into_iter().filter(|&pit| !shape.has(pit)) {
            assert_eq!(
                Game::new(setup).play(pit),
                Err(MoveError::NotAPit(shape.row()))
            );
        }
    }
}

#[test]
fn all_names_differ_and_are_read_back() {
    for (place, variant) in Variant::ALL.into_iter().enumerate() {
        assert_eq!(
            (variant.name().parse(), variant as usize),
            (Ok(variant), place)
        );
    }
    let names: Vec<_> = Ruleset::all().map(|rules| rules.to_string()).collect();
    assert!(
        names
            .iter()
            .map(|name| name.parse())
            .eq(Ruleset::all().map(Ok))
    );
    assert_eq!(names.iter().collect::<HashSet<_>>().len(), names.len());
    assert_eq!(names[..4], ["standard", "empty", "avalanche", "oware"]);
    for unknown in ["", "kalah", "Oware", "oware_empty", "empty_"] {
        assert!(unknown.parse::<Ruleset>().is_err(), "{unknown}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1_000, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_game_keeps_its_stones_ends_is_told_and_round_trips(setup in setups(Ruleset::all().collect()), seed: u64) {
        let game = random_game(setup, &mut SmallRng::seed_from_u64(seed));
        assert_told(&game);
        prop_assert_eq!(Game::replay(setup, &game.to_string()), Ok(game));
        prop_assert_eq!(setup.start.to_string().parse(), Ok(setup.start));
    }
}
