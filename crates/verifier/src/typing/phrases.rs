//! The phrases between the holes of a template, and where they stand in a line.

use super::template::{CLOCK, COMPUTED, HOLES};
use crate::text::{Letters, fold, needs_folding, push_letters};
use std::cmp::Ordering;
use std::ops::Range;

/// A stretch of typed text.
pub(crate) struct Phrase {
    /// Where its letters are among those of all phrases.
    letters: Range<usize>,
    /// Its first letters as a number, which settles most comparisons.
    key: u64,
    /// Nothing computed comes before it on its line.
    pub opens: bool,
    /// Nothing computed comes after it on its line.
    pub closes: bool,
    /// Its line also prints the date.
    pub dated: bool,
}

impl Phrase {
    /// Its line has no computed value.
    pub fn is_all_typed(&self) -> bool {
        self.opens && self.closes
    }

    /// Compares the phrase, whose letters are among `all`, with some others and their [`key`].
    fn compare(&self, all: &[u8], other: &[u8], other_key: u64) -> Ordering {
        let by_letters = || all[self.letters.clone()].cmp(other);
        self.key.cmp(&other_key).then_with(by_letters)
    }
}

/// The phrases of a template, sorted for prefix search.
pub(crate) struct Phrases {
    letters: Vec<u8>,
    sorted: Vec<Phrase>,
    /// A bit for each first byte, modulo 64.
    initials: u64,
}

impl Phrases {
    pub(super) fn new(template: &str) -> Self {
        let mut phrases = Self {
            letters: Vec::with_capacity(template.len()),
            sorted: Vec::with_capacity(template.len() / 24),
            initials: 0,
        };
        let mut start = 0;
        for end in memchr::memchr2_iter(b'\n', b'\r', template.as_bytes()).chain([template.len()]) {
            phrases.add_line(&template[start..end]);
            start = end + 1;
        }
        let Self {
            letters, sorted, ..
        } = &mut phrases;
        let compare =
            |a: &Phrase, b: &Phrase| a.compare(letters, &letters[b.letters.clone()], b.key);
        sorted.sort_by(compare);
        sorted.dedup_by(|twin, kept| {
            let same = compare(twin, kept).is_eq();
            if same {
                kept.opens &= twin.opens;
                kept.closes &= twin.closes;
                kept.dated |= twin.dated;
            }
            same
        });
        phrases
    }

    fn add_line(&mut self, line: &str) {
        let is_hole = |byte: &u8| HOLES.contains(&char::from(*byte));
        if !line
            .bytes()
            .fold(false, |found, byte| found | is_hole(&byte))
        {
            return self.add(line, (true, true), false);
        }
        let is_computed = |byte: u8| char::from(byte) == COMPUTED;
        let (first, last) = (
            line.bytes().position(is_computed),
            line.bytes().rposition(is_computed),
        );
        let (mut start, dated) = (0, line.contains(CLOCK));
        for piece in line.as_bytes().split(is_hole) {
            let opens = first.is_none_or(|first| start <= first);
            let closes = last.is_none_or(|last| start > last);
            self.add(&line[start..start + piece.len()], (opens, closes), dated);
            start += piece.len() + 1;
        }
    }

    fn add(&mut self, text: &str, (opens, closes): (bool, bool), dated: bool) {
        let start = self.letters.len();
        match needs_folding(text) {
            true => push_letters(&fold(text), &mut self.letters),
            false => push_letters(text, &mut self.letters),
        }
        if let Some(initial) = self.letters.get(start) {
            self.initials |= 1 << (initial % 64);
            self.sorted.push(Phrase {
                letters: start..self.letters.len(),
                key: key(&self.letters[start..]),
                opens,
                closes,
                dated,
            });
        }
    }

    pub fn count(&self) -> usize {
        self.sorted.len()
    }

    /// The phrases that occur in a line as whole words, longest first at each place, with their letters.
    pub fn found_in(&self, line: &Letters) -> Vec<(&Phrase, Range<usize>)> {
        let (mut found, mut end) = (Vec::new(), 0);
        if self.sorted.is_empty() {
            return found;
        }
        for &at in line.word_starts() {
            let may_start = self.initials >> (line.text.as_bytes()[at] % 64) & 1 == 1;
            if may_start
                && at >= end
                && let Some(phrase) = self.longest_at(line, at)
            {
                end = at + phrase.letters.len();
                found.push((phrase, at..end));
            }
        }
        found
    }

    fn longest_at(&self, line: &Letters, at: usize) -> Option<&Phrase> {
        let mut rest = &line.text.as_bytes()[at..];
        while !rest.is_empty() {
            let key = key(rest);
            let is_before = |phrase: &Phrase| phrase.compare(&self.letters, rest, key).is_le();
            let nearest = self.sorted[..self.sorted.partition_point(is_before)].last()?;
            let letters = &self.letters[nearest.letters.clone()];
            let shared = letters.iter().zip(rest).take_while(|(a, b)| a == b).count();
            if shared == letters.len() && line.is_boundary(at + shared) {
                return Some(nearest);
            }
            rest = &rest[..shared.min(letters.len() - 1)];
        }
        None
    }
}

/// The first eight letters, as a number that sorts as they do.
fn key(letters: &[u8]) -> u64 {
    let padded = || std::array::from_fn(|at| letters.get(at).copied().unwrap_or(0));
    u64::from_be_bytes(letters.first_chunk().copied().unwrap_or_else(padded))
}
