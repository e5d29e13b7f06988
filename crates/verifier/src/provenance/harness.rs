//! Text that a harness added to the output.

use super::canvas::Canvas;
use super::{Author, Screen};
use crate::lexicon::harness::{BLOCKS, CUT_THINGS, CUTS, ENVELOPE, INLINE, LINES, NOTICE_FILLERS};
use crate::text::{head, words};
use memchr::memmem;
use std::ops::Range;

const LONGEST_NOTICE: usize = 300;

/// The harness's stretches that may run over several lines, in order of their start.
pub(super) fn blocks(output: &str) -> Vec<Range<usize>> {
    let mut blocks = Vec::new();
    for (opener, closer) in BLOCKS {
        let mut from = 0;
        while let Some(start) = output[from..]
            .contains(opener)
            .then(|| memmem::find(&output.as_bytes()[from..], opener.as_bytes()))
            .flatten()
        {
            let start = from + start;
            let end = closer
                .and_then(|closer| Some(start + output[start..].find(closer)? + closer.len()));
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
    pub(super) fn paint_harness(&self, canvas: &mut Canvas) {
        let (line, text) = (canvas.range(), canvas.text);
        let blocks = &self.view.harness_blocks;
        let overlapping = blocks[blocks.partition_point(|block| block.end <= line.start)..].iter();
        for block in overlapping.take_while(|block| block.start < line.end) {
            canvas.paint(
                block.start.saturating_sub(line.start)..block.end - line.start,
                Author::HARNESS,
            );
        }
        let is_phrase =
            LINES.iter().any(|pattern| fills(pattern, text)) && !self.printed_label(canvas);
        if is_phrase || is_notice(text, false) {
            canvas.paint_all(Author::HARNESS);
        }
        let envelope = if self.view.is_envelope { ENVELOPE } else { &[] };
        for (at, _) in text.match_indices(['<', '[', '(', '{', '\'', '.']) {
            let rest = &text[at..];
            let phrase = INLINE
                .iter()
                .chain(envelope)
                .find_map(|pattern| starts(pattern, rest));
            if let Some(len) = phrase.or_else(|| {
                enclosed(rest)
                    .filter(|notice| is_notice(notice, true))
                    .map(str::len)
            }) {
                canvas.paint(at..at + len, Author::HARNESS);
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
    if pattern.as_bytes().first() != line.as_bytes().first() {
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

/// Whether the text says that output was cut, and little else: `Data truncated for column 'id'` does not.
fn is_notice(text: &str, enclosed: bool) -> bool {
    if text.len() > LONGEST_NOTICE || !CUTS.occurs_in(text) {
        return false;
    }
    let framed = enclosed
        || text.starts_with(['.', '-', '*', '='])
        || text.ends_with("...")
        || self::enclosed(text) == Some(text);
    let mut sentences = text
        .split_inclusive(['.', ';', ','])
        .filter(|sentence| sentence.contains(char::is_alphabetic));
    let claim = sentences
        .find(|sentence| CUTS.occurs_in(sentence))
        .unwrap_or(text);
    let opens_text =
        words(text).next().map(|(_, word)| word) == words(claim).next().map(|(_, word)| word);
    let (mut known, mut foreign) = (0, 0);
    for (_, word) in words(claim).filter(|(_, word)| word.starts_with(char::is_alphabetic)) {
        let is_known = CUTS.has(word)
            || CUT_THINGS.has(word)
            || NOTICE_FILLERS.has(word)
            || CUTS
                .entries()
                .any(|cut| !cut.is_ascii() && cut.contains(word));
        *(if is_known { &mut known } else { &mut foreign }) += 1;
    }
    let plainly_cut = ["truncat", "snip", "clipped", "elided", "省略", "截"]
        .iter()
        .any(|cut| claim.contains(cut));
    let names_output = CUT_THINGS.occurs_in(claim);
    (opens_text || foreign == 0 && framed)
        && ((framed && (plainly_cut || names_output) && foreign * 2 <= known)
            || (names_output && foreign * 4 <= known)
            || (plainly_cut && foreign == 0 && known == 1))
}
