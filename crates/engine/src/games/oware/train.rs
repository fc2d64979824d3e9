//! Trains the evaluation from nothing, by temporal-difference learning on the search's own games.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus as Rng, seq::IteratorRandom};
use rules::Position;

use super::{
    board::{Board, repeated},
    evaluation::{Evaluation, INPUTS, ONE, WIDTH},
    search::{Effort, Search},
};
use crate::search::{network::Network, solver::guide::pit_inputs};

/// The depth of the search in each stage, and its number of rounds.
const STAGES: [(u8, u32); 2] = [(1, 1_000), (4, 1_500)];
/// The search gets the new weights after this many games.
const GAMES_PER_ROUND: u32 = 250;
/// How far a position's target moves from the search's score towards what the game went on to.
const HINDSIGHT: f32 = 0.7;
const SLIPS: f64 = 0.04;

/// Returns the weights, the same on every run. It takes some minutes, and tells `progress` how
/// many rounds are done, and of how many.
pub fn train(progress: &mut dyn FnMut(u32, u32)) -> Vec<u8> {
    let mut rng = Rng::seed_from_u64(0);
    let mut network = Network::<WIDTH>::new(INPUTS, ONE, &mut rng);
    let all: u32 = STAGES.iter().map(|(_, rounds)| rounds).sum();
    let depths = STAGES
        .into_iter()
        .flat_map(|(depth, rounds)| (0..rounds).map(move |_| depth));
    for (round, depth) in (0..).zip(depths) {
        let effort = Effort {
            depth,
            ..Effort::nodes(u64::MAX)
        };
        let mut search = Search::with(Evaluation::new(&network.stored()).into(), effort);
        let mut samples = Vec::new();
        (0..GAMES_PER_ROUND).for_each(|_| play(&mut search, &mut samples, &mut rng));
        let rate = 0.0004 * (1.01 - round as f32 / all as f32);
        while !samples.is_empty() {
            let (inputs, target) = samples.swap_remove(rng.random_range(0..samples.len()));
            network.learn(&inputs, target, rate);
        }
        progress(round + 1, all);
    }
    network.stored()
}

/// Plays until the board runs out, whatever the stores hold, as the network does not see them.
fn play(search: &mut Search, samples: &mut Vec<([usize; 12], f32)>, rng: &mut Rng) {
    let (mut board, mut path, mut line) = (Board::of(&Position::STANDARD), Vec::new(), Vec::new());
    let opening = rng.random_range(1..=12);
    while board.legal() != 0 && repeated(board.pits, &path).is_none() && path.len() < 80 {
        search.begin(board, &path);
        search.step(u64::MAX);
        let best = search.pit().map(|pit| pit.index());
        let slips = line.len() < opening || rng.random_bool(SLIPS);
        let Some(pit) = (if slips {
            board.moves().choose(rng)
        } else {
            best
        }) else {
            break;
        };
        let next = board.sow(pit);
        let gain = (Some(pit) == best).then_some(f32::from(next.stores[1]));
        line.push((board.pits, search.score() as f32 / ONE as f32, gain));
        path.push(board.pits);
        if next.stores[1] > 0 {
            path.clear();
        }
        board = Board {
            stores: [0; 2],
            ..next
        };
    }
    let mut later = board.swept_lead() as f32;
    for (pits, score, gain) in line.into_iter().rev() {
        later = score + HINDSIGHT * gain.map_or(0.0, |gain| gain - later - score);
        samples.push((pit_inputs(pits), later));
    }
}
