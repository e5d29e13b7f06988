//! Where each word of a long text stands, so that many quotes need not each read all of it.

use super::byte_set::ALPHANUMERIC;
use foldhash::HashMap;
use std::cell::{Cell, OnceCell};
use std::ops::Range;

/// Building the index costs about as much as this many searches.
const SEARCHES_BEFORE: usize = 128;
const SHORTEST_TEXT: usize = 4096;

#[derive(Default)]
pub(crate) struct WordIndex {
    searches: Cell<usize>,
    starts: OnceCell<HashMap<Box<str>, Vec<usize>>>,
}

impl WordIndex {
    pub fn is_built(&self) -> bool {
        self.starts.get().is_some()
    }

    /// The occurrences of `needle` that cut no word, in order. `None` while reading the text is cheaper.
    pub fn find(&self, text: &str, needle: &str) -> Option<Vec<Range<usize>>> {
        self.searches.set(self.searches.get() + 1);
        if self.searches.get() <= SEARCHES_BEFORE || text.len() < SHORTEST_TEXT {
            return None;
        }
        let index = self.starts.get_or_init(|| {
            let mut index: HashMap<_, Vec<_>> = HashMap::default();
            ascii_words(text).for_each(|(at, word)| index.entry(word.into()).or_default().push(at));
            index
        });
        let places =
            |(at, word): (usize, &str)| (at, index.get(word).map_or(&[][..], Vec::as_slice));
        let (offset, rarest) = ascii_words(needle)
            .map(places)
            .min_by_key(|(_, starts)| starts.len())?;
        // Comparing at each place must not cost more than reading the text.
        (rarest.len().saturating_mul(needle.len()) <= text.len()).then(|| {
            let starts = rarest.iter().filter_map(|start| start.checked_sub(offset));
            let ranges = starts.map(|start| start..start + needle.len());
            ranges
                .filter(|range| text.get(range.clone()) == Some(needle))
                .collect()
        })
    }
}

fn ascii_words(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end + ALPHANUMERIC.find(&text[end..])?;
        let word = ALPHANUMERIC.leading(&text[start..]);
        end = start + word.len();
        Some((start, word))
    })
}
