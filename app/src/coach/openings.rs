//! What the atlas says about the first turns of the default game: values, main lines and traps.

use std::collections::HashMap;

use engine::{
    atlas::{self, Atlas, Finding},
    values::{PitValues, Value},
};
use rules::{CaptureRule, Game, Next, Pit, Position, Ruleset, Setup, Side, Sowing};

use crate::play::link::Query;

/// Traps are looked for in the positions ahead that are at most this many times less popular.
const RAREST_TRAP: usize = 100;

/// One capture rule's atlas, as a tree that grows from the start.
pub struct Openings {
    pub rules: Ruleset,
    atlas: Atlas,
    /// The nearest the start first.
    nodes: Vec<Node>,
    places: HashMap<Position, usize>,
}

struct Node {
    /// The shortest way here.
    moves: String,
    /// How many of the likeliest positions are listed from here on, which tells how often players come here.
    popularity: usize,
}

/// The mover's sowings until the other side is to move.
#[derive(Clone, Debug, PartialEq)]
pub struct Turn {
    pub pits: Vec<Pit>,
    /// The mover's final lead after it, with best play.
    pub value: i16,
    pub stored: u8,
    /// It stores two stones or more, and more than any best turn does, and throws away the win or the draw.
    pub is_trap: bool,
    /// That of the position after it, or 0 if the atlas does not list that.
    pub popularity: usize,
}

/// The capture rule whose atlas covers games from this start, if any does.
pub fn rule_of(setup: &Setup) -> Option<CaptureRule> {
    let mut rules = [CaptureRule::Standard, CaptureRule::Empty].into_iter();
    rules.find(|rule| rule.rules() == setup.rules && setup.has_usual_start())
}

/// The explorer's address for this game.
pub fn address(game: &Game) -> String {
    let mut query = Query::of_game(&game.setup(), &game.to_string(), None);
    if game.plies().is_empty() {
        query = query.without("moves");
    }
    format!("/openings?{}", query.0)
}

/// The same for a game's first `moves`, or for as many of them as an atlas could list.
pub fn address_within(game: &Game, moves: usize) -> Option<String> {
    rule_of(&game.setup())?;
    let early = game.plies().iter().skip(1).take(moves);
    let listed = early.take_while(|ply| atlas::may_list(&ply.before)).count();
    Some(address(&game.prefix(listed)))
}

/// The drill from this position, for the near side.
pub fn drill_address(game: &Game) -> String {
    let address = address(game);
    let joint = if address.ends_with('?') { "" } else { "&" };
    format!("{address}{joint}drill=1")
}

impl Openings {
    /// `None` if the text is not an atlas.
    pub fn parse(text: &str, rule: CaptureRule) -> Option<Openings> {
        let (atlas, rules) = (Atlas::parse(text, rule).ok()?, rule.rules());
        let start = rules.setup().start;
        atlas.get(&start)?;
        let node = |moves, is_rare: bool| Node {
            moves,
            popularity: usize::from(!is_rare),
        };
        let (mut nodes, mut places) = (
            vec![node(String::new(), false)],
            HashMap::from([(start, 0)]),
        );
        // Each position, with the place of the one that it came from.
        let (mut reached, mut place) = (vec![(start, 0)], 0);
        while let Some(&(position, _)) = reached.get(place) {
            for sowing in sowings(position, rules) {
                let next = sowing.next_position();
                if let Some(found) = atlas.get(&next)
                    && *places.entry(next).or_insert(nodes.len()) == nodes.len()
                {
                    let moves = format!("{}{}", nodes[place].moves, sowing.pit);
                    nodes.push(node(moves, found.is_rare));
                    reached.push((next, place));
                }
            }
            place += 1;
        }
        for (place, &(_, parent)) in reached.iter().enumerate().skip(1).rev() {
            nodes[parent].popularity += nodes[place].popularity;
        }
        Some(Openings {
            rules,
            atlas,
            nodes,
            places,
        })
    }

    pub fn finding(&self, position: &Position) -> Option<&Finding> {
        self.atlas.get(position)
    }

