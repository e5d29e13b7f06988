//! Sorting and grouping, for every crate that reaches the page.
//!
//! The standard sort is compiled anew for each call, at about four kilobytes of the page each time.
//! In WebAssembly these share one sort, of positions. All are stable: equals keep their order.

use std::cmp::Ordering;

pub trait Order<T> {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    fn order_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.order_by(|a, b| key(a).cmp(&key(b)));
    }
}

impl<T> Order<T> for [T] {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        if cfg!(target_family = "wasm") {
            order_by_positions(self, compare);
        } else {
            self.sort_by(compare);
        }
    }
}

/// Works out each key once.
pub fn sorted<T, K: Ord>(items: impl IntoIterator<Item = T>, key: impl Fn(&T) -> K) -> Vec<T> {
    let mut items: Vec<T> = items.into_iter().collect();
    let keys: Vec<K> = items.iter().map(key).collect();
    let sources = sorted_positions(keys.len(), &|a, b| keys[a].cmp(&keys[b]));
    permute(sources, &mut |a, b| items.swap(a, b));
    items
}

/// Groups come in the order of their keys, and their members in the order given.
pub fn grouped<T, K: Ord>(
    items: impl IntoIterator<Item = T>,
    key: impl Fn(&T) -> K,
) -> Vec<(K, Vec<T>)> {
    let mut groups: Vec<(K, Vec<T>)> = Vec::new();
    for item in sorted(items, &key) {
        match (key(&item), groups.last_mut()) {
            (key, Some((last, members))) if key == *last => members.push(item),
            (key, _) => groups.push((key, vec![item])),
        }
    }
    groups
}

/// In order, each once.
pub fn distinct<T: Ord + Clone>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items = sorted(items, T::clone);
    items.dedup();
    items
}

fn order_by_positions<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    let sources = sorted_positions(items.len(), &|a, b| compare(&items[a], &items[b]));
    permute(sources, &mut |a, b| items.swap(a, b));
}

fn sorted_positions(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut positions: Vec<usize> = (0..count).collect();
    positions.sort_by(|&a, &b| compare(a, b));
    positions
}

/// Brings the item at `sources[n]` to position `n`, by following each cycle once.
fn permute(mut sources: Vec<usize>, swap: &mut dyn FnMut(usize, usize)) {
    for start in 0..sources.len() {
        let mut at = start;
        loop {
            let source = std::mem::replace(&mut sources[at], at);
            if source == start {
                break;
            }
            swap(at, source);
            at = source;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn the_shared_sort_is_the_standard_one(mut items in prop::collection::vec((0..8u8, any::<u16>()), 0..60)) {
            let mut want = items.clone();
            want.sort_by_key(|item| item.0);
            prop_assert_eq!(&sorted(items.clone(), |item| item.0), &want);
            order_by_positions(&mut items, |a, b| a.0.cmp(&b.0));
            prop_assert_eq!(items, want);
        }
    }
}
