//! The usual fuzzy matcher, which the `literal` policy keeps for comparison: any line at 0.82.

use super::THRESHOLD;
use crate::text::Folded;
use std::ops::Range;

/// The edit distance of longer texts is taken piece by piece, which keeps it linear and can only overstate it.
const PIECE: usize = 400;
/// Lines of one step that get the costly comparison.
const MOST_COMPARED: usize = 32;

/// A folded quote, ready to be compared with lines.
pub(crate) struct Textbook<'q> {
    quote: &'q str,
    is_ascii: bool,
    /// How often it has each byte.
    counts: [i32; 256],
}

impl<'q> Textbook<'q> {
    pub fn new(quote: &'q str) -> Self {
        let mut counts = [0; 256];
        quote
            .bytes()
            .for_each(|byte| counts[usize::from(byte)] += 1);
        Self {
            quote,
            is_ascii: quote.is_ascii(),
            counts,
        }
    }

    /// The last line that is similar enough.
    pub fn line_in(&self, text: &Folded) -> Option<Range<usize>> {
        let all_ascii = text.text.is_ascii();
        let mut candidates: Vec<_> = (0..text.lines.len())
            .rev()
            .filter_map(|index| Some((self.surplus(text.line(index), all_ascii)?, index)))
            .collect();
        candidates.sort_by_key(|&(surplus, _)| surplus);
        let similar = candidates
            .into_iter()
            .take(MOST_COMPARED)
            .find(|&(_, index)| similarity(self.quote, text.line(index)) >= THRESHOLD);
        similar.map(|(_, index)| text.lines[index].folded.clone())
    }

    /// How many of the line's bytes the quote lacks, unless they are too many. Each costs an edit,
    /// or part of one.
    fn surplus(&self, line: &str, known_ascii: bool) -> Option<usize> {
        let edits = (line.len().max(self.quote.len()) as f64 * (1.0 - THRESHOLD)) as usize;
        let is_ascii = self.is_ascii && (known_ascii || line.is_ascii());
        let slack = edits * if is_ascii { 1 } else { 3 };
        if line.len().abs_diff(self.quote.len()) > slack {
            return None;
        }
        let mut left = self.counts;
        let unmatched = line.bytes().filter(|&byte| {
            left[usize::from(byte)] -= 1;
            left[usize::from(byte)] < 0
        });
        Some(unmatched.count()).filter(|&unmatched| unmatched <= slack)
    }
}

/// `strsim::normalized_levenshtein`, or a lower bound of it for long texts.
pub(super) fn similarity(a: &str, b: &str) -> f64 {
    let pieces = a.len().max(b.len()).div_ceil(PIECE);
    let piece = |text: &str, at: usize| {
        text.floor_char_boundary(text.len() / pieces * at)..if at + 1 == pieces {
            text.len()
        } else {
            text.floor_char_boundary(text.len() / pieces * (at + 1))
        }
    };
    let longest = a.chars().count().max(b.chars().count()) as f64;
    let mut similarity = 1.0;
    for at in 0..pieces {
        similarity -= distance(&a[piece(a, at)], &b[piece(b, at)]) as f64 / longest;
        if similarity < THRESHOLD {
            break;
        }
    }
    similarity
}

/// The edit distance, to which what two texts start and end with adds nothing.
fn distance(a: &str, b: &str) -> usize {
    let len = |(shared, _): (char, char)| shared.len_utf8();
    let start = a
        .chars()
        .zip(b.chars())
        .take_while(|(a, b)| a == b)
        .map(len)
        .sum();
    let (a, b) = (&a[start..], &b[start..]);
    let end: usize = a
        .chars()
        .rev()
        .zip(b.chars().rev())
        .take_while(|(a, b)| a == b)
        .map(len)
        .sum();
    strsim::levenshtein(&a[..a.len() - end], &b[..b.len() - end])
}
