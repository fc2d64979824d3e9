//! Looks up all of a node's children together.
//!
//! Nearly every look-up misses the processor's caches. Read back to back, with no branch that
//! depends on what they find, they wait for memory at the same time instead of in turn.

use super::{
    board::Board,
    endgame::{Endgame, Place},
    table::{Slot, Table},
};

/// Up to six boards, each with its pit and its stones.
struct List<T> {
    items: [(T, u32, i32); 6],
    len: usize,
}

impl<T: Copy + Default> List<T> {
    #[inline(always)]
    fn new() -> Self {
        List {
            items: [Default::default(); 6],
            len: 0,
        }
    }

    #[inline(always)]
    fn push(&mut self, address: T, pit: usize, stones: i32) {
        self.items[self.len] = (address, pit as u32, stones);
        self.len += 1;
    }
}

pub struct Lookups<'a> {
    endgame: &'a Endgame,
    table: &'a Table,
    places: List<Place>,
    slots: List<Slot>,
}

impl<'a> Lookups<'a> {
    #[inline(always)]
    pub fn new(endgame: &'a Endgame, table: &'a Table) -> Lookups<'a> {
        Lookups {
            endgame,
            table,
            places: List::new(),
            slots: List::new(),
        }
    }

    /// Adds the board that `pit` leads to, which must not be over.
    #[inline(always)]
    pub fn add(&mut self, pit: usize, board: Board, stones: i32) {
        if stones <= self.endgame.covered() {
            self.places.push(self.endgame.place(board), pit, stones);
        } else {
            self.slots
                .push(self.table.slot(board).unwrap_or(Slot::NONE), pit, stones);
        }
    }

    /// Calls `found` with each pit and the least and the most that its board's take can be.
    #[inline(always)]
    pub fn read(&self, mut found: impl FnMut(usize, i32, i32)) {
        let slots = &self.slots.items[..self.slots.len];
        let places = &self.places.items[..self.places.len];
        let (mut buckets, mut bytes) = ([[0; 2]; 6], [0; 6]);
        for (bucket, &(slot, ..)) in buckets.iter_mut().zip(slots) {
            *bucket = self.table.bucket(slot);
        }
        for (byte, &(place, ..)) in bytes.iter_mut().zip(places) {
            *byte = self.endgame.byte(place);
        }
        for (&bucket, &(slot, pit, stones)) in buckets.iter().zip(slots) {
            let (lower, upper) = slot.bounds(bucket);
            found(pit as usize, lower, upper.min(stones));
        }
        for (&byte, &(place, pit, stones)) in bytes.iter().zip(places) {
            let take = place.take(byte);
            found(pit as usize, take.unwrap_or(0), take.unwrap_or(stones));
        }
    }
}
