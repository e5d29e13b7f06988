//! The usual fuzzy matcher, which the `literal` policy keeps for comparison: any line at 0.82.

use super::THRESHOLD;
use crate::text::Folded;
use std::ops::Range;

/// The edit distance of longer texts is taken piece by piece, which keeps it linear and can only overstate it.
const PIECE: usize = 400;
/// Lines of one step that get the costly comparison.
const MOST_COMPARED: usize = 32;

/// The last line that is similar enough to a folded quote.
pub(crate) fn textbook_line(text: &Folded, quote: &str) -> Option<Range<usize>> {
    let mut wanted = [0_isize; 256];
    quote
        .bytes()
        .for_each(|byte| wanted[usize::from(byte)] += 1);
    // Each byte that one text has more of than the other costs an edit, or part of one.
    let surplus = |line: &str| {
        let slack = (line.len().max(quote.len()) as f64 * (1.0 - THRESHOLD)) as usize
            * if quote.is_ascii() && line.is_ascii() {
                1
            } else {
                3
            };
        if line.len().abs_diff(quote.len()) > slack {
            return None;
        }
        let mut left = wanted;
        let unmatched = line.bytes().filter(|&byte| {
            left[usize::from(byte)] -= 1;
            left[usize::from(byte)] < 0
        });
        Some(unmatched.count()).filter(|&unmatched| unmatched <= slack)
    };
    let mut candidates: Vec<_> = (0..text.lines.len())
        .rev()
        .filter_map(|index| Some((surplus(text.line(index))?, index)))
        .collect();
    candidates.sort_by_key(|&(surplus, _)| surplus);
    let similar = candidates
        .into_iter()
        .take(MOST_COMPARED)
        .find(|&(_, index)| similarity(quote, text.line(index)) >= THRESHOLD);
    similar.map(|(_, index)| text.lines[index].folded.clone())
}

/// `strsim::normalized_levenshtein`, or a lower bound of it for long texts.
pub(super) fn similarity(a: &str, b: &str) -> f64 {
    let pieces = a.len().max(b.len()).div_ceil(PIECE);
    if pieces <= 1 {
        return strsim::normalized_levenshtein(a, b);
    }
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
        similarity -= strsim::levenshtein(&a[piece(a, at)], &b[piece(b, at)]) as f64 / longest;
        if similarity < THRESHOLD {
            break;
        }
    }
    similarity
}
