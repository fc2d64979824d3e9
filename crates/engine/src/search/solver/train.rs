//! Trains the guide's networks from nothing, by self-play and by watching the solver.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus as Rng};

use super::{
    Config, Packing, Solver,
    guide::{COST_INPUTS, COST_WIDTH, Guide, ONE, STORED_ONE, TAKE_INPUTS, TAKE_WIDTH, pit_inputs},
    search::Search,
};
use crate::search::network::Network;
use crate::search::rows::{Board, ONES, Sown, stones_in};

const GAMES: u32 = 1_200_000;
/// Self-play ends at this many stones, where the endgame table gives the exact take.
const LAST_STONES: i32 = 12;
const ROUNDS: u32 = 3;
/// Self-play, and then the rounds.
pub const STAGES: u32 = 1 + ROUNDS;
const NODES_PER_ROUND: u64 = 25_000_000;

/// Returns the guide's weights for a game, the same on every run. It takes a minute or two, and
/// names each stage to `progress`.
pub fn train(packing: &'static Packing, mut progress: impl FnMut(&str)) -> Vec<u8> {
    let mut rng = Rng::seed_from_u64(0);
    let mut solver = Solver::with(
        packing,
        &[],
        Config {
            endgame_stones: packing.endgame_stones,
            ..Config::BROWSER
        },
    );
    solver.grow_endgame(u64::MAX);

    progress("learning takes by self-play");
    let mut take = Network::<TAKE_WIDTH>::new(TAKE_INPUTS, STORED_ONE, &mut rng);
    for game in 0..GAMES {
        learn_from_game(
            &mut take,
            &solver,
            rate(game as usize, GAMES as usize),
            &mut rng,
        );
    }

    let mut weights = take.stored();
    let mut cost = Network::<COST_WIDTH>::new(COST_INPUTS, STORED_ONE, &mut rng);
    let mut samples = Vec::new();
    for round in 1..=ROUNDS {
        progress(&format!("learning costs, round {round} of {ROUNDS}"));
        solver.memory.guide = Guide::new(&weights);
        watch_proofs(&solver, &mut samples, &mut rng);
        let steps = 6 * samples.len();
        for step in 0..steps {
            let (inputs, target) = samples[rng.random_range(0..samples.len())];
            cost.learn(&inputs.map(usize::from), target, rate(step, steps));
        }
        weights = [take.stored(), cost.stored()].concat();
    }
    weights
}

fn rate(step: usize, steps: usize) -> f32 {
    0.0012 * (1.02 - step as f32 / steps as f32)
}

fn start(rng: &mut Rng) -> Board {
    let row = [4, 4, 4, 4, 4, 4, 4, 5][rng.random_range(0..8)] * ONES;
    Board {
        near: row,
        far: row,
    }
}

fn random_sowing(board: Board, packing: &Packing, rng: &mut Rng) -> Sown {
    let choice = rng.random_range(0..board.moves().count());
    (packing.sow)(board, board.moves().nth(choice).unwrap_or(0))
}

/// Temporal-difference learning on a game in which, as in a proof, one player makes the best moves
/// and the other all sorts.
fn learn_from_game(network: &mut Network<TAKE_WIDTH>, solver: &Solver, rate: f32, rng: &mut Rng) {
    let after = |board: Board, sown: Sown, next: f32| match sown.again {
        true => sown.gain as f32 + next,
        false => board.stones() as f32 - next,
    };
    let (mut board, mut careless, slips) = (start(rng), rng.random(), rng.random::<f64>());
    let mut line = Vec::new();
    while !board.is_over() && board.stones() > LAST_STONES {
        let rated = board.moves().map(|pit| {
            let sown = (solver.packing.sow)(board, pit);
            let (next, stones) = (sown.next(), sown.board.stones());
            let take = if next.is_over() {
                stones_in(next.near) as f32
            } else if stones <= LAST_STONES {
                solver.memory.known(next, stones).0 as f32
            } else {
                stones as f32 / 2.0 + network.output(&pit_inputs(next))
            };
            (after(board, sown, take), sown)
        });
        let Some((estimate, best)) = rated.max_by(|a, b| a.0.total_cmp(&b.0)) else {
            break;
        };
        let slip = line.len() < 3 || careless && rng.random_bool(slips);
        let sown = if slip {
            random_sowing(board, solver.packing, rng)
        } else {
            best
        };
        line.push((board, estimate, (sown.board == best.board).then_some(sown)));
        careless ^= !sown.again;
        board = sown.next();
    }
    let mut later = None;
    for (board, estimate, best) in line.into_iter().rev() {
        let played_out = best.zip(later).map(|(sown, next)| after(board, sown, next));
        let target = estimate + 0.7 * (played_out.unwrap_or(estimate) - estimate);
        network.learn(
            &pit_inputs(board),
            target - board.stones() as f32 / 2.0,
            rate,
        );
        later = Some(target);
    }
}

/// Asks close questions about random positions, and samples the cost of the proofs inside them.
fn watch_proofs(solver: &Solver, samples: &mut Vec<([u16; 15], f32)>, rng: &mut Rng) {
    let (mut spent, covered) = (0, solver.memory.endgame.covered());
    while spent < NODES_PER_ROUND {
        let (mut board, stones) = (start(rng), rng.random_range(26..=45));
        while !board.is_over() && board.stones() > stones {
            board = random_sowing(board, solver.packing, rng).next();
        }
        if board.is_over() {
            continue;
        }
        let need = solver.memory.guide.take(board, board.stones()) / ONE + rng.random_range(-3..=4);
        let mut search = Search::new(board, need.clamp(1, board.stones())).without_foresight();
        let sow = solver.packing.sow;
        search.run(&solver.memory, 200_000, None, &sow, |claim, nodes| {
            // Boards with few stones are by far the most common, so thin them out.
            if rng.random_range(0..200) < (claim.stones - covered + 2).pow(2) {
                let cost = log2(nodes) - claim.base_cost() as f32 / ONE as f32;
                samples.push((claim.inputs(covered).map(|input| input as u16), cost));
            }
        });
        spent += search.nodes();
    }
}

/// Linear between powers of two. Unlike `f32::log2`, it is the same on every platform.
fn log2(count: u64) -> f32 {
    (count.ilog2() as f32) + count as f32 / (1u64 << count.ilog2()) as f32 - 1.0
}
