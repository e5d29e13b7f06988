//! Finding a quote in one folded text. Who wrote what was found is for `provenance` to say.
//!
//! Every search is linear in the text and the quote. In repetitive text only a bounded number of
//! occurrences is kept, which can cost an honest quote its match but never gives a false one.

mod context;
mod elided;
mod fuzzy;
mod near;
mod quote;
mod textbook;
mod verbatim;

pub(crate) use context::misleads;
pub(crate) use elided::elided;
pub(crate) use fuzzy::fuzzy;
pub(crate) use near::{Near, NearSearch};
pub(crate) use quote::{LEAST_WEIGHT, Quote, Reading, unfence};
pub(crate) use textbook::Textbook;
pub(crate) use verbatim::{selected, unwrapped, verbatim};

use std::ops::Range;

/// The least similarity of a fuzzy match.
const THRESHOLD: f64 = 0.82;

/// A place where a quote's text stands.
pub(crate) struct Occurrence {
    /// Folded ranges, in order: one, or one for each piece between ellipses.
    pub pieces: Vec<Range<usize>>,
    /// The match itself distorts: it cuts a word, or its ellipsis hides something.
    pub distorts: bool,
}

impl Occurrence {
    pub fn whole(range: Range<usize>) -> Self {
        Self {
            pieces: vec![range],
            distorts: false,
        }
    }

    pub fn range(&self) -> Range<usize> {
        self.pieces[0].start..self.pieces[self.pieces.len() - 1].end
    }
}

/// The first and last few of many, since the first may be real where the rest are echoes.
fn thinned<T>(items: impl Iterator<Item = T>) -> Vec<T> {
    const FIRST: usize = 8;
    const LAST: usize = 56;
    let mut kept = Vec::new();
    for item in items {
        if kept.len() == FIRST + 2 * LAST {
            kept.drain(FIRST..FIRST + LAST);
        }
        kept.push(item);
    }
    kept
}