    /// The shortest way to a listed position, with South to move there.
    pub fn way_to(&self, position: &Position) -> Option<Game> {
        let moves = &self.node(position)?.moves;
        let replay = |opener| {
            Game::replay(
                Setup {
                    opener,
                    ..self.rules.setup()
                },
                moves,
            )
            .ok()
        };
        (Side::BOTH.into_iter().filter_map(replay)).find(|game| game.turn() == Some(Side::South))
    }

    /// The exact values that the atlas has. Any other pit has none.
    pub fn values(&self, game: &Game) -> PitValues {
        let (position, mut pits) = (game.position(), [None; Pit::MOST]);
        for sowing in game.sowings() {
            let value = self.value(&position, &sowing);
            pits[sowing.pit.index()] = value.map(|stones| Value {
                stones,
                exact: true,
            });
        }
        let proven = self.finding(&position).is_some();
        PitValues { pits, proven }
    }

    /// Every turn from a listed position whose value is known, the best first.
    pub fn turns(&self, position: &Position) -> Vec<Turn> {
        let mut turns = Vec::new();
        self.walk(position, &[], 0, &mut turns);
        let best = self.finding(position).map_or(0, |finding| finding.value);
        let best_turns = turns.iter().filter(|turn| turn.value == best);
        let fair_gain = best_turns.map(|turn| turn.stored).max();
        for turn in &mut turns {
            turn.is_trap = fair_gain.is_some_and(|gain| turn.stored > gain.max(1))
                && turn.value.signum() < best.signum();
        }
        turns
    }

    /// The game, and then best play by both for as long as the atlas knows it.
    pub fn main_line(&self, game: &Game) -> Game {
        let mut line = game.clone();
        while let Some(finding) = self.finding(&line.position()) {
            let sowings = finding.best.iter().filter_map(|&pit| line.sowing(pit).ok());
            let Some(likeliest) =
                sowings.max_by_key(|sowing| self.popularity(&sowing.next_position()))
            else {
                break;
            };
            line = line.after(&likeliest);
        }
        line
    }

    /// The popular positions after this one in which a trap waits, the nearest first, each with its richest trap.
    pub fn traps_ahead(&self, game: &Game) -> impl Iterator<Item = (Game, Turn)> {
        let (played, setup) = (game.to_string(), game.setup());
        let rarest = self.popularity(&game.position()) / RAREST_TRAP;
        let ahead = self.nodes.iter().filter(move |Node { moves, popularity }| {
            *popularity > rarest && moves.len() > played.len() && moves.starts_with(&played)
        });
        ahead.filter_map(move |node| {
            let game = Game::replay(setup, &node.moves).ok()?;
            game.plies()
                .last()
                .filter(|ply| ply.sowing.next == Next::Pass)?;
            let traps = self
                .turns(&game.position())
                .into_iter()
                .filter(|turn| turn.is_trap);
            Some((game, traps.max_by_key(|turn| turn.stored)?))
        })
    }

    fn node(&self, position: &Position) -> Option<&Node> {
        self.nodes.get(*self.places.get(position)?)
    }

    fn popularity(&self, position: &Position) -> usize {
        self.node(position).map_or(0, |node| node.popularity)
    }

    fn value(&self, position: &Position, sowing: &Sowing) -> Option<i16> {
        match self.finding(position) {
            Some(finding) if finding.best.contains(&sowing.pit) => Some(finding.value),
            _ => Some(sowing.for_mover(self.finding(&sowing.next_position())?.value)),
        }
    }

    /// Adds the turns that go on from here after `earlier` sowings, each in its place by value.
    fn walk(&self, position: &Position, earlier: &[Pit], stored: u8, turns: &mut Vec<Turn>) {
        let is_listed = self.finding(position).is_some();
        for sowing in sowings(*position, self.rules).filter(|_| is_listed) {
            let pits = [earlier, &[sowing.pit]].concat();
            let stored = stored + position.in_play() - sowing.after.in_play();
            if sowing.next == Next::Again {
                self.walk(&sowing.after, &pits, stored, turns);
            } else if let Some(value) = self.value(position, &sowing) {
                let (popularity, is_trap) = (self.popularity(&sowing.next_position()), false);
                let better = turns.partition_point(|turn| turn.value >= value);
                turns.insert(
                    better,
                    Turn {
                        pits,
                        value,
                        stored,
                        is_trap,
                        popularity,
                    },
                );
            }
        }
    }
}

