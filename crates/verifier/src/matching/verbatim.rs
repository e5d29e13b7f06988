//! A quote as one unbroken stretch of the folded text.

use super::{Occurrence, Reading, thinned};
use crate::text::{Folded, continues_name, cuts_token, find_all};
use std::ops::Range;

pub(crate) fn verbatim(text: &Folded, reading: &Reading) -> Vec<Occurrence> {
    let indexed = text.word_index.find(&text.text, &reading.text);
    match indexed.filter(|found| !found.is_empty()) {
        Some(found) => occurrences(text, reading, found.into_iter()),
        None => occurrences(text, reading, find_all(&text.text, &reading.text)),
    }
}

/// The same, across line numbers and hard wraps.
pub(crate) fn unwrapped(text: &Folded, reading: &Reading) -> Vec<Occurrence> {
    let joined = text.joined();
    let found = find_all(&joined.text, &reading.text).map(|range| joined.folded_range(range));
    occurrences(
        text,
        reading,
        found.filter(|range| range.len() > reading.text.len()),
    )
}

/// The clean occurrences or, with none, the last that cuts a word.
fn occurrences(
    text: &Folded,
    reading: &Reading,
    found: impl Iterator<Item = Range<usize>>,
) -> Vec<Occurrence> {
    let mut cut = None;
    let is_clean = |range: &Range<usize>| {
        let clean = starts_clean(text, range)
            && ends_clean(text, range)
            && (!reading.is_short || text.is_whole(range));
        cut = if clean {
            cut.take()
        } else {
            Some(range.clone())
        };
        clean
    };
    let clean = thinned(found.filter(is_clean).map(Occurrence::whole));
    match cut.filter(|_| clean.is_empty()) {
        Some(range) => vec![Occurrence {
            pieces: vec![range],
            distorts: true,
        }],
        None => clean,
    }
}

pub(super) fn starts_clean(text: &Folded, range: &Range<usize>) -> bool {
    !(cuts_token(&text.text, range.start) || continues_name(&text.text, range.start, range.end).0)
        || text.starts_line(range.start)
}

pub(super) fn ends_clean(text: &Folded, range: &Range<usize>) -> bool {
    !cuts_token(&text.text, range.end) && !continues_name(&text.text, range.start, range.end).1
}

/// A range that a reviewer chose.
pub(crate) fn selected(text: &Folded, range: Range<usize>) -> Occurrence {
    Occurrence {
        distorts: !(starts_clean(text, &range) && ends_clean(text, &range)),
        pieces: vec![range],
    }
}
