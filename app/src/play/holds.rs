//! Holding Perfect to a draw: the boards on which that is the best that anyone can do, and the player's record on them.

use engine::{Level, games};
use rules::{Setup, Side, Variant};

use super::{Finished, LocalGame, Verdict, house_rules::HouseRules, ladder::highest_beaten};

/// Each board's set-up. They are numbered from 1 in this order.
pub fn boards(opener: Side) -> impl Iterator<Item = Setup> {
    let game = Variant::default();
    let drawn = (games::facts(game).uneven_start.as_ref()).and_then(|uneven| uneven.drawn.as_ref());
    let rules = HouseRules {
        is_uneven: true,
        ..HouseRules::usual(game)
    };
    (0..drawn.map_or(0, |drawn| (drawn.count)())).map(move |place| rules.setup(opener, place))
}

pub fn number(setup: &Setup) -> Option<usize> {
    Some(1 + boards(setup.opener).position(|board| board == *setup)?)
}

pub fn is_offered(history: &[Finished]) -> bool {
    highest_beaten(history, Variant::default()) >= Some(Level::Hard)
}

/// The book that the computer needs for this game, if it is Perfect on one of the boards.
pub fn book(local: &LocalGame) -> Option<&'static str> {
    let setup = local.game.setup();
    let drawn = games::facts(setup.variant()).drawn_start(&setup)?;
    (local.level == Some(Level::Perfect) && !local.practice).then_some(drawn.book)
}

/// That book, as soon as the boards are on offer, so that the first game needs no network.
pub fn offered_book(history: &[Finished]) -> Option<&'static str> {
    let setup = boards(Side::South).next().filter(|_| is_offered(history))?;
    Some(games::facts(setup.variant()).drawn_start(&setup)?.book)
}

/// Whether the game would have marked its board, but for the help that the player had.
pub fn is_unmarked_draw(local: &LocalGame) -> bool {
    let is_helped_draw = |game: Finished| game.verdict == Verdict::Draw && game.assisted;
    book(local).is_some() && local.result(0).is_some_and(is_helped_draw)
}

/// For each board, whether it has been held from either seat.
pub fn marks(history: &[Finished]) -> Vec<bool> {
    let starts = Vec::from_iter(
        history
            .iter()
            .filter_map(Finished::held_setup)
            .map(|setup| setup.start),
    );
    boards(Side::South)
        .map(|setup| starts.contains(&setup.start))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A game on a board in which each side sows its first pit, but with the verdict of a draw.
    fn drawn(place: usize, opener: Side) -> Finished {
        let setup = boards(opener).nth(place).unwrap();
        let mut local = LocalGame::new("id".into(), Some(Level::Perfect), setup);
        assert!(book(&local).is_some() && number(&setup) == Some(place + 1));
        while let Some(sowing) = { local.game.sowings().next() } {
            local.play(sowing.pit).unwrap();
        }
        Finished {
            verdict: Verdict::Draw,
            ..local.finished(0).unwrap()
        }
    }

    #[test]
    fn a_board_is_marked_by_a_draw_with_perfect_from_either_seat_and_without_help() {
        let history = [
            drawn(0, Side::South),
            drawn(31, Side::North),
            drawn(1, Side::South).helped(true, false),
            drawn(2, Side::South).helped(false, true),
            Finished {
                verdict: Verdict::Loss,
                ..drawn(3, Side::South)
            },
            Finished {
                opponent: crate::play::Opponent::Computer(Level::Hard),
                ..drawn(4, Side::South)
            },
        ];
        assert_eq!(
            marks(&history),
            Vec::from_iter((0..32).map(|place| place % 31 == 0))
        );
        assert_eq!(
            history.each_ref().map(Finished::is_earned),
            [true, true, false, false, false, false]
        );
    }

    #[test]
    fn it_is_offered_once_hard_is_beaten() {
        let after_beating = |level| {
            let mut local = LocalGame::new("id".into(), Some(level), Setup::STANDARD);
            local.game.play_all("55256335461465256253454645").unwrap();
            is_offered(local.finished(0).as_slice())
        };
        assert_eq!(
            [Level::Skilled, Level::Hard, Level::Perfect].map(after_beating),
            [false, true, true]
        );
    }
}
