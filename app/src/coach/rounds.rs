//! A match is studied a round at a time. A link has the whole match, and perhaps a round's number.

use rules::{Game, Side};

use crate::play::link::Query;

/// The rounds of a match that have moves, each as a game of its own. Any other game is one round.
#[derive(Clone, Debug, PartialEq)]
pub struct PlayedRounds {
    pub all: Vec<Game>,
    /// The place of the one that the link names, or else of the one in which the lead last changed hands.
    pub place: usize,
}

impl PlayedRounds {
    pub fn of(query: &Query, game: &Game) -> PlayedRounds {
        let mut all = game.rounds();
        if all.len() > 1 {
            all.pop_if(|round| round.plies().is_empty());
        }
        let number = query.get("round").and_then(|number| number.parse().ok());
        let named = number.map(|number: usize| number.clamp(1, all.len()) - 1);
        let place = named.or_else(|| turning_round(&all)).unwrap_or(0);
        PlayedRounds { all, place }
    }

    pub fn chosen(&self) -> Game {
        self.all[self.place].clone()
    }
}

fn turning_round(rounds: &[Game]) -> Option<usize> {
    let finished = rounds.iter().filter(|round| round.is_over());
    let leads = finished.map(|round| round.seen_by(Side::South).lead().signum());
    let leads = Vec::from_iter([0].into_iter().chain(leads));
    leads.windows(2).rposition(|pair| pair[0] != pair[1])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::coach::analysis::Exploration;

    /// South leads 44–40 and 47–37, and loses 37–47.
    const MOVES: &str = "142142752654165711652671374213542536471212454324455611612265544312341735465367112233445566";

    fn query(moves: &str, rest: &str) -> Query {
        Query(format!("moves={moves}&game=pallanguzhi&rounds=3{rest}"))
    }

    fn played(query: &Query) -> PlayedRounds {
        PlayedRounds::of(query, &query.game().unwrap().0)
    }

    #[test]
    fn a_review_opens_on_the_round_that_turned_the_match() {
        let place = |moves, rest| played(&query(moves, rest)).place;
        assert_eq!(place(MOVES, ""), 2);
        assert_eq!(place(&MOVES[..MOVES.len() - 1], ""), 0);
        assert_eq!(place("14", ""), 0);
        let named = ["&round=0", "&round=2", "&round=9"].map(|rest| place(MOVES, rest));
        assert_eq!(named, [0, 1, 2]);
    }

    #[test]
    fn the_analysis_board_opens_a_round_of_a_match() {
        for (rest, south) in [("", 37), ("&round=1", 44), ("&round=2", 47)] {
            let (board, fault) = Exploration::of(&query(MOVES, rest)).unwrap();
            assert_eq!((board.shown.store(Side::South), fault), (south, None));
            let own_address = Query(board.address().replace("/analysis?", ""));
            assert_eq!(Exploration::of(&own_address).unwrap(), (board, None));
        }
    }
}
