//! The line that a quote which does not match comes nearest to.
//!
//! This only tells `altered` from `absent`, so it is built for speed: a few of the quote's words
//! lead to places, and shared trigrams score them.

use crate::text::{Folded, head, words};
use memchr::memmem::Finder;
use std::ops::Range;

const PROBES: usize = 4;
const PLACES_PER_PROBE: usize = 24;
/// A line longer than this is shown only around the place.
const LONGEST_LINE: usize = 2000;

pub(crate) struct Near {
    pub range: Range<usize>,
    /// The share of the quote that is there, from 0 to 1.
    pub score: f64,
}

impl Near {
    pub const WEAK: f64 = 0.55;
    pub const STRONG: f64 = 0.8;
}

pub(crate) struct NearSearch<'q> {
    quote: &'q str,
    /// Words, with their offsets in the quote.
    probes: Vec<(usize, Finder<'q>)>,
    trigrams: Vec<bool>,
}

impl<'q> NearSearch<'q> {
    pub fn new(quote: &'q str) -> Self {
        let mut probes: Vec<_> = words(quote)
            .map(|(at, word)| {
                (
                    at,
                    head(
                        &quote[at..],
                        word.len().clamp(if word.is_ascii() { 3 } else { 6 }, 12),
                    ),
                )
            })
            .collect();
        probes.sort_by_key(|(_, word)| std::cmp::Reverse(word.len()));
        let probes = probes
            .into_iter()
            .take(PROBES)
            .map(|(at, word)| (at, Finder::new(word)))
            .collect();
        let mut trigrams = vec![false; (quote.len() * 32).next_power_of_two().max(1024)];
        let mask = trigrams.len() - 1;
        hashes(quote).for_each(|hash| trigrams[hash & mask] = true);
        Self {
            quote,
            probes,
            trigrams,
        }
    }

    /// The best place in a text that beats a score.
    pub fn best(&self, text: &Folded, to_beat: f64) -> Option<Near> {
        let (mut best, mut tried) = (None::<Near>, Vec::new());
        for (offset, probe) in &self.probes {
            for at in probe.find_iter(text.text.as_bytes()).take(PLACES_PER_PROBE) {
                // Several words of a near line lead to the same place.
                let (line, start) = (text.line_at(at), at.saturating_sub(*offset));
                if tried.contains(&(line, start)) {
                    continue;
                }
                tried.push((line, start));
                let near = self.near(text, at, line, start);
                if near.score > best.as_ref().map_or(to_beat, |best| best.score) {
                    best = Some(near);
                }
            }
        }
        best
    }

    /// The better of the line at a place, and the stretch around it that lines up with the quote.
    fn near(&self, text: &Folded, at: usize, line: usize, start: usize) -> Near {
        let line = text.lines[line].folded.clone();
        let start = text.text.floor_char_boundary(start);
        let window = start..text.text.ceil_char_boundary(start + self.quote.len());
        let (shared, of) = (
            self.shared(&text.text[window.clone()]),
            self.quote.len().saturating_sub(2).max(1) as f64,
        );
        let line_shared = if line == window {
            shared
        } else if line.len() <= 2 * self.quote.len() {
            self.shared(&text.text[line.clone()])
        } else {
            0.0
        };
        let line_score = line_shared / of.max(line.len() as f64 - 2.0);
        // A whole line with something joined to it.
        let is_part = line.len() >= 10
            && line.len() * 4 >= self.quote.len()
            && line_shared + 2.0 >= line.len() as f64;
        let line_score = if is_part {
            line_score.max(Near::WEAK + 0.01)
        } else {
            line_score
        };
        if line_score + 0.1 >= shared / of {
            return Near {
                range: line,
                score: line_score.max(shared / of),
            };
        }
        let margin = (window.len() / 8).min(8);
        let lines =
            text.whole_lines(&((window.start + margin).min(at)..(window.end - margin).max(at + 1)));
        Near {
            range: if lines.len() <= LONGEST_LINE.max(2 * window.len()) {
                lines
            } else {
                window
            },
            score: shared / of,
        }
    }

    fn shared(&self, text: &str) -> f64 {
        let mask = self.trigrams.len() - 1;
        hashes(text)
            .filter(|hash| self.trigrams[hash & mask])
            .count() as f64
    }
}

/// A hash of each three bytes in a row.
fn hashes(text: &str) -> impl Iterator<Item = usize> {
    let (first, rest) = text
        .as_bytes()
        .split_first_chunk()
        .unwrap_or((&[0; 2], &[]));
    let mut trigram = u32::from_le_bytes([0, first[0], first[1], 0]);
    rest.iter().map(move |&byte| {
        trigram = trigram >> 8 | u32::from(byte) << 16;
        (trigram.wrapping_mul(0x9e37_79b1) >> 10) as usize
    })
}