fn sowings(position: Position, rules: Ruleset) -> impl Iterator<Item = Sowing> {
    (position.legal_pits()).filter_map(move |pit| position.sow(pit, rules).ok())
}

impl Turn {
    pub fn after(&self, game: &Game) -> Game {
        let mut game = game.clone();
        self.pits.iter().for_each(|&pit| _ = game.play(pit));
        game
    }
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;

    pub fn standard() -> Openings {
        let text = include_str!("../../../crates/engine/data/atlas.txt");
        Openings::parse(text, CaptureRule::Standard).unwrap()
    }

    #[test]
    fn every_value_is_the_one_that_the_solver_printed() {
        let (openings, mut compared) = (standard(), 0);
        for line in include_str!("../../../crates/engine/data/openings.txt").lines() {
            let (position, solved) = line.split_once(' ').unwrap();
            let Some(game) = openings.way_to(&position.parse().unwrap()) else {
                continue;
            };
            assert_eq!(game.seen_by(Side::South).to_string(), position);
            for (value, solved) in openings.values(&game).pits.iter().zip(solved.split(',')) {
                assert!(
                    value.is_none_or(|value| value.stones.to_string() == solved),
                    "{line}"
                );
                compared += value.iter().count();
            }
        }
        assert!(compared > 100, "{compared}");
    }

    #[test]
    fn the_start_has_ten_turns_and_its_main_line_keeps_the_lead_of_eight() {
        let (openings, start) = (standard(), Game::new(Setup::STANDARD));
        let told = |turn: &Turn| format!("{} {}", turn.after(&start), turn.value);
        let turns: Vec<_> = openings.turns(&start.position()).iter().map(told).collect();
        assert_eq!(
            turns.join(", "),
            "36 8, 35 4, 6 4, 34 2, 32 0, 4 -2, 31 -6, 5 -8, 2 -10, 1 -14"
        );
        let line = openings.main_line(&start);
        assert!(line.plies().len() > 4);
        for ply in line.plies() {
            let lead = if ply.side == Side::South { 8 } else { -8 };
            assert_eq!(openings.value(&ply.before, &ply.sowing), Some(lead));
        }
    }

    #[test]
    fn positions_that_are_listed_for_their_slow_proofs_add_no_popularity() {
        let openings = standard();
        assert!(openings.nodes.len() > 15_000);
        assert_eq!(openings.popularity(&Position::STANDARD), 11_000);
    }

    #[test]
    fn a_trap_fills_the_store_and_changes_the_result() {
        let (openings, start) = (standard(), Game::new(Setup::STANDARD));
        let traps: Vec<_> = openings.traps_ahead(&start).collect();
        assert!(traps.len() >= 5, "{}", traps.len());
        for (game, trap) in traps {
            let (mover, best) = (game.turn().unwrap(), &openings.turns(&game.position())[0]);
            assert!(trap.after(&game).store(mover) > best.after(&game).store(mover));
            assert!((best.value > 0 && trap.value <= 0) || (best.value == 0 && trap.value < 0));
        }
    }

    #[test]
    fn a_review_leads_to_its_opening_and_no_further_than_the_atlas() {
        let game = Game::replay(Setup::STANDARD, "55256335461465256253454645").unwrap();
        assert_eq!(address_within(&game, 2).unwrap(), "/openings?moves=55");
        let (last, _) = Query(address_within(&game, 26).unwrap().replace("/openings?", ""))
            .game()
            .unwrap();
        assert!(last.plies().len() > 2 && atlas::may_list(&last.position()));
        assert_eq!(
            address_within(&Game::new(rules::Variant::Oware.setup()), 0),
            None
        );
        assert!(Openings::parse("<!doctype html>", CaptureRule::Standard).is_none());
    }
}
