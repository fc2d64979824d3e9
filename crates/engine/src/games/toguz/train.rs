//! Trains the evaluation from nothing, by temporal-difference learning on the search's own games.

use rand::{
    RngExt, SeedableRng,
    rngs::Xoshiro256PlusPlus as Rng,
    seq::{IteratorRandom, SliceRandom},
};
use rules::Variant;

use super::{
    board::{Board, ROW},
    evaluation::{Evaluation, INPUTS, ONE, WIDTH, inputs, material},
    search::Search,
};
use crate::search::{network::Network, slices::finish};

/// The search gets the new weights after each round.
const ROUNDS: u32 = 1_800;
const GAMES_PER_ROUND: u32 = 200;
/// The rounds before this one see a single move, and the others [`DEPTH`].
const FIRST_DEEP_ROUND: u32 = 1_200;
const DEPTH: u8 = 3;
const RATE: f32 = 0.0002;
/// How far a position's target moves from the search's score towards what the game went on to.
const HINDSIGHT: f32 = 0.7;
/// The share of moves that are random, besides those of the opening.
const SLIPS: f64 = 0.02;
/// Without a tuzdyk, stones can go round for ever.
const LONGEST_GAME: usize = 400;

/// Returns the weights, the same on every run. It takes some minutes, and tells `progress` how
/// many rounds are done, and of how many.
pub fn train(progress: &mut dyn FnMut(u32, u32)) -> Vec<u8> {
    let mut rng = Rng::seed_from_u64(0);
    let mut network = Network::<WIDTH>::new(INPUTS, ONE, &mut rng);
    for round in 0..ROUNDS {
        let evaluation = Evaluation::read(&network.stored()).expect("the network has its size");
        let mut search = Search::new(evaluation.into(), 10_000);
        let depth = if round < FIRST_DEEP_ROUND { 1 } else { DEPTH };
        let mut samples: Vec<_> = (0..GAMES_PER_ROUND)
            .flat_map(|_| samples_of_a_game(&mut search, depth, &mut rng))
            .collect();
        samples.shuffle(&mut rng);
        let rate = RATE * (1.01 - round as f32 / ROUNDS as f32);
        for (board, lead) in samples {
            let target = (lead - material(&board) as f32) / ONE as f32;
            network.learn(&inputs(&board), target, rate);
        }
        progress(round + 1, ROUNDS);
    }
    network.stored()
}

/// Each board with the final lead to learn for it. The game goes on until a row runs out, since the
/// network does not see the stores.
fn samples_of_a_game(search: &mut Search, depth: u8, rng: &mut Rng) -> Vec<(Board, f32)> {
    let mut board = Board::of(&Variant::Toguz.setup().start).played_out();
    let (opening, mut line) = (rng.random_range(1..=10), Vec::new());
    while board.result().is_none() && line.len() < LONGEST_GAME {
        finish(search.choose(&board, depth, [0; ROW]));
        let Some((best, score)) = search.choice else {
            break;
        };
        let slips = line.len() < opening || rng.random_bool(SLIPS);
        let slip = slips.then(|| board.moves().choose(rng)).flatten();
        let pit = slip.unwrap_or(best);
        line.push((board, score as f32, pit == best));
        board = board.sow(pit);
    }
    let mut later = board.result().map(|lead| (lead * ONE) as f32);
    let with_hindsight = |(board, score, was_best): (Board, f32, bool)| {
        let outcome = later.filter(|_| was_best).map_or(score, |theirs| -theirs);
        (board, *later.insert(score + HINDSIGHT * (outcome - score)))
    };
    line.into_iter().rev().map(with_hindsight).collect()
}
