//! From a line of output to the few typed texts that could have put it there.
//!
//! A key is the eight letters from the start of a word on. Keys are chained in a hash table, so
//! building takes one pass and no sorting, and the latest text comes first.

use super::action::Action;
use super::writing::Target;
use crate::text::{fold, unescape};
use std::hint::select_unpredictable;

/// Of the texts that fit a line, only this many of the latest are asked.
const MOST_WRITINGS: usize = 64;
const NONE: u32 = u32::MAX;

pub(super) struct Index {
    /// For each bucket, its latest entry.
    latest: Vec<u32>,
    entries: Vec<Entry>,
    /// The step and position of each writing that outlasts its step, in order.
    writings: Vec<(usize, usize)>,
    /// How many of them have their entries.
    indexed: u32,
}

#[derive(Clone, Copy)]
struct Entry {
    key: u64,
    writing: u32,
    previous: u32,
}

impl Index {
    pub fn new(actions: &[Action]) -> Self {
        let all = actions.iter().enumerate().flat_map(|(step, action)| {
            action
                .writings
                .iter()
                .enumerate()
                .map(move |(at, writing)| ((step, at), writing))
        });
        let outlasting =
            all.filter(|(_, writing)| !matches!(writing.target, Target::Result | Target::Passed));
        let mut bytes = 0;
        let writings = outlasting
            .inspect(|(_, writing)| bytes += writing.text.len())
            .map(|(place, _)| place)
            .collect();
        let expected = bytes / 4;
        Self {
            latest: vec![NONE; expected.next_power_of_two()],
            entries: Vec::with_capacity(expected),
            writings,
            indexed: 0,
        }
    }

    /// Takes in the first `end` writings. Later ones wait until a later step is asked about.
    fn extend_to(&mut self, end: u32, actions: &[Action]) {
        for writing in self.indexed..end {
            let (step, at) = self.writings[writing as usize];
            let text = unescape(&actions[step].writings[at].text);
            let needs_folding = text
                .bytes()
                .fold(false, |found, byte| found | (byte == 0x1b) | (byte >= 0xc0));
            let text = if needs_folding {
                text.lines().map(|line| fold(line) + "\n").collect()
            } else {
                text
            };
            keys(&text, |key| self.insert(key, writing));
        }
        self.indexed = self.indexed.max(end);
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
            self.entries.push(Entry {
                key,
                writing,
                previous,
            });
        }
    }

    pub fn writings_like(
        &mut self,
        actions: &[Action],
        line: &str,
        before_step: usize,
    ) -> Vec<(usize, usize)> {
        let end = self
            .writings
            .partition_point(|&(step, _)| step < before_step) as u32;
        self.extend_to(end, actions);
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
        keys(crate::text::head(line, 4096), |key| {
            if is_full(key) {
                look_up(key)
            }
        });
        for text in [line, line.rsplit([':', '|', ']']).next().unwrap_or(line)] {
            let mut first = None;
            keys(crate::text::head(text, 64), |key| first = Some(key));
            first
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

/// For each byte: a letter's lower case, `PARTS` between words, or `ENDS` where a typed text may end.
const CLASSES: [u8; 256] = {
    let mut classes = [PARTS; 256];
    let mut at = 0;
    while at < 256 {
        classes[at] = match at as u8 {
            b'\n' | b'\'' | b'"' | b'`' | b';' | b'&' | b'>' | b'|' | 1..=4 => ENDS,
            byte if byte.is_ascii_alphanumeric() || byte >= 0x80 => byte.to_ascii_lowercase(),
            _ => PARTS,
        };
        at += 1;
    }
    classes
};
const ENDS: u8 = 0;
const PARTS: u8 = 1;

/// Gives each word's key, last word first, padded with zeros. Any character beyond ASCII may start a word.
fn keys(text: &str, mut emit: impl FnMut(u64)) {
    const BLOCK: usize = 64;
    let (mut key, mut in_word) = (0_u64, false);
    let mut found = [0; 2 * BLOCK];
    for block in text.as_bytes().rchunks(BLOCK) {
        // Every byte writes a key, and only a word's start keeps it: a branch would be unpredictable.
        let mut count = 0;
        for &byte in block.iter().rev() {
            let class = CLASSES[usize::from(byte)];
            let is_letter = class > PARTS;
            let extended = (key >> 8) | (u64::from(class) << 56);
            found[count] = key;
            if byte.is_ascii() {
                count += usize::from(in_word & !is_letter);
                let kept = select_unpredictable(class == ENDS, 0, key);
                key = select_unpredictable(is_letter, extended, kept);
                in_word = is_letter;
            } else {
                count += usize::from(in_word && key >> 56 < 0x80);
                (key, in_word) = (extended, byte < 0xc0);
                found[count] = key;
                count += usize::from(!in_word);
            }
        }
        found[..count].iter().copied().for_each(&mut emit);
    }
    if in_word {
        emit(key);
    }
}
