//! The word lists, as data: what lines mean, what harnesses add, and what programs do.
//!
//! Entries are folded text, parted by commas. A final `*` stands for any ending.

pub(crate) mod harness;
pub(crate) mod meaning;
pub(crate) mod programs;

use crate::text::{cuts_token, fold, is_word_char, words};
use std::sync::OnceLock;

/// The lists that decide what a line means, for the manual and the page.
pub fn word_lists() -> [&'static WordList; 10] {
    use meaning::*;
    [
        &NEGATIONS,
        &HEDGES,
        &CONDITIONS,
        &REHEARSALS,
        &VERDICTS,
        &FAILURES,
        &OPENING_FAILURES,
        &FAILURE_NOUNS,
        &STATUS_WORDS,
        &SUCCESS_WORDS,
    ]
}

/// A named set of words and phrases.
pub struct WordList {
    name: &'static str,
    source: &'static str,
    sorted: OnceLock<Sorted>,
}

struct Sorted {
    entries: Vec<Entry>,
    /// For each first byte, where its entries start.
    starts: [u16; 257],
    /// For each first byte, a bit for each second byte (modulo 64), which refuses most words at once.
    seconds: [u64; 256],
}

struct Entry {
    text: String,
    any_ending: bool,
}

impl WordList {
    const fn new(name: &'static str, source: &'static str) -> Self {
        Self {
            name,
            source,
            sorted: OnceLock::new(),
        }
    }

    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The entries as written. A final `*` stands for any ending.
    pub fn entries(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.source
            .split(',')
            .map(str::trim)
            .filter(|entry| !entry.is_empty())
    }

    /// The entries that share the text's first byte, longer ones before their prefixes.
    #[inline]
    fn candidates(&self, text: &str) -> impl Iterator<Item = &Entry> {
        let sorted = self.sorted.get_or_init(|| {
            let entry = |entry: &str| Entry {
                text: fold(entry.trim_end_matches('*')),
                any_ending: entry.ends_with('*'),
            };
            let mut entries: Vec<_> = self.entries().map(entry).collect();
            entries.sort_by(|a, b| a.text.cmp(&b.text));
            let start = |first: usize| {
                entries.partition_point(|entry| usize::from(entry.text.as_bytes()[0]) < first)
                    as u16
            };
            let mut seconds = [0; 256];
            for bytes in entries.iter().map(|entry| entry.text.as_bytes()) {
                seconds[usize::from(bytes[0])] |=
                    bytes.get(1).map_or(u64::MAX, |second| 1 << (second % 64));
            }
            Sorted {
                starts: std::array::from_fn(start),
                seconds,
                entries,
            }
        });
        let first = text.bytes().next().map_or(0, usize::from);
        let second = text.as_bytes().get(1).copied();
        let is_possible = sorted.seconds[first] >> (second.unwrap_or(0) % 64) & 1 == 1;
        let bucket = if is_possible {
            &sorted.entries
                [usize::from(sorted.starts[first])..usize::from(sorted.starts[first + 1])]
        } else {
            &[]
        };
        bucket.iter().rev().filter(move |entry| {
            entry
                .text
                .as_bytes()
                .get(1)
                .is_none_or(|&byte| Some(byte) == second)
        })
    }

    /// Whether the whole of a folded text is an entry.
    pub(crate) fn has(&self, word: &str) -> bool {
        self.candidates(word).any(|entry| {
            (entry.any_ending || entry.text.len() == word.len()) && word.starts_with(&entry.text)
        })
    }

    /// The length of the longest entry that starts a folded text, as whole words.
    pub(crate) fn starts(&self, text: &str) -> Option<usize> {
        self.candidates(text).find_map(|entry| {
            let rest = text.strip_prefix(&entry.text)?;
            if entry.any_ending {
                return Some(text.len() - rest.trim_start_matches(is_word_char).len());
            }
            (!cuts_token(text, entry.text.len())).then_some(entry.text.len())
        })
    }

    /// Whether an entry occurs in a folded text.
    pub(crate) fn occurs_in(&self, text: &str) -> bool {
        words(text).any(|(at, _)| self.starts(&text[at..]).is_some())
    }
}
