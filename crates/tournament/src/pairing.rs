//! Who plays whom. Each round is a maximum-weight matching of those who have not met.
//!
//! Swiss pairing alone can strand a small club: six players may be left as two triangles after three
//! rounds. So once a small club has played half of its pairs, the rest of its rounds are planned ahead.
//!
//! In order, a matching makes as many pairs as it can, shares out the byes, pairs players on like points,
//! and evens out who starts. Plans are drawn by lot, so that everyone meets everyone in the fewest rounds
//! is tested, and not proven.

use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::{Error, MOST_PRESENT, Pairing, Player, Round, Standing, standings};

/// The most players for whom rounds are planned ahead.
const MOST_PLANNED: usize = 16;
/// How many plans are drawn, unless one is as short as any could be.
const MOST_PLANS: usize = 200;

// The weight of one step of each aim, from the least to the greatest. Within the limits on players
// and rounds, no sum of lesser aims outweighs one step of a greater one.
const LOTS: i64 = 1 << 6;
const STARTS: i64 = 1 << 11;
const CLOSENESS: i64 = 1 << 18;
const NEED: i64 = 1 << 37;
const NEWCOMER: i64 = 1 << 44;
const BYES: i64 = 1 << 46;
const PAIR: i64 = 1 << 56;

/// Those who are present for a round, best first.
pub(crate) struct Field {
    entrants: Vec<Entrant>,
    unmet: Unmet,
}

struct Entrant {
    standing: Standing,
    /// The pairings in which they had the first start, less those in which they had the second.
    starts: i64,
    is_new: bool,
}

/// For each entrant, a bit for every other entrant whom they have not met.
type Unmet = Vec<u64>;
/// For each entrant, the entrant whom they play.
type Matching = Vec<Option<usize>>;

impl Field {
    pub fn new(rounds: &[Round], present: &[Player]) -> Result<Field, Error> {
        let mut entrants = Vec::new();
        for standing in standings::ranked(rounds, present) {
            if present.contains(&standing.player) {
                entrants.push(Entrant {
                    standing,
                    starts: 0,
                    is_new: true,
                });
            }
        }
        let count = entrants.len();
        if count < 2 {
            return Err(Error::TooFewPlayers);
        }
        if count > MOST_PRESENT {
            return Err(Error::TooManyPlayers);
        }

        let everyone = u64::MAX >> (64 - count);
        let mut unmet: Unmet = (0..count).map(|own| everyone ^ (1 << own)).collect();
        for pairing in rounds.iter().flat_map(|round| &round.pairings) {
            let places = (pairing.players)
                .map(|player| (entrants.iter()).position(|one| one.standing.player == player));
            for (place, start) in [(places[0], 1), (places[1], -1)] {
                if let Some(place) = place {
                    entrants[place].starts += start;
                    entrants[place].is_new = false;
                }
            }
            if let [Some(one), Some(other)] = places {
                unmet[one] &= !(1 << other);
                unmet[other] &= !(1 << one);
            }
        }
        if is_empty(&unmet) {
            return Err(Error::AllHaveMet);
        }
        Ok(Field { entrants, unmet })
    }

    pub fn pair(&self, seed: u64) -> Round {
        let lots = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
        let count = self.entrants.len();
        let is_half_played =
            (self.unmet.iter()).any(|left| left.count_ones() as usize <= count / 2);
        let matching = if count <= MOST_PLANNED && is_half_played {
            self.planned(lots)
        } else {
            self.swiss(lots)
        };

        let mut round = Round::default();
        for (place, one) in self.entrants.iter().enumerate() {
            match matching[place] {
                None => round.resting.push(one.standing.player),
                Some(later) if later > place => {
                    let other = &self.entrants[later];
                    let mut players = [one.standing.player, other.standing.player];
                    if one.starts + (lots.next_u64() % 2) as i64 > other.starts {
                        players.reverse();
                    }
                    let games = [None; 2];
                    round.pairings.push(Pairing { players, games });
                }
                Some(_) => {}
            }
        }
        if round.resting.len() == 1 {
            round.bye = round.resting.pop();
        }
        round
    }

    /// Pairs players on like points. The bye goes to the lowest of those with the fewest byes, but
    /// not to someone who has only just come.
    fn swiss(&self, lots: &mut Xoshiro256PlusPlus) -> Matching {
        let points = |entrant: &Entrant| i64::from(entrant.standing.half_points);
        best_matching(&self.unmet, lots, &|one, other| {
            let (one, other) = (&self.entrants[one], &self.entrants[other]);
            one.claim() + other.claim() + NEED * (points(one) + points(other))
                - CLOSENESS * (points(one) - points(other)).pow(2)
                - STARTS * (one.starts * other.starts).clamp(0, 3)
        })
    }

    /// The first round of the shortest plan found in which everyone meets everyone. Each round of a
    /// plan serves first those who have the most opponents left.
    fn planned(&self, lots: &mut Xoshiro256PlusPlus) -> Matching {
        let opponents = self.unmet.iter().map(|left| left.count_ones() as usize);
        let pairs = opponents.clone().sum::<usize>() / 2;
        let fewest_rounds = opponents.fold(pairs.div_ceil(self.entrants.len() / 2), usize::max);

        let mut best = (usize::MAX, Vec::new());
        for _ in 0..MOST_PLANS {
            let (mut unmet, mut plan) = (self.unmet.clone(), Vec::new());
            while !is_empty(&unmet) {
                let need = |place: usize| {
                    let claim = self.entrants[place].claim() * i64::from(plan.is_empty());
                    claim + NEED * i64::from(unmet[place].count_ones())
                };
                let matching = best_matching(&unmet, lots, &|one, other| need(one) + need(other));
                for (left, opponent) in unmet.iter_mut().zip(&matching) {
                    *left &= !opponent.map_or(0, |opponent| 1 << opponent);
                }
                plan.push(matching);
            }
            if plan.len() < best.0 {
                best = (plan.len(), plan.swap_remove(0));
            }
            if best.0 == fewest_rounds {
                break;
            }
        }
        best.1
    }
}

impl Entrant {
    /// How strong their claim is not to be the one who sits out.
    fn claim(&self) -> i64 {
        BYES * i64::from(self.standing.byes) + NEWCOMER * i64::from(self.is_new)
    }
}

fn is_empty(unmet: &Unmet) -> bool {
    unmet.iter().all(|&left| left == 0)
}

/// As many pairs as there can be, and of those the heaviest. Lots settle what is left.
fn best_matching(
    unmet: &Unmet,
    lots: &mut Xoshiro256PlusPlus,
    weight: &dyn Fn(usize, usize) -> i64,
) -> Matching {
    let count = unmet.len();
    let mut weights = vec![0; count * count];
    for (one, left) in unmet.iter().enumerate() {
        for other in (one + 1..count).filter(|other| left >> other & 1 == 1) {
            let lot = i64::from(lots.next_u32()) % LOTS;
            weights[one * count + other] = PAIR + weight(one, other) + lot;
        }
    }
    integer_blossom::max_weight_matching(&weights, count)
}
