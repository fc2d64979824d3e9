//! Where each stone lies. Holes are the viewer's.

use rules::{Hole, Position, Shape};

use super::beats::Beat;

/// Stones are numbered, so each keeps its colour. A hole lists its stones in order of arrival, so
/// each keeps its place until the hole is emptied.
#[derive(Clone, Debug, PartialEq)]
pub struct Stones {
    /// The board that they were laid out from, for its shape and its closed pits.
    board: Position,
    holes: [Vec<u8>; Hole::MOST],
    hand: Vec<u8>,
    hand_over: Hole,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    pub hole: Hole,
    pub slot: usize,
    pub held: bool,
}

impl Stones {
    pub fn new(position: &Position) -> Stones {
        let (mut numbers, mut holes) = (0..u8::MAX, [const { Vec::new() }; Hole::MOST]);
        for hole in position.shape().holes() {
            holes[hole.index()].extend(numbers.by_ref().take(position[hole].into()));
        }
        Stones {
            board: *position,
            holes,
            hand: Vec::new(),
            hand_over: Hole::NearStore,
        }
    }

    pub fn shape(&self) -> Shape {
        self.board.shape()
    }

    pub fn is_closed(&self, hole: Hole) -> bool {
        self.board.is_closed(hole)
    }

    pub fn count(&self, hole: Hole) -> usize {
        self.holes[hole.index()].len()
    }

    /// Every stone's place, by its number.
    pub fn places(&self) -> Vec<Place> {
        let total = self.hand.len() + self.holes.iter().map(Vec::len).sum::<usize>();
        let mut places = vec![
            Place {
                hole: self.hand_over,
                slot: 0,
                held: true
            };
            total
        ];
        let piles = self
            .shape()
            .holes()
            .map(|hole| (hole, &self.holes[hole.index()], false));
        for (hole, pile, held) in piles.chain([(self.hand_over, &self.hand, true)]) {
            for (slot, &stone) in pile.iter().enumerate() {
                places[usize::from(stone)] = Place { hole, slot, held };
            }
        }
        places
    }

    /// Whether `beat`, just applied, may have moved the stone at `place`.
    pub fn is_moved_by(&self, beat: Beat, place: Place) -> bool {
        match beat {
            _ if place.held => true,
            Beat::Drop(hole) => place.hole == hole && place.slot + 1 == self.count(hole),
            Beat::Handful { drops, .. } => {
                place.slot + usize::from(drops[place.hole.index()]) >= self.count(place.hole)
            }
            Beat::Fill { pit, .. } => place.hole == pit,
            Beat::Capture { store, .. } | Beat::Reap { store, .. } | Beat::Sweep { store, .. } => {
                place.hole == store
            }
            Beat::Drain { store, .. } => place.hole == store && place.slot + 1 == self.count(store),
            _ => false,
        }
    }

    pub fn apply(&mut self, beat: Beat) {
        match beat {
            Beat::Lift(hole) => {
                self.hand = std::mem::take(&mut self.holes[hole.index()]);
                self.hand_over = hole;
            }
            Beat::Drop(hole) => {
                self.holes[hole.index()].extend(self.hand.pop());
                self.hand_over = hole;
            }
            Beat::Handful { drops, last } => {
                for (pile, count) in self.holes.iter_mut().zip(drops) {
                    pile.extend((0..count).filter_map(|_| self.hand.pop()));
                }
                self.hand_over = last;
            }
            Beat::Fill { pit, stones } => {
                self.board.open(pit);
                for _ in 0..stones {
                    let stone = self.holes[pit.store().index()].pop();
                    self.holes[pit.index()].extend(stone);
                }
            }
            Beat::Capture { pits, store } => self
                .shape()
                .holes()
                .filter(|pit| pits[pit.index()])
                .for_each(|pit| self.pour(pit, store)),
            Beat::Drain { pit, store } | Beat::Reap { pit, store } | Beat::Sweep { pit, store } => {
                self.pour(pit, store)
            }
            Beat::Close(pit) => self.board.close(pit),
            Beat::Aim(_)
            | Beat::Skip(_)
            | Beat::Ripe(_)
            | Beat::Tally
            | Beat::Land
            | Beat::Catch
            | Beat::End => {}
        }
    }

    fn pour(&mut self, from: Hole, into: Hole) {
        let pile = std::mem::take(&mut self.holes[from.index()]);
        self.holes[into.index()].extend(pile);
    }
}
