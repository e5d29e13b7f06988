//! Text that a harness added to the output.

use super::line_authors::LineAuthors;
use super::{Author, Screen};
use crate::lexicon::harness::{
    BLOCKS, CUTS, CUTTERS, ENVELOPE, HEADINGS, INLINE, LINES, LOG_NOUNS, NOTICE_FILLERS, OPENINGS,
    OUTPUT_NOUNS, UNITS, WEAK_CUTS,
};
use crate::text::{ByteSet, find_all, head, words};
use std::ops::Range;

const LONGEST_NOTICE: usize = 300;
/// What an inline phrase or an enclosed notice starts with.
static OPENERS: ByteSet = ByteSet::of("<[({'.");

/// The harness's stretches that may run over several lines, in order of their start.
pub(super) fn blocks(output: &str) -> Vec<Range<usize>> {
    if OPENINGS.iter().any(|pattern| fills(pattern, output)) {
        return Vec::from_iter(Some(0..output.len()));
    }
    let heading = HEADINGS.iter().find(|heading| output.starts_with(*heading));
    let mut blocks = Vec::from_iter(heading.map(|heading| 0..heading.len()));
    let mut tags = memchr::memchr_iter(b'<', output.as_bytes());
    let has_tags = tags.any(|at| {
        BLOCKS
            .iter()
            .any(|(opener, _)| output[at..].starts_with(opener))
    });
    for (opener, closer) in BLOCKS
        .iter()
        .filter(|(opener, _)| has_tags || !opener.starts_with('<'))
    {
        let mut from = 0;
        while let Some(found) = find_all(&output[from..], opener).next() {
            let start = from + found.start;
            let end = closer
                .and_then(|closer| Some(start + output[start..].find(closer)? + closer.len()));
            // A tag that never closes is part of some program's own output.
            if end.is_none() && opener.starts_with('<') {
                break;
            }
            from = end.unwrap_or(output.len());
            blocks.push(start..from);
        }
    }
    blocks.sort_by_key(|block| block.start);
    blocks.dedup_by(|later, earlier| {
        let overlaps = later.start <= earlier.end;
        earlier.end = if overlaps {
            earlier.end.max(later.end)
        } else {
            earlier.end
        };
        overlaps
    });
    blocks
}

impl Screen<'_> {
    pub(super) fn paint_harness(&self, line_authors: &mut LineAuthors) {
        let (line, text) = (line_authors.range(), line_authors.text);
        let blocks = &self.view.harness_blocks;
        let overlapping = blocks[blocks.partition_point(|block| block.end <= line.start)..].iter();
        for block in overlapping.take_while(|block| block.start < line.end) {
            line_authors.paint(
                block.start.saturating_sub(line.start)..block.end - line.start,
                Author::HARNESS,
            );
        }
        let may_fill = |pattern: &&&str| pattern.bytes().next() == text.bytes().next();
        let is_phrase = LINES
            .iter()
            .filter(may_fill)
            .any(|pattern| fills(pattern, text));
        let has_cut = mentions_cut(text);
        if (is_phrase && !self.printed_label(line_authors)) || (has_cut && is_notice_line(text)) {
            line_authors.paint_all(Author::HARNESS);
        }
        let envelope = if self.view.is_envelope { ENVELOPE } else { &[] };
        for at in (0..text.len()).filter(|&at| OPENERS.has(text.as_bytes()[at])) {
            let rest = &text[at..];
            let phrase = INLINE
                .iter()
                .chain(envelope)
                .filter(|pattern| pattern.as_bytes().get(..2) == rest.as_bytes().get(..2))
                .find_map(|pattern| starts(pattern, rest));
            let notice =
                || has_cut.then(|| enclosed(rest).filter(|notice| is_notice(notice, true)))?;
            if let Some(len) = phrase.or_else(|| notice().map(str::len)) {
                line_authors.paint(at..at + len, Author::HARNESS);
            }
        }
    }
}

