//! Where each hole lies, and its nth stone in stone widths from the hole's middle. The places are
//! fixed, so no stone moves when another arrives, and a pit's first ten never touch.

use std::fmt::Write;

use rules::{Hole, Pit};

/// Piles beyond these share places: the numeral tells the count.
pub const PIT_SLOTS: usize = 30;
pub const STORE_SLOTS: usize = 72;

type Point = (f32, f32);

/// `.slot-N` for pits and `.pile-N` for stores, with a place on the tall board and on the wide one.
pub fn slots_css() -> String {
    let tall_pit = honeycomb(&[(5, 0.25), (5, -0.25)]);
    let wide_pit = honeycomb(&[(3, 0.0), (4, 0.0), (3, 0.0)]);
    let wide_store = honeycomb(&[(6, 0.25), (6, -0.25), (6, 0.25), (6, -0.25)]);
    let tall_store: Vec<Point> = wide_store.iter().map(|&(x, y)| (y, x)).collect();
    let mut css = holes_css();
    for (class, slots, tall, wide) in [
        ("slot", PIT_SLOTS, &tall_pit, &wide_pit),
        ("pile", STORE_SLOTS, &tall_store, &wide_store),
    ] {
        for slot in 0..slots {
            let ((tx, ty), (wx, wy), layer) =
                (place(tall, slot), place(wide, slot), slot / tall.len());
            let _ = writeln!(
                css,
                ".{class}-{slot}{{--tx:{tx:.2};--ty:{ty:.2};--wx:{wx:.2};--wy:{wy:.2};--layer:{layer}}}"
            );
        }
    }
    css
}

/// The pits' places on a board whose stones lie in pairs. Five pairs fill the floor from the inner end, and
/// each layer above has one pair fewer. Their number is even, so a pile beyond them keeps its odd stone.
pub fn pairs_css() -> String {
    let layers = (0..5u8).flat_map(|layer| (0..5 - layer).map(move |pair| (layer, pair)));
    let stones = layers.flat_map(|(layer, pair)| [-0.52, 0.52].map(|x| (layer, pair, x)));
    let mut css = String::new();
    for (slot, (layer, pair, x)) in stones.enumerate() {
        let y = 1.05 * (f32::from(pair) + f32::from(layer) / 2.0 - 2.0);
        let _ = writeln!(
            css,
            ".pairs .slot-{slot}{{--wx:{x};--wy:{y:.2};--layer:{layer}}}"
        );
    }
    css
}

/// `.row-N` for a board with rows of that length, and `.at-N` for each hole by its index: the middle
/// of a pit in pit widths from the start of its row, and 1 for the near side or -1 for the far one.
fn holes_css() -> String {
    let mut css = String::new();
    for (store, side) in [(Hole::NearStore, 1), (Hole::FarStore, -1)] {
        let _ = writeln!(css, ".at-{}{{--side:{side}}}", store.index());
    }
    for pit in Pit::ALL {
        let (near, far, place) = (Hole::Near(pit).index(), Hole::Far(pit).index(), pit.index());
        let _ = writeln!(
            css,
            ".row-{pit}{{--pits:{pit}}}.at-{near}{{--side:1;--place:{place}.5}}.at-{far}{{--side:-1;--place:{place}.5}}"
        );
    }
    css
}

/// Columns of stones, each with its length and its shift, listed from the middle outwards.
fn honeycomb(columns: &[(u8, f32)]) -> Vec<Point> {
    let from_middle = |index: f32, count: f32| index - (count - 1.0) / 2.0;
    let mut points = Vec::new();
    for (column, &(length, shift)) in columns.iter().enumerate() {
        let x = 0.98 * from_middle(column as f32, columns.len() as f32);
        let y = |row: u8| 1.07 * (from_middle(row.into(), length.into()) + shift);
        points.extend((0..length).map(|row| (x, y(row))));
    }
    points.sort_by(|a, b| a.0.hypot(a.1).total_cmp(&b.0.hypot(b.1)));
    points
}

/// Each further layer is drawn in, so that it rests in the gaps of the one below.
fn place(floor: &[Point], slot: usize) -> Point {
    let (x, y) = floor[slot % floor.len()];
    match slot / floor.len() {
        0 => (x, y),
        1 => (x * 0.72 + 0.12, -y * 0.8 - 0.1),
        _ => (-x * 0.6 - 0.1, y * 0.6 + 0.15),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_second_stone_lies_beside_the_one_before_it() {
        let css = pairs_css();
        let depths: Vec<_> = (css.lines().map(|rule| rule.split_once("--wy").unwrap().1)).collect();
        assert_eq!(depths.len(), PIT_SLOTS);
        for pair in depths.chunks(2) {
            assert_eq!(depths.iter().filter(|&depth| *depth == pair[0]).count(), 2);
            assert_eq!(pair[0], pair[1]);
        }
    }
}
