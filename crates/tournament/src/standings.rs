//! Points, the tie-break and ranks.

use crate::{Player, Round, Score};

/// A bye scores one point of a pairing's two, so it neither lifts nor sinks whoever draws it.
pub const BYE_HALF_POINTS: u32 = 2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Standing {
    pub player: Player,
    /// From 1. Those level on points and on the tie-break share it, and the next ranks are skipped.
    pub rank: usize,
    /// Two for each game won, and one for each drawn.
    pub half_points: u32,
    /// The Sonneborn-Berger score in quarter points: the points of each opponent, times the points
    /// taken from them. Unlike a plain sum of opponents' points, it still parts players who met everyone.
    pub tie_break: u32,
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
    pub byes: u32,
}

impl Standing {
    /// As a decimal, such as `2.5`.
    pub fn points(&self) -> String {
        points_text(self.half_points)
    }

    /// As a decimal, such as `6.25`.
    pub fn tie_break_points(&self) -> String {
        quarters_text(self.tie_break)
    }
}

/// Half points as a decimal, such as `2` or `2.5`.
pub fn points_text(half_points: u32) -> String {
    quarters_text(half_points.saturating_mul(2))
}

fn quarters_text(quarters: u32) -> String {
    (quarters / 4).to_string() + ["", ".25", ".5", ".75"][quarters as usize % 4]
}

pub(crate) fn ranked(rounds: &[Round], others: &[Player]) -> Vec<Standing> {
    let mut rows = Vec::new();
    for &player in others {
        row(&mut rows, player);
    }
    for round in rounds {
        tally(&mut rows, round);
    }
    for pairing in rounds.iter().flat_map(|round| &round.pairings) {
        for (seat, taken) in pairing.half_points().into_iter().enumerate() {
            let opponents = row(&mut rows, pairing.players[1 - seat]).half_points;
            row(&mut rows, pairing.players[seat]).tie_break += taken * opponents;
        }
    }

    // Inserting in order keeps a sorting routine out of the page's wasm.
    let merit = |row: &Standing| (row.half_points, row.tie_break);
    let mut ranked: Vec<Standing> = Vec::new();
    for row in &rows {
        let rank = 1 + rows
            .iter()
            .filter(|other| merit(other) > merit(row))
            .count();
        let place = ranked.partition_point(|other| other.rank <= rank);
        ranked.insert(place, Standing { rank, ..*row });
    }
    ranked
}

fn tally(rows: &mut Vec<Standing>, round: &Round) {
    for &player in &round.resting {
        row(rows, player);
    }
    if let Some(player) = round.bye {
        let row = row(rows, player);
        row.byes += 1;
        row.half_points += BYE_HALF_POINTS;
    }
    for pairing in &round.pairings {
        for (seat, player) in pairing.players.into_iter().enumerate() {
            let row = row(rows, player);
            for score in pairing.games.into_iter().flatten() {
                let taken = score.half_points()[seat];
                row.half_points += taken;
                match score {
                    Score::Unplayed => {}
                    Score::Draw => row.draws += 1,
                    _ if taken > 0 => row.wins += 1,
                    _ => row.losses += 1,
                }
            }
        }
    }
}

/// The player's row, which is added if need be. The rows are in the order of the players' numbers.
fn row(rows: &mut Vec<Standing>, player: Player) -> &mut Standing {
    let place = rows.partition_point(|row| row.player < player);
    if rows.get(place).is_none_or(|row| row.player != player) {
        let new = Standing {
            player,
            ..Standing::default()
        };
        rows.insert(place, new);
    }
    &mut rows[place]
}
