use std::collections::HashMap;

use engine::{
    Level, Situation,
    games::pallanguzhi::{Ring, Search},
    message::Job,
    search::slices::finish,
    service::Service,
};
use rand::{SeedableRng, rngs::SmallRng, seq::IteratorRandom};
use rules::{Game, Hole, Next, Position, Rounds, Ruleset, Setup, Side, Sowing, Variant};

use crate::{only_move, reviews::review};

fn all_rules() -> impl Iterator<Item = Ruleset> {
    Ruleset::all().filter(|rules| rules.variant() == Variant::Pallanguzhi)
}

fn random_match(rules: Ruleset, seed: u64) -> Game {
    let mut game = Game::new(rules.with_rounds(Rounds::Three).setup());
    let mut random = SmallRng::seed_from_u64(seed);
    while let Some(sowing) = game.sowings().choose(&mut random) {
        game.play(sowing.pit).unwrap();
    }
    game
}

fn proven(game: &Game) -> Option<i16> {
    let bounds = finish(Search::new(game, 3_000_000).bounds(i16::MIN..=i16::MAX, &|| false));
    (bounds.start() == bounds.end()).then_some(*bounds.start())
}

fn proven_after(game: &Game, sowing: &Sowing) -> Option<i16> {
    match sowing.next {
        Next::Over => Some(sowing.after.lead()),
        _ => proven(&game.after(sowing)).map(|value| -value),
    }
}

/// The value by `rules` alone, with every line played out, unless that takes over `budget` moves.
fn played_out(game: &Game, known: &mut HashMap<Position, i16>, budget: &mut u32) -> Option<i16> {
    let has_no_history = game.since_capture().is_empty();
    if let Some(&value) = known.get(&game.position()).filter(|_| has_no_history) {
        return Some(value);
    }
    let mut best = i16::MIN;
    for sowing in game.sowings() {
        *budget = budget.checked_sub(1)?;
        best = best.max(match sowing.next {
            Next::Over => sowing.after.lead(),
            _ => -played_out(&game.after(&sowing), known, budget)?,
        });
    }
    if has_no_history {
        known.insert(game.position(), best);
    }
    Some(best)
}

#[test]
fn the_searchs_move_equals_the_rules() {
    for (rules, seed) in all_rules().flat_map(|rules| (0..60).map(move |seed| (rules, seed))) {
        for ply in random_match(rules, seed).plies() {
            let ring = Ring::new(&ply.before, rules);
            let board = ring.board(&ply.before, 0);
            for place in ring.moves(board) {
                let expected = ply.before.sow(ring.pit(place).unwrap(), rules).unwrap();
                let sown = ring.sow(board, place);
                let [theirs, own] = ring.rows(sown.board).map(|row| row.seeds());
                let mut gain = sown.gain;
                assert_eq!(sown.is_endless || theirs == 0, expected.next == Next::Over);
                match expected.next {
                    Next::Over => gain += own - theirs,
                    _ => assert_eq!(sown.board, ring.board(&expected.next_position(), 1)),
                }
                assert_eq!(gain, i32::from(expected.after.lead() - ply.before.lead()));
            }
        }
    }
}

#[test]
fn proofs_agree_with_playing_every_line_out() {
    let (mut compared, mut with_history) = (0, 0);
    for (rules, seed) in all_rules().flat_map(|rules| (0..6).map(move |seed| (rules, seed))) {
        for round in random_match(rules, seed).rounds() {
            let mut known = HashMap::new();
            for game in (0..round.plies().len())
                .rev()
                .map(|plies| round.prefix(plies))
            {
                let Some(value) = played_out(&game, &mut known, &mut 3_000) else {
                    break;
                };
                assert_eq!(proven(&game), Some(value), "{:?} {game}", round.setup());
                compared += 1;
                with_history += usize::from(game.since_capture().len() > 3);
            }
        }
    }
    assert!(
        compared > 500 && with_history > 50,
        "{compared} {with_history}"
    );
}

#[test]
fn the_first_round_is_solved_with_five_seeds_and_with_six() {
    for (seeds, values) in [
        (5, [6, 0, 8, 10, 14, 12, 2]),
        (6, [-4, 2, -2, -6, -12, -2, -6]),
    ] {
        let usual = Variant::Pallanguzhi.setup();
        let start = usual.start.shape().even(seeds).unwrap();
        let game = Game::new(Setup { start, ..usual });
        let found = game.sowings().map(|sowing| proven_after(&game, &sowing));
        assert_eq!(found.collect::<Vec<_>>(), values.map(Some));
    }
}

#[test]
fn master_plays_a_best_move_in_every_round_of_a_match() {
    let whole = random_match(Variant::Pallanguzhi.rules(), 1);
    let mut service = Service::new();
    for game in (0..whole.plies().len()).map(|plies| whole.prefix(plies)) {
        let job = Job::Move {
            situation: Situation::of(&game),
            level: Level::Master,
            seed: 0,
        };
        let pit = only_move(&service.run(job.within(&game)));
        assert_eq!(
            proven_after(&game, &game.sowing(pit).unwrap()),
            proven(&game)
        );
    }
}

#[test]
fn each_round_of_a_match_gets_an_exact_review() {
    let rounds = random_match(Variant::Pallanguzhi.rules(), 2).rounds();
    let second = &rounds[1].setup();
    assert!(
        second.opener == Side::North
            && second.start[Hole::NearStore] + second.start[Hole::FarStore] > 0
    );
    assert!(rounds.iter().all(|round| review(round).is_exact()));
}
