//! Sorting. The standard library's adds about 4 kB to the wasm for each type and order that it is used with.

use std::cmp::Ordering;

/// Equal items keep their order.
pub fn sort_by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    let swaps = sorting_swaps(items.len(), &|a, b| compare(&items[a], &items[b]));
    for (place, other) in swaps.into_iter().enumerate() {
        items.swap(place, other);
    }
}

pub fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    sort_by(items, |a, b| key(a).cmp(&key(b)));
}

pub fn sort<T: Ord>(items: &mut [T]) {
    sort_by(items, T::cmp);
}

/// For each place in turn, the one to swap it with.
#[inline(never)]
fn sorting_swaps(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut sources: Vec<usize> = (0..count).collect();
    sources.sort_unstable_by(|&a, &b| compare(a, b).then(a.cmp(&b)));
    // Where each item lies after the swaps so far, and which item lies at each place.
    let mut places: Vec<usize> = (0..count).collect();
    let mut items = places.clone();
    for (place, source) in sources.iter_mut().enumerate() {
        *source = places[*source];
        places[items[place]] = *source;
        items[*source] = items[place];
    }
    sources
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

    #[test]
    fn it_sorts_as_the_standard_stable_sort_does() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        for count in 0..200 {
            let mut ours: Vec<(u8, usize)> = (0..count)
                .map(|index| (random.random_range(0..20), index))
                .collect();
            let mut expected = ours.clone();
            expected.sort_by_key(|item| item.0);
            super::sort_by_key(&mut ours, |item| item.0);
            assert_eq!(ours, expected);
        }
    }
}
