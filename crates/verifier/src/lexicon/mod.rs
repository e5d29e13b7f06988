//! The word lists, as data: what lines mean, what harnesses add, and what programs do.
//!
//! Entries are folded text, parted by commas. A final `*` stands for any ending.

pub(crate) mod endings;
pub(crate) mod harness;
pub(crate) mod meaning;
pub(crate) mod programs;
pub(crate) mod work;

use crate::text::{cuts_token, fold, is_word_char, words};
use std::sync::OnceLock;

/// The lists that decide what a line means.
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
    entries: Vec<Listed>,
    /// For each first byte, where its entries start.
    starts: [u16; 257],
}

struct Listed {
    text: String,
    any_ending: bool,
}

impl Sorted {
    fn new(list: &WordList) -> Self {
        let entry = |entry: &str| Listed {
            text: fold(entry.trim_end_matches('*')),
            any_ending: entry.ends_with('*'),
        };
        let mut entries: Vec<_> = list.entries().map(entry).collect();
        entries.sort_by(|a, b| a.text.cmp(&b.text));
        let start = |first: usize| {
            entries.partition_point(|entry| usize::from(entry.text.as_bytes()[0]) < first) as u16
        };
        Self {
            starts: std::array::from_fn(start),
            entries,
        }
    }

    /// The entries that may start a text, longer ones before their prefixes.
    fn candidates(&self, text: &str) -> impl Iterator<Item = &Listed> {
        let first = usize::from(text.bytes().next().unwrap_or_default());
        let second = text.as_bytes().get(1);
        let bucket = &self.entries[self.starts[first].into()..self.starts[first + 1].into()];
        let agrees = move |entry: &&Listed| {
            entry
                .text
                .as_bytes()
                .get(1)
                .is_none_or(|own| Some(own) == second)
        };
        bucket.iter().rev().filter(agrees)
    }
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

    fn sorted(&self) -> &Sorted {
        self.sorted.get_or_init(|| Sorted::new(self))
    }

    /// Whether the whole of a folded text is an entry.
    pub(crate) fn has(&self, word: &str) -> bool {
        self.sorted().candidates(word).any(|entry| {
            (entry.any_ending || entry.text.len() == word.len()) && word.starts_with(&entry.text)
        })
    }

    /// The length of the longest entry that starts a folded text, as whole words.
    pub(crate) fn starts(&self, text: &str) -> Option<usize> {
        self.sorted().candidates(text).find_map(|entry| {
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
