//! A quote in pieces around ellipses.

use super::quote::LEAST_WEIGHT;
use super::verbatim::{ends_clean, starts_clean};
use super::{Occurrence, Reading, thinned};
use crate::lexicon::meaning::{NEGATING_ENDINGS, NEGATING_PREFIXES};
use crate::meaning::{failures, follows_zero, gap_misleads};
use crate::provenance::is_notice_line;
use crate::text::{Folded, find_all, head, holds, is_number, is_word_char, tail, weight, words};
use std::ops::Range;

const MOST_PIECES: usize = 32;
/// How much of what an ellipsis stands for is read, at each end.
const LONGEST_GAP: usize = 4096;
/// Places on one line that are tried for a piece.
const MOST_TRIES: usize = 8;

struct Piece<'q> {
    text: &'q str,
    before: Edge,
    after: Edge,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Edge {
    /// The quote starts or ends here.
    Plain,
    /// An ellipsis, after a space.
    Spaced,
    /// An ellipsis that touches the text, and so may cut a word.
    Touching,
}

pub(crate) fn elided(text: &Folded, reading: &Reading) -> Vec<Occurrence> {
    let pieces = pieces(&reading.text);
    let could_match =
        |piece: &Piece| holds(&text.text, piece.text) || holds(&text.joined().text, piece.text);
    if reading.is_short
        || pieces.is_empty()
        || pieces.len() > MOST_PIECES
        || !pieces.iter().all(could_match)
    {
        return Vec::new();
    }
    let later: Vec<_> = pieces[1..]
        .iter()
        .map(|piece| Places::new(text, piece))
        .collect();
    let quotes_failure = failures(&reading.text).next().is_some();
    let chain = |first: Range<usize>| {
        let mut ranges = vec![first];
        for places in &later {
            ranges.push(places.after(text, &ranges[ranges.len() - 1])?);
        }
        let distorts = hides_meaning(text, &pieces, &ranges, quotes_failure);
        Some(Occurrence {
            pieces: ranges,
            distorts,
        })
    };
    let reaches_next = |first: &Range<usize>| {
        later
            .first()
            .is_none_or(|next| next.after(text, first).is_some())
    };
    thinned(
        Places::new(text, &pieces[0])
            .all
            .into_iter()
            .filter(reaches_next),
    )
    .into_iter()
    .filter_map(chain)
    .collect()
}

/// The pieces of a quote that has an ellipsis, bare or in brackets.
fn pieces(quote: &str) -> Vec<Piece<'_>> {
    if !quote.contains("...") {
        return Vec::new();
    }
    let parts: Vec<_> = quote.split("...").collect();
    let last = parts.len() - 1;
    let bracketed =
        |at: usize| parts[at].ends_with(['[', '(']) && parts[at + 1].starts_with([']', ')']);
    let piece = |(at, part): (usize, &&'_ str)| {
        (
            at,
            usize::from(at > 0 && bracketed(at - 1)),
            part.len() - usize::from(at < last && bracketed(at)),
        )
    };
    let edge = |is_end: bool, touches: bool| {
        if is_end {
            Edge::Plain
        } else if touches {
            Edge::Touching
        } else {
            Edge::Spaced
        }
    };
    let pieces = parts.iter().enumerate().map(piece).map(|(at, start, end)| {
        let part = &parts[at][start..end];
        let part = if at > 0
            && start == 0
            && !part.starts_with(' ')
            && part.trim_start_matches('.').starts_with(' ')
        {
            part.trim_start_matches('.')
        } else {
            part
        };
        Piece {
            text: part.trim(),
            before: edge(at == 0, !part.starts_with(' ')),
            after: edge(at == last, !part.ends_with(' ')),
        }
    });
    pieces.filter(|piece| !piece.text.is_empty()).collect()
}

/// Where a piece stands with acceptable edges.
struct Places {
    all: Vec<Range<usize>>,
    /// Those that could follow a piece on an earlier line.
    leading: Vec<Range<usize>>,
}

impl Places {
    fn new(text: &Folded, piece: &Piece) -> Self {
        let mut all: Vec<_> = find_all(&text.text, piece.text)
            .filter(|range| piece.fits(text, range))
            .collect();
        if all.is_empty() {
            let joined = text.joined();
            all.extend(
                find_all(&joined.text, piece.text)
                    .map(|range| joined.folded_range(range))
                    .filter(|range| piece.fits(text, range)),
            );
        }
        let can_lead = weight(piece.text) >= LEAST_WEIGHT;
        let leading = all
            .iter()
            .filter(|range| can_lead && text.starts_line(range.start))
            .cloned()
            .collect();
        Self { all, leading }
    }

