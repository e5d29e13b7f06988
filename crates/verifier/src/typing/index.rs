//! From a line of output to the few typed texts that could have put it there.
//!
//! Keys are chained in a hash table, so
//! building takes one pass and no sorting, and the latest text comes first.

use super::keys::{first_key, keys};
use super::writing::{Target, Writing};
use crate::text::{fold, head, needs_folding, unescape};

/// Of the texts that fit a line, only this many of the latest are asked.
const MOST_WRITINGS: usize = 64;
const NONE: u32 = u32::MAX;

pub(super) struct Index {
    /// For each bucket, its latest entry.
    latest: Vec<u32>,
    entries: Vec<Link>,
    /// The step and position of each writing that outlasts its step, in order.
    writings: Vec<(usize, usize)>,
    steps: usize,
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
            let chain = std::iter::successors(entry(self.latest[self.bucket(key)]), |later| {
                entry(later.previous)
            });
            let earlier = chain
                .skip_while(|entry| entry.writing >= end)
                .take(4 * MOST_WRITINGS);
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
