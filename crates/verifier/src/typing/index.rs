//! From a line of output to the few typed texts that could have put it there.

use super::keys::{first_key, keys};
use super::writing::{Target, Writing};
use crate::text::{fold, head, needs_folding, unescape};
use foldhash::HashMap;
use smallvec::SmallVec;

/// Of the texts that fit a line, only this many of the latest are asked.
const MOST_WRITINGS: usize = 64;

#[derive(Default)]
pub(super) struct Index {
    /// The numbers of the writings that have each key, in order.
    by_key: HashMap<u64, SmallVec<[u32; 4]>>,
    /// The step and position of each writing that outlasts its step, in order.
    writings: Vec<(usize, usize)>,
    steps: usize,
}

impl Index {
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
            keys(&text, |key| {
                let numbers = self.by_key.entry(key).or_default();
                if numbers.last() != Some(&number) {
                    numbers.push(number);
                }
            });
        }
        self.steps += 1;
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
            if let Some(numbers) = self.by_key.get(&key) {
                let earlier = &numbers[..numbers.partition_point(|&number| number < end)];
                found.extend_from_slice(&earlier[earlier.len().saturating_sub(MOST_WRITINGS)..]);
            }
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
        for text in [line].into_iter().chain(prefix.map(|end| &line[end + 1..])) {
            first_key(head(text, 64))
                .filter(|&key| !is_full(key))
                .into_iter()
                .for_each(&mut look_up);
        }
        found.sort_unstable_by(|a, b| b.cmp(a));
        found.dedup();
        found
            .into_iter()
            .take(MOST_WRITINGS)
            .map(|writing| self.writings[writing as usize])
            .collect()
    }
}
