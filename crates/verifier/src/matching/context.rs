//! An occurrence among its surroundings: the rest of its lines, across a hard wrap too.

use super::Occurrence;
use crate::lexicon::meaning::{NEGATING_PREFIXES, NEGATIONS};
use crate::meaning::crop_misleads;
use crate::text::{Folded, cuts_token, is_word_char, words};
use std::ops::Range;

/// Whether what the quote leaves out before or after it changes its meaning.
pub(crate) fn misleads(text: &Folded, occurrence: &Occurrence) -> bool {
    let range = occurrence.range();
    let lines = text.lines_of(&range);
    let mut edges = [lines.start, lines.end - 1].into_iter().take(lines.len());
    edges.any(|index| {
        let line = &text.lines[index].folded;
        let body = text.body(index).start.min(range.start.max(line.start));
        let kept = range.start.max(body) - body..range.end.min(line.end) - body;
        crop_misleads(&text.text[body..line.end], kept) || misleads_across_wrap(text, index, &range)
    })
}

/// A whole line stays real unless the wrap parts it from its negation.
fn misleads_across_wrap(text: &Folded, index: usize, range: &Range<usize>) -> bool {
    let is_wide = |line: usize| text.lines[line].raw.len() >= 80;
    let wraps = |line: usize| {
        is_wide(line)
            && text.joined().wraps_after(line)
            && text.joined().has_terminal_width()
            && text.line(line).ends_with(is_word_char)
    };
    let glued = |line: usize| {
        if text.raw[text.lines[line].raw.clone()].ends_with(' ')
            || text.raw[text.lines[line + 1].raw.clone()].starts_with(' ')
        {
            " "
        } else {
            ""
        }
    };
    let line = &text.lines[index].folded;
    let lead = index
        .checked_sub(1)
        .filter(|&previous| range.start >= line.start && wraps(previous));
    let lead = lead.map_or(String::new(), |previous| {
        [text.line(previous), glued(previous)].concat()
    });
    if text.is_whole(range) {
        let last_word = words(&lead).last().map_or("", |(_, word)| word);
        return NEGATIONS.has(last_word)
            || (!lead.ends_with(' ') && NEGATING_PREFIXES.has(last_word));
    }
    let rest = (range.end <= line.end && wraps(index))
        .then(|| [glued(index), text.line(index + 1)].concat());
    if lead.is_empty() && rest.is_none() {
        return false;
    }
    let kept = lead.len() + range.start.saturating_sub(line.start)
        ..lead.len() + range.end.min(line.end) - line.start;
    let logical = [&lead, text.line(index), &rest.unwrap_or_default()].concat();
    cuts_token(&logical, kept.start)
        || cuts_token(&logical, kept.end)
        || crop_misleads(&logical, kept)
}
