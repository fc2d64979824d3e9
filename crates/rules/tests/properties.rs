use proptest::{prelude::*, test_runner::RngSeed};
use rand::{RngExt, SeedableRng, rngs::SmallRng};
use rules::{CaptureRule, Game, Next, Pit, Position, Setup, Side, Step};

/// Each sowing stores a stone or brings its stones nearer the store, so no game is this long.
const MAX_PLIES: usize = 10_000;

fn random_game(setup: Setup, rng: &mut SmallRng) -> Game {
    let mut game = Game::new(setup);
    while !game.is_over() {
        let pits: Vec<Pit> = game.position().legal_pits().collect();
        assert!(!pits.is_empty(), "no move in {}", game.position());
        let ply = game.play(pits[rng.random_range(0..pits.len())]).unwrap();
        assert_eq!(ply.sowing.after.total(), setup.start.total());
        assert!(game.plies().len() < MAX_PLIES);
    }
    assert_eq!(game.position().in_play(), 0);
    game
}

fn setups() -> impl Strategy<Value = Setup> {
    let count = prop_oneof![3 => Just(0u8), 8 => 1..8u8, 1 => 8..45u8];
    let start = prop::array::uniform14(count)
        .prop_filter_map("too many stones", |counts| Position::new(counts).ok());
    let capture = prop_oneof![Just(CaptureRule::Standard), Just(CaptureRule::Empty)];
    let opener = prop_oneof![Just(Side::South), Just(Side::North)];
    (start, capture, opener).prop_map(|(start, capture, opener)| Setup {
        start,
        capture,
        opener,
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_game_keeps_its_stones_ends_and_round_trips(setup in setups(), seed: u64) {
        let game = random_game(setup, &mut SmallRng::seed_from_u64(seed));
        prop_assert_eq!(Game::replay(setup, &game.to_string()), Ok(game));
        prop_assert_eq!(setup.start.to_string().parse(), Ok(setup.start));
    }

    #[test]
    fn a_moves_steps_lead_to_the_board_after_it(setup in setups(), seed: u64) {
        let game = random_game(setup, &mut SmallRng::seed_from_u64(seed));
        for ply in game.plies() {
            let (mut counts, mut hand, mut next) = (ply.before.counts(), 0, Next::Pass);
            for step in game.steps(ply) {
                match step {
                    Step::Skip(_) | Step::Onward | Step::Spare(_) | Step::Halt(_) => prop_assert!(false, "{step:?} is not Kalah's"),
                    Step::Lift { pit, stones } => {
                        hand = std::mem::take(&mut counts[pit.index()]);
                        prop_assert_eq!(hand, stones);
                    }
                    Step::Drop(hole) => {
                        hand -= 1;
                        counts[hole.index()] += 1;
                    }
                    Step::Capture { pit, store, stones } | Step::Sweep { pit, store, stones } => {
                        prop_assert_eq!(std::mem::take(&mut counts[pit.index()]), stones);
                        counts[store.index()] += stones;
                    }
                    Step::End => next = Next::Over,
                    Step::Again => next = Next::Again,
                }
            }
            prop_assert_eq!((counts, hand, next), (ply.sowing.after.counts(), 0, ply.sowing.next));
        }
    }

    #[test]
    fn a_quiet_sowing_changes_only_the_holes_on_its_path(setup in setups()) {
        for pit in setup.start.legal_pits() {
            let sowing = setup.start.sow(pit, setup.capture).unwrap();
            let mut counts = setup.start.counts();
            counts[pit.index()] = 0;
            sowing.path().for_each(|hole| counts[hole.index()] += 1);
            let quiet = sowing.capture.is_none() && sowing.sweep.is_none();
            prop_assert_eq!(counts == sowing.after.counts(), quiet);
        }
    }
}

#[test]
fn a_hundred_thousand_games_end_under_every_rule_set() {
    let mut rng = SmallRng::seed_from_u64(9);
    for stones in 3..=6 {
        for capture in [CaptureRule::Standard, CaptureRule::Empty] {
            let setup = Setup {
                start: Position::start(stones).unwrap(),
                capture,
                ..Setup::STANDARD
            };
            for _ in 0..100_000 {
                assert!(random_game(setup, &mut rng).outcome().is_some());
            }
        }
    }
}
