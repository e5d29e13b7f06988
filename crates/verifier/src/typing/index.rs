//! From a line of output to the few typed texts that could have put it there.
//!
//! Keys are chained in a hash table, so
//! building takes one pass and no sorting, and the latest text comes first.

use super::keys::{first_key, keys};
use super::writing::{Target, Writing};
use crate::text::{fold, head, needs_folding, unescape};
use std::cell::RefCell;
use std::collections::HashMap;

/// Of the texts that fit a line, only this many of the latest are asked.
const MOST_WRITINGS: usize = 64;
/// Other keys share a chain, so more of it is read.
const MOST_LINKS: usize = 4 * MOST_WRITINGS;
const NONE: u32 = u32::MAX;

pub(super) struct Index {
    /// For each bucket, its latest entry.
    latest: Vec<u32>,
    entries: Vec<Link>,
    /// The step and position of each writing that outlasts its step, in order.
    writings: Vec<(usize, usize)>,
    steps: usize,
    /// The chains that are too long to walk for each line, earliest entry first.
    long_chains: RefCell<HashMap<usize, Vec<u32>>>,
}

#[derive(Clone, Copy)]
struct Link {
    key: u64,
    writing: u32,
    previous: u32,
}

impl Index {
    /// For a session whose commands have this many bytes.
    pub fn new(typed_bytes: usize) -> Self {
        Self {
            latest: vec![NONE; (typed_bytes / 4).next_power_of_two()],
            entries: Vec::with_capacity(typed_bytes / 8),
            writings: Vec::new(),
            steps: 0,
            long_chains: RefCell::default(),
        }
    }

    /// How many steps have been added.
    pub fn steps(&self) -> usize {
        self.steps
    }

    pub fn add_step(&mut self, writings: &[Writing]) {
        for (at, writing) in writings.iter().enumerate() {
            if matches!(writing.target, Target::Result | Target::Passed) {
                continue;
            }
            let mut text = unescape(&writing.text);
            if needs_folding(&text) {
                text = text.lines().map(|line| fold(line) + "\n").collect();
            }
            let number = self.writings.len() as u32;
            self.writings.push((self.steps, at));
            keys(&text, |key| self.insert(key, number));
        }
        self.steps += 1;
    }

    fn bucket(&self, key: u64) -> usize {
        (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 36) as usize & (self.latest.len() - 1)
    }

    fn insert(&mut self, key: u64, writing: u32) {
        let bucket = self.bucket(key);
        let previous = self.latest[bucket];
        if self
            .entries
            .get(previous as usize)
            .is_none_or(|last| (last.key, last.writing) != (key, writing))
        {
            self.latest[bucket] = self.entries.len() as u32;
            self.entries.push(Link {
                key,
                writing,
                previous,
            });
        }
    }

    /// A bucket's latest entry among the first `end` writings.
    fn latest_before(&self, bucket: usize, end: u32) -> u32 {
        let link = |at: u32| self.entries.get(at as usize);
        let chain =
            std::iter::successors(Some(self.latest[bucket]), |&at| Some(link(at)?.previous));
        let is_later = |&at: &u32| link(at).is_some_and(|link| link.writing >= end);
        if let Some(at) = chain.clone().take(MOST_WRITINGS).find(|at| !is_later(at)) {
            return at;
        }
        let mut long_chains = self.long_chains.borrow_mut();
        let sorted = long_chains.entry(bucket).or_default();
        let newer = Vec::from_iter(chain.take_while(|at| *at != NONE && Some(at) != sorted.last()));
        sorted.extend(newer.into_iter().rev());
        let earlier = &sorted[..sorted.partition_point(|at| !is_later(at))];
        earlier.last().copied().unwrap_or(NONE)
    }

    pub fn writings_like(&self, line: &str, before_step: usize) -> Vec<(usize, usize)> {
        let end = self
            .writings
            .partition_point(|&(step, _)| step < before_step) as u32;
        if end == 0 {
            return Vec::new();
        }
        let mut found = Vec::new();
        let mut look_up = |key: u64| {
            let entry = |at: u32| self.entries.get(at as usize);
            let first = self.latest_before(self.bucket(key), end);
            let chain = std::iter::successors(entry(first), |later| entry(later.previous));
            let earlier = chain.take(MOST_LINKS);
            found.extend(
                earlier
                    .filter(|entry| entry.key == key)
                    .map(|entry| entry.writing),
            );
        };
        // A key of under eight letters says little, unless it is all there is after a tool's prefix.
        let is_full = |key: u64| key & 0xff != 0;
        keys(head(line, 4096), |key| {
            if is_full(key) {
                look_up(key)
            }
        });
        let prefix = line
            .bytes()
            .rposition(|byte| matches!(byte, b':' | b'|' | b']'));
        for text in [line, &line[prefix.map_or(0, |end| end + 1)..]] {
            first_key(head(text, 64))
                .filter(|&key| !is_full(key))
                .into_iter()
                .for_each(&mut look_up);
        }
        found.sort_by(|a, b| b.cmp(a));
        found.dedup();
        found
            .into_iter()
            .take(MOST_WRITINGS)
            .map(|writing| self.writings[writing as usize])
            .collect()
    }
}
