//! A board that is being set up, and the typing of its counts.

use rules::{Hole, Position, PositionError, Ruleset, Setup, Shape, Side};

use crate::play::link::Query;

/// Unlike a game's, its rows may be empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Draft {
    /// From the near side, which is South.
    pub board: Position,
    pub mover: Side,
    pub rules: Ruleset,
}

impl Draft {
    pub fn of(setup: &Setup) -> Draft {
        let board = if setup.opener == Side::South {
            setup.start
        } else {
            setup.start.flipped()
        };
        Draft {
            board,
            mover: setup.opener,
            rules: setup.rules,
        }
    }

    pub fn setup(&self) -> Setup {
        let start = if self.mover == Side::South {
            self.board
        } else {
            self.board.flipped()
        };
        Setup {
            start,
            rules: self.rules,
            opener: self.mover,
        }
    }

    pub fn address(&self) -> String {
        format!(
            "/analysis?edit=1&{}",
            Query::of_game(&self.setup(), "", None).without("moves").0
        )
    }

    /// The same position, seen from across the table.
    #[must_use]
    pub fn turned(self) -> Draft {
        Draft {
            board: self.board.flipped(),
            mover: self.mover.other(),
            ..self
        }
    }

    /// The same draft under other rules. The board stays if it fits their game.
    #[must_use]
    pub fn under(self, rules: Ruleset) -> Draft {
        let fits = self.board.shape() == rules.shape();
        Draft {
            board: if fits {
                self.board
            } else {
                rules.setup().start
            },
            rules,
            ..self
        }
    }

    /// A closed pit that is given a count opens again.
    fn set(&mut self, hole: Hole, count: u8) -> Result<(), PositionError> {
        let shape = self.board.shape();
        let count_of = |own| if own == hole { count } else { self.board[own] };
        let mut board = shape.board(&shape.holes().map(count_of).collect::<Vec<_>>())?;
        let stays_closed = |&own: &Hole| own != hole && self.board.is_closed(own);
        (shape.holes().filter(stays_closed)).for_each(|pit| board.close(pit));
        self.board = board;
        Ok(())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// The keypad's digit, which ends a count.
    Units(u8),
    /// The keypad's "10+" or "20+".
    Tens(u8),
    /// A keyboard's digit, which another may follow.
    Digit(u8),
    /// A separator or a pause, which ends a count that a keyboard has begun.
    End,
    /// Empties a pit and takes it out of play, on a board that allows that.
    Close,
}

/// The hole that the next count goes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Typing {
    pub hole: Hole,
    /// The tens of a count that has begun.
    tens: Option<u8>,
}

impl Typing {
    pub fn at(hole: Hole) -> Typing {
        Typing { hole, tens: None }
    }

    /// This many holes on, in the order of sowing.
    #[must_use]
    pub fn moved(self, holes: usize, shape: Shape) -> Typing {
        Typing::at((0..holes).fold(self.hole, |hole, _| shape.after(hole)))
    }

    /// # Errors
    /// When the board would hold too many stones. Nothing changes then.
    pub fn press(&mut self, key: Key, draft: &mut Draft) -> Result<(), PositionError> {
        let is_store = matches!(self.hole, Hole::NearStore | Hole::FarStore);
        let (count, tens) = match (key, self.tens) {
            (Key::End, None) => return Ok(()),
            (Key::Close, _) if !draft.board.shape().can_close(self.hole) => return Ok(()),
            (Key::Close, _) => (0, None),
            (Key::End, Some(_)) => (draft.board[self.hole], None),
            (Key::Tens(more), tens) => {
                let tens = tens.unwrap_or(0).saturating_add(more);
                (tens, Some(tens))
            }
            // Hardly any pit holds thirty.
            (Key::Digit(digit @ 1..), None) if is_store || digit < 3 => (digit, Some(10 * digit)),
            (Key::Units(digit) | Key::Digit(digit), tens) => {
                (tens.unwrap_or(0).saturating_add(digit), None)
            }
        };
        draft.set(self.hole, count)?;
        if key == Key::Close {
            draft.board.close(self.hole);
        }
        *self = if tens.is_some() {
            Typing { tens, ..*self }
        } else {
            self.moved(1, draft.board.shape())
        };
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use rules::Pit;

    use super::*;

    const BOARD: &str = "0,2,0,1,12,3,13,0,0,1,5,1,0,20";

    fn typed(keys: impl IntoIterator<Item = Key>) -> String {
        let (mut draft, mut typing) = (
            Draft::of(&Setup::STANDARD),
            Typing::at(Hole::Near(Pit::ALL[0])),
        );
        keys.into_iter()
            .for_each(|key| typing.press(key, &mut draft).unwrap());
        draft.board.to_string()
    }

    #[test]
    fn the_keypad_takes_a_tap_for_each_count_and_one_more_for_its_tens() {
        let keys: Vec<_> = (BOARD.split(',').map(|count| count.parse::<u8>().unwrap()))
            .flat_map(|count| {
                [
                    (count > 9).then_some(Key::Tens(count / 10 * 10)),
                    Some(Key::Units(count % 10)),
                ]
            })
            .flatten()
            .collect();
        assert_eq!((keys.len(), typed(keys).as_str()), (17, BOARD));
    }

    #[test]
    fn a_keyboard_types_a_board_as_it_is_written() {
        let key = |symbol: char| {
            symbol
                .to_digit(10)
                .map_or(Key::End, |digit| Key::Digit(digit as u8))
        };
        assert_eq!(typed(BOARD.chars().map(key)), BOARD);
    }

    #[test]
    fn a_pit_is_closed_where_the_shape_allows_it_and_a_count_opens_it() {
        let first = Hole::Near(Pit::ALL[0]);
        for variant in rules::Variant::ALL {
            let (mut draft, mut typing) = (Draft::of(&variant.setup()), Typing::at(first));
            typing.press(Key::Close, &mut draft).unwrap();
            typing.press(Key::Units(2), &mut draft).unwrap();
            let closes = variant.description().shape.closes_pits;
            let start = if closes { "x,2," } else { "2," };
            assert!(draft.board.to_string().starts_with(start), "{variant:?}");
            Typing::at(first).press(Key::Units(1), &mut draft).unwrap();
            (Typing::at(Hole::NearStore).press(Key::Close, &mut draft)).unwrap();
            assert!(!draft.board.to_string().contains('x'), "{variant:?}");
        }
    }

    #[test]
    fn a_count_that_overfills_the_board_changes_nothing() {
        let (mut draft, mut typing) = (Draft::of(&Setup::STANDARD), Typing::at(Hole::NearStore));
        (0..3).for_each(|_| typing.press(Key::Tens(20), &mut draft).unwrap());
        let before = (draft, typing);
        assert_eq!(
            typing.press(Key::Tens(20), &mut draft),
            Err(PositionError::TooManyStones {
                found: 128,
                most: 120
            })
        );
        assert_eq!((draft, typing), before);
    }
}
