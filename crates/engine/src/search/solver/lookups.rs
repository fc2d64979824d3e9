//! Looks up all of a node's children together.
//!
//! Nearly every look-up misses the processor's caches. Each is prefetched as soon as its address is
//! known, and they are read back to back, so that they wait for memory together.

use super::{endgame::Place, memory::Memory, table::Slot};
use crate::search::rows::Board;

/// A board's address in one of the tables, and what was read there.
#[derive(Clone, Copy, Default)]
struct Lookup<Address, Content> {
    address: Address,
    content: Content,
    pit: usize,
    stones: i32,
}

#[derive(Default)]
struct List<Address, Content> {
    items: [Lookup<Address, Content>; 6],
    len: usize,
}

impl<Address, Content> List<Address, Content> {
    #[inline(always)]
    fn push(&mut self, address: Address, pit: usize, stones: i32) {
        let item = &mut self.items[self.len];
        (item.address, item.pit, item.stones) = (address, pit, stones);
        self.len += 1;
    }
}

/// One serves a whole search, as zeroing a new one at each node is slow in WebAssembly.
#[derive(Default)]
pub struct Lookups {
    places: List<Place, u8>,
    slots: List<Slot, [u64; 2]>,
}

impl Lookups {
    #[inline(always)]
    pub fn clear(&mut self) {
        (self.places.len, self.slots.len) = (0, 0);
    }

    /// Adds the board that `pit` leads to, which must not be over.
    #[inline(always)]
    pub fn add(&mut self, memory: &Memory, pit: usize, board: Board, stones: i32) {
        if stones <= memory.endgame.covered() {
            let place = memory.endgame.place(board);
            memory.endgame.prefetch(place);
            self.places.push(place, pit, stones);
        } else {
            let slot = memory.table.slot(board).unwrap_or(Slot::NONE);
            memory.table.prefetch(slot);
            self.slots.push(slot, pit, stones);
        }
    }

    /// The pits whose boards lie beyond the endgame table, and so may need a search.
    #[inline(always)]
    pub fn unsolved(&self) -> impl Iterator<Item = usize> {
        self.slots.items[..self.slots.len]
            .iter()
            .map(|slot| slot.pit)
    }

    /// Calls `found` with each pit and the least and the most that its board's take can be.
    #[inline(always)]
    pub fn read(&mut self, memory: &Memory, mut found: impl FnMut(usize, i32, i32)) {
        let slots = &mut self.slots.items[..self.slots.len];
        let places = &mut self.places.items[..self.places.len];
        for slot in &mut *slots {
            slot.content = memory.table.bucket(slot.address);
        }
        for place in &mut *places {
            place.content = memory.endgame.byte(place.address);
        }
        for slot in slots {
            let (lower, upper) = slot.address.bounds(slot.content);
            found(slot.pit, lower, upper.min(slot.stones));
        }
        for place in places {
            let take = place.address.take(place.content);
            found(place.pit, take.unwrap_or(0), take.unwrap_or(place.stones));
        }
    }
}