    /// The next place on the same line or its hard-wrapped rest, else at the start of a later line.
    fn after(&self, text: &Folded, previous: &Range<usize>) -> Option<Range<usize>> {
        let line = text.line_at(previous.end - 1);
        let wraps = |line: usize| {
            text.lines[line].raw.len() >= 80
                && text.joined().wraps_after(line)
                && text.joined().has_terminal_width()
                && !text.line(line).ends_with(']')
        };
        let last_line = line
            + (line..)
                .take(MOST_TRIES)
                .take_while(|&line| {
                    wraps(line) && !text.line(line + 1).starts_with(head(text.line(line), 4))
                })
                .count();
        let next = |places: &[Range<usize>]| {
            places
                .get(places.partition_point(|place| place.start < previous.end))
                .cloned()
        };
        // However short, a piece that is the whole next line borrows nothing: `Ran 4 tests ... OK`.
        let is_next_line = |place| {
            text.lines
                .get(last_line + 1)
                .is_some_and(|next| next.folded == place)
        };
        next(&self.all)
            .filter(|place| {
                place.start < text.lines[last_line].folded.end || is_next_line(place.clone())
            })
            .or_else(|| next(&self.leading))
    }
}

impl Piece<'_> {
    /// An ellipsis may mark a cut inside a word, but not one that drops a sign, leading digits or an `un-`.
    fn fits(&self, text: &Folded, range: &Range<usize>) -> bool {
        let lost = tail(&text.text[..range.start], 32)
            .rsplit(' ')
            .next()
            .unwrap_or_default();
        let lost_word = lost
            .trim_end_matches(['-', '_'])
            .rsplit(|part| !char::is_alphanumeric(part))
            .next()
            .unwrap_or_default();
        let first_word = words(self.text).next().map_or("", |(_, word)| word);
        let may_start = self.before == Edge::Touching
            && !NEGATING_PREFIXES.has(lost_word)
            && !is_number(first_word);
        let in_number = self.text.ends_with(|last: char| last.is_ascii_digit())
            || !self.text.ends_with(is_word_char);
        let may_end = !cuts_negation(&text.text, range.end)
            && (self.after == Edge::Touching || (self.after == Edge::Spaced && !in_number));
        (may_start || starts_clean(text, range)) && (may_end || ends_clean(text, range))
    }
}

/// Whether a cut here takes off the ending that negates a word: `n't`, `-less`, Turkish `-madı`.
fn cuts_negation(text: &str, at: usize) -> bool {
    let (kept, lost) = (tail(&text[..at], 32), head(&text[at..], 32));
    let start = at - (kept.len() - kept.trim_end_matches(is_word_char).len());
    let end = at + (lost.len() - lost.trim_start_matches(is_word_char).len());
    let word = &text[start..end];
    let mut endings = word.char_indices().skip(2).map(|(from, _)| &word[from..]);
    lost.trim_start_matches('n').starts_with("'t")
        || lost.starts_with("not")
        || (start < at && at < end && endings.any(|ending| NEGATING_ENDINGS.has(ending)))
}

/// Whether an ellipsis stands for a negation, a hedge or a failure.
fn hides_meaning(
    text: &Folded,
    pieces: &[Piece],
    ranges: &[Range<usize>],
    quotes_failure: bool,
) -> bool {
    let misleads = |gap: &str| {
        gap_misleads(head(gap, LONGEST_GAP))
            || (gap.len() > LONGEST_GAP && gap_misleads(tail(gap, LONGEST_GAP)))
    };
    let fails = |line: &str| !quotes_failure && failures(head(line, LONGEST_GAP)).next().is_some();
    let (first, last) = (&ranges[0], &ranges[ranges.len() - 1]);
    let between = ranges.windows(2).any(|pair| {
        let (line, next_line) = (text.line_at(pair[0].end - 1), text.line_at(pair[1].start));
        let end = if text.starts_line(pair[1].start) {
            text.lines[line].folded.end.min(pair[1].start)
        } else {
            pair[1].start
        };
        let skipped = line + 1..next_line;
        let mut near_ends = skipped.clone().take(500).chain(skipped.rev().take(500));
        misleads(&text.text[pair[0].end..end])
            || (line == next_line && follows_zero(&text.text, pair[0].end..end))
            || near_ends.any(|line| fails(text.line(line)) && !is_notice_line(text.line(line)))
    });
    let cut_start = pieces[0].before != Edge::Plain
        && fails(&text.text[text.whole_lines(first).start..first.start]);
    let cut_end = pieces[pieces.len() - 1].after != Edge::Plain
        && fails(&text.text[last.end..text.whole_lines(last).end]);
    between || cut_start || cut_end
}
