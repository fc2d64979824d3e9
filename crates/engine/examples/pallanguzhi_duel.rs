//! Plays Pallanguzhi's Master against a plain alpha-beta search on the stores' lead, at equal time.
//! Its arguments are the number of games, the milliseconds for a move, and the rounds of a game.

use std::{
    env,
    error::Error,
    time::{Duration, Instant},
};

use engine::games::pallanguzhi::{Board, Ring, Row, think};
use rand::{SeedableRng, rngs::Xoshiro128PlusPlus, seq::IteratorRandom};
use rules::{Game, Pit, Rounds, Setup, Side, Variant};

const OPENING_MOVES: usize = 2;

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<String> = env::args().skip(1).collect();
    let usage = "give GAMES MILLISECONDS ROUNDS";
    let [games, time, rounds] = &args[..] else {
        return Err(usage.into());
    };
    let rules = Variant::Pallanguzhi
        .rules()
        .with_rounds(Rounds::named(rounds).ok_or(usage)?);
    duel(
        games.parse()?,
        Duration::from_millis(time.parse()?),
        rules.setup(),
    )
}

/// Each random opening is played from both seats.
fn duel(games: u64, time: Duration, setup: Setup) -> Result<(), Box<dyn Error>> {
    let (mut results, mut leads) = ([0u32; 3], 0);
    for number in 0..games {
        let mut random = Xoshiro128PlusPlus::seed_from_u64(number / 2);
        let (mut game, master) = (Game::new(setup), Side::BOTH[number as usize % 2]);
        while let Some(side) = game.turn() {
            let started = Instant::now();
            let is_late = || started.elapsed() >= time;
            let pit = match side {
                _ if game.plies().len() < OPENING_MOVES => {
                    game.sowings().choose(&mut random).map(|sowing| sowing.pit)
                }
                side if side == master => think(&game, &is_late),
                _ => plain_choice(&game, &is_late),
            };
            game.play(pit.ok_or("a player has no move")?)?;
        }
        let lead = game.seen_by(master).lead();
        results[(1 - lead.signum()) as usize] += 1;
        leads += i64::from(lead);
    }
    let [won, drawn, lost] = results;
    let score = 100.0 * (f64::from(won) + f64::from(drawn) / 2.0) / games as f64;
    let lead = leads as f64 / games as f64;
    println!(
        "Master scores {score:.1}%: {won} won, {drawn} drawn, {lost} lost, {lead:+.1} seeds a game"
    );
    Ok(())
}

/// Deepens on Master's own board, so that both sow equally fast.
fn plain_choice(game: &Game, is_late: &dyn Fn() -> bool) -> Option<Pit> {
    let ring = Ring::new(&game.position(), game.setup().rules);
    let root = ring.board(&game.position(), 0);
    let mut plain = Plain {
        path: ring.history(game),
        ring: &ring,
        is_late,
        nodes: 0,
    };
    let mut moves: Vec<_> = ring.moves(root).collect();
    'deepening: for depth in 1..=60 {
        let mut best = -999;
        for index in 0..moves.len() {
            let Some(score) = plain.score(root, moves[index], 0, depth, best, 999) else {
                break 'deepening;
            };
            if score > best {
                best = score;
                moves[..=index].rotate_right(1);
            }
        }
    }
    ring.pit(*moves.first()?)
}

struct Plain<'a> {
    ring: &'a Ring,
    path: Vec<Board>,
    is_late: &'a dyn Fn() -> bool,
    nodes: u64,
}

impl Plain<'_> {
    /// What a move gains in the stores within `depth` moves; `None` once the time is up.
    fn score(
        &mut self,
        board: Board,
        place: usize,
        quiet_from: usize,
        depth: u8,
        alpha: i32,
        beta: i32,
    ) -> Option<i32> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(2_000) && (self.is_late)() {
            return None;
        }
        let sown = self.ring.sow(board, place);
        let [own, other] = self.ring.rows(sown.board).map(Row::seeds);
        let is_repeated = sown.taken == 0 && self.path[quiet_from..].contains(&sown.board);
        if own == 0 || sown.is_endless || is_repeated {
            return Some(sown.gain + other - own);
        } else if depth == 1 {
            return Some(sown.gain);
        }
        self.path.push(board);
        let quiet_from = if sown.taken == 0 {
            quiet_from
        } else {
            self.path.len()
        };
        let (alpha, beta, mut best) = (sown.gain - beta, sown.gain - alpha, -999);
        for place in self.ring.moves(sown.board) {
            if best < beta {
                best = best.max(self.score(
                    sown.board,
                    place,
                    quiet_from,
                    depth - 1,
                    alpha.max(best),
                    beta,
                )?);
            }
        }
        self.path.pop();
        Some(sown.gain - best)
    }
}
