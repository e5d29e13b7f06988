//! Indents a line of JSON. It is scanned and not parsed, so a line that was cut short indents too.

use super::{LineKind, Row, Style};
use std::ops::Range;

/// A line, a list or an object of no more bytes than this stays on one row.
const SHORT_BYTES: usize = 60;

/// Whether a line is too much JSON to read as it stands. A tool's name may come before it.
pub(super) fn is_crowded(line: &str) -> bool {
    let is_name = |word: &str| {
        !word.is_empty()
            && word
                .bytes()
                .all(|it| it.is_ascii_alphabetic() || it == b'_')
    };
    let named = line.split_once(' ').filter(|(name, _)| is_name(name));
    let json = named.map_or(line, |(_, rest)| rest);
    let inside = json.trim_start_matches(['[', '{']);
    json.len() > SHORT_BYTES && inside.len() < json.len() && inside.starts_with('"')
}

pub(super) fn indent(text: &str, line: Range<usize>, rows: &mut Vec<Row>) {
    let bytes = &text.as_bytes()[..line.end];
    let (mut start, mut at, mut depth) = (line.start, line.start, 0usize);
    let mut end_row = |start: &mut usize, end: usize, depth: usize| {
        let from = end - text[*start..end].trim_start_matches(' ').len();
        rows.extend((from < end).then(|| row(bytes, from..end, depth)));
        *start = end;
    };
    while at < line.end {
        let end = token_end(bytes, at);
        match bytes[at] {
            b'{' | b'[' if end == at + 1 => {
                end_row(&mut start, end, depth);
                depth += 1;
            }
            b'}' | b']' => {
                end_row(&mut start, at, depth);
                depth = depth.saturating_sub(1);
            }
            b',' if depth > 0 => end_row(&mut start, end, depth),
            // A string's own line breaks.
            b'"' if end - at > SHORT_BYTES => {
                for (offset, _) in text[at..end].match_indices("\\n") {
                    end_row(&mut start, at + offset + 2, depth);
                }
            }
            _ => {}
        }
        at = end;
    }
    end_row(&mut start, line.end, depth);
}

fn row(bytes: &[u8], range: Range<usize>, indent: usize) -> Row {
    let mut row = Row {
        indent,
        ..Row::of(LineKind::Plain, range.clone())
    };
    let bytes = &bytes[..range.end];
    let key_end = token_end(bytes, range.start);
    if bytes[range.start] == b'"' && bytes.get(key_end) == Some(&b':') {
        row.runs = vec![
            (range.start..key_end, Style::Key),
            (key_end..range.end, Style::Plain),
        ];
    }
    row
}

/// A token is a string, a short list or object with none inside it, or else one byte.
fn token_end(bytes: &[u8], start: usize) -> usize {
    let mut at = start + 1;
    match bytes[start] {
        b'"' => {
            while at < bytes.len() && bytes[at] != b'"' {
                at += if bytes[at] == b'\\' { 2 } else { 1 };
            }
            bytes.len().min(at + 1)
        }
        b'{' | b'[' => {
            let near = &bytes[..bytes.len().min(start + SHORT_BYTES)];
            while at < near.len() && !matches!(near[at], b'{' | b'[' | b'}' | b']') {
                at = token_end(near, at);
            }
            let closes = matches!(near.get(at), Some(b'}' | b']'));
            if closes { at + 1 } else { start + 1 }
        }
        _ => at,
    }
}
