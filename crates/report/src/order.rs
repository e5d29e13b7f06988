//! Sorting and grouping by a key.
//!
//! The standard sort and `BTreeMap` are compiled anew for each type, at a few kilobytes of the page
//! each. These functions share one sort, of positions.

use std::cmp::Ordering;

/// Stable: items with equal keys keep their order.
pub fn sorted<T, K: Ord>(items: impl IntoIterator<Item = T>, key: impl Fn(&T) -> K) -> Vec<T> {
    let items: Vec<T> = items.into_iter().collect();
    let keys: Vec<K> = items.iter().map(key).collect();
    let order = sorted_positions(keys.len(), &|a, b| keys[a].cmp(&keys[b]));
    let mut items: Vec<Option<T>> = items.into_iter().map(Some).collect();
    order
        .into_iter()
        .filter_map(|at| items[at].take())
        .collect()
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

fn sorted_positions(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut positions: Vec<usize> = (0..count).collect();
    positions.sort_by(|&a, &b| compare(a, b));
    positions
}