/// The length of the text's start that fits a pattern without `*`.
fn starts(pattern: &str, text: &str) -> Option<usize> {
    let mut rest = text;
    for (at, literal) in pattern.split('#').enumerate() {
        if at > 0 {
            let number = rest.strip_prefix('-').unwrap_or(rest);
            let len = number
                .bytes()
                .take_while(|byte| byte.is_ascii_digit() || *byte == b'.')
                .count();
            let len = number[..len].trim_end_matches('.').len();
            rest = number.get(len..).filter(|_| len > 0)?;
        }
        rest = rest.strip_prefix(literal)?;
    }
    Some(text.len() - rest.len())
}

fn fills(pattern: &str, line: &str) -> bool {
    // Most lines differ from a pattern in their first bytes.
    const GLANCE: usize = 3;
    if pattern
        .bytes()
        .zip(line.bytes())
        .take(GLANCE)
        .take_while(|(byte, _)| !matches!(byte, b'*' | b'#'))
        .any(|(a, b)| a != b)
    {
        return false;
    }
    let (first, wild) = pattern
        .split_once('*')
        .map_or((pattern, None), |(first, rest)| (first, Some(rest)));
    let Some(rest) = starts(first, line).map(|len| &line[len..]) else {
        return false;
    };
    match wild {
        None => rest.is_empty() || rest == ".",
        Some("") => true,
        Some(pattern) => head(rest, 1024)
            .char_indices()
            .any(|(at, _)| fills(pattern, &rest[at..])),
    }
}

/// The short text in the brackets or dots that start here.
fn enclosed(text: &str) -> Option<&str> {
    let (opener, closer) = [("[", "]"), ("(", ")"), ("<", ">"), ("...", "...")]
        .into_iter()
        .find(|(opener, _)| text.starts_with(opener))?;
    let len = head(&text[opener.len()..], LONGEST_NOTICE / 2).find(closer)?;
    Some(&text[..opener.len() + len + closer.len()])
}

/// Whether a folded text has a word for cutting output.
pub(crate) fn mentions_cut(text: &str) -> bool {
    words(text).any(|(at, _)| {
        CUTS.starts(&text[at..])
            .or(WEAK_CUTS.starts(&text[at..]))
            .is_some()
    })
}

/// Whether a whole folded line is a truncation notice.
pub(crate) fn is_notice_line(line: &str) -> bool {
    is_notice(line, false)
}

/// Whether the text says that output was cut, and little else: `Data truncated for column 'id'` does not.
fn is_notice(text: &str, is_enclosed: bool) -> bool {
    if text.len() > LONGEST_NOTICE || !mentions_cut(text) {
        return false;
    }
    let is_framed =
        is_enclosed || text.starts_with(['.', '-', '*', '=', '<']) || enclosed(text) == Some(text);
    // Advice may follow the first sentence.
    let claim = text
        .split_inclusive(['.', ';'])
        .find(|sentence| sentence.contains(char::is_alphabetic))
        .unwrap_or(text);
    let claim = claim
        .split(" and ")
        .next()
        .filter(|first| mentions_cut(first))
        .unwrap_or(claim);
    let lists = [
        &CUTS,
        &WEAK_CUTS,
        &OUTPUT_NOUNS,
        &LOG_NOUNS,
        &CUTTERS,
        &UNITS,
        &NOTICE_FILLERS,
    ];
    let (mut known, mut foreign, mut known_until) = (0, 0, 0);
    for (at, _) in words(claim).filter(|(_, word)| word.starts_with(char::is_alphabetic)) {
        known_until = lists
            .iter()
            .filter_map(|list| Some(at + list.starts(&claim[at..])?))
            .fold(known_until, usize::max);
        *(if at < known_until {
            &mut known
        } else {
            &mut foreign
        }) += 1;
    }
    let (is_plain, has_unit) = (CUTS.occurs_in(claim), UNITS.occurs_in(claim));
    let names_log = LOG_NOUNS.occurs_in(claim) && (is_framed || CUTTERS.occurs_in(claim));
    let names_output = (names_log || OUTPUT_NOUNS.occurs_in(claim)) && mentions_cut(claim);
    match is_framed {
        true => {
            (is_plain || names_output || (has_unit && mentions_cut(claim))) && foreign * 2 <= known
        }
        false => {
            (names_output
                || (is_plain && (has_unit || (known == 1 && claim.contains("truncated")))))
                && foreign * 4 <= known
        }
    }
}
