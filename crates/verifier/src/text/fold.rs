//! Folding: the differences between two texts that never change their meaning.
//!
//! One pass. Offsets into the original are not kept: the few that are needed come from folding one
//! line again with an observer.

use super::accents::{composed, is_combining};
use super::character::fold_char;
use super::{Folded, Line, ansi, escape, first_line, head, tail};
use std::ops::Range;

/// What each byte folds to, or 0 where that takes more than the byte itself.
static PLAIN: [u8; 256] = {
    let (mut table, mut byte) = ([0; 256], 0_u8);
    while byte.is_ascii() {
        table[byte as usize] = match byte {
            b'\t' => b' ',
            b'"' | b'`' => b'\'',
            b'\\' => 0,
            b' '..=b'~' => byte.to_ascii_lowercase(),
            _ => 0,
        };
        byte += 1;
    }
    table
};

/// Lower case, NFC, single spaces, one kind of quote mark and dash, and no ANSI codes.
///
/// ```
/// assert_eq!(groundsheet_verifier::fold("  \x1b[1mIt’s\x1b[0m\r\nDONE "), "it's done");
/// ```
pub fn fold(text: &str) -> String {
    Folded::new(text, Escapes::Keep).text
}

/// What to do with `\n`, `\"` and the like.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Escapes {
    Keep,
    Decode,
    /// Decode only on lines that look like JSON, so that `C:\new` stays a path.
    InJson,
}

/// Folds `raw` into lines joined by single spaces. `observe` is told, for each folded byte, its
/// offset and the original bytes that it came from; a later call for an offset replaces an earlier one.
pub(super) fn fold_lines(
    raw: &str,
    escapes: Escapes,
    observe: impl FnMut(usize, Range<usize>),
) -> (String, Vec<Line>) {
    let mut folder = Folder {
        raw,
        at: 0,
        out: vec![0; raw.len() + 1],
        len: 0,
        lines: Vec::with_capacity(raw.len() / 32 + 1),
        line_start: (0, 0),
        escapes,
        decoding: false,
        decided_until: 0,
        observe,
    };
    folder.fold_plain();
    while folder.at < raw.len() {
        folder.fold_special();
        folder.fold_plain();
    }
    folder.end_line(raw.len());
    folder.out.truncate(folder.len.saturating_sub(1));
    let text = String::from_utf8(folder.out).expect("only whole characters are written");
    (text, folder.lines)
}

struct Folder<'a, F> {
    raw: &'a str,
    at: usize,
    /// Always has room for the rest of `raw` and a closing space.
    out: Vec<u8>,
    len: usize,
    lines: Vec<Line>,
    /// Where the current line starts, folded and raw.
    line_start: (usize, usize),
    escapes: Escapes,
    /// Whether escapes are decoded, up to the raw offset `decided_until`.
    decoding: bool,
    decided_until: usize,
    observe: F,
}

impl<F: FnMut(usize, Range<usize>)> Folder<'_, F> {
    fn after_space(&self) -> bool {
        self.len == 0 || self.out[self.len - 1] == b' '
    }

    /// Folds up to the next byte that is not [`PLAIN`].
    fn fold_plain(&mut self) {
        let (mut at, mut len, mut after_space) = (self.at, self.len, self.after_space());
        let (raw, out) = (self.raw.as_bytes(), self.out.as_mut_slice());
        while at < raw.len() && PLAIN[raw[at] as usize] != 0 {
            let folded = PLAIN[raw[at] as usize];
            let is_kept = (folded != b' ') | !after_space;
            out[len] = folded;
            if is_kept {
                (self.observe)(len, at..at + 1);
            }
            (at, len, after_space) = (at + 1, len + usize::from(is_kept), folded == b' ');
        }
        (self.at, self.len) = (at, len);
    }

    fn fold_special(&mut self) {
        let start = self.at;
        match self.next_char() {
            '\n' | '\r' => self.end_line(start),
            ansi::ESCAPE => self.at += ansi::sequence_len(&self.raw[self.at..]),
            // French pads its quote marks; German turns them round and does not.
            '«' if self.after_space() => {
                self.push('\'', start);
                let rest = &self.raw[self.at..];
                self.at += rest.len() - rest.trim_start_matches([' ', '\u{a0}', '\u{202f}']).len();
            }
            '»' if !self.raw[self.at..].starts_with(char::is_alphanumeric) => {
                self.len -= usize::from(self.len > self.line_start.0 && self.after_space());
                self.push('\'', start);
            }
            mark if is_combining(mark) => self.compose(mark, start),
            other => fold_char(other, |folded| self.push(folded, start)),
        }
    }

    fn next_char(&mut self) -> char {
        let rest = &self.raw[self.at..];
        let escaped = (rest.starts_with('\\') && self.decodes())
            .then(|| escape::decode(rest))
            .flatten();
        let (character, len) = escaped.unwrap_or_else(|| {
            let character = rest.chars().next().unwrap_or_default();
            (character, character.len_utf8())
        });
        self.at += len;
        character
    }

    fn decodes(&mut self) -> bool {
        if self.at >= self.decided_until {
            let rest = &self.raw[self.at..];
            self.decided_until = self.at + first_line(rest).len();
            self.decoding = match self.escapes {
                Escapes::InJson => {
                    looks_like_json(&self.raw[self.line_start.1..self.decided_until])
                }
                escapes => escapes == Escapes::Decode,
            };
        }
        self.decoding
    }

    /// Composes the last character written with this mark and those after it.
    fn compose(&mut self, mark: char, start: usize) {
        let written = &self.out[self.line_start.0..self.len];
        let base_start = written
            .iter()
            .rposition(|byte| byte & 0xc0 != 0x80)
            .unwrap_or(0);
        let mut cluster = String::from_utf8_lossy(&written[base_start..]).into_owned();
        let base_len = cluster.len();
        self.len -= base_len;
        cluster.push(mark);
        for more in self.raw[self.at..]
            .chars()
            .take_while(|&more| is_combining(more))
        {
            cluster.push(more);
            self.at += more.len_utf8();
        }
        let cluster_start = self.raw[..start]
            .char_indices()
            .next_back()
            .filter(|_| base_len > 0);
        // `İ` folds to `i`, also when it is spelled as a letter and a dot.
        let is_spare_dot = |character| character == '\u{307}' && cluster.starts_with('i');
        for character in composed(&cluster).filter(|&character| !is_spare_dot(character)) {
            fold_char(character, |folded| {
                self.push(folded, cluster_start.map_or(start, |(at, _)| at))
            });
        }
    }

    fn push(&mut self, folded: char, raw_start: usize) {
        if folded == ' ' && self.after_space() {
            return;
        }
        let end = self.len + folded.len_utf8();
        let needed = end + (self.raw.len() - self.at) + 1;
        if self.out.len() < needed {
            self.out.resize(needed, 0);
        }
        folded.encode_utf8(&mut self.out[self.len..end]);
        (self.len..end).for_each(|offset| (self.observe)(offset, raw_start..self.at));
        self.len = end;
    }

    /// Notes the line, unless it is blank.
    fn end_line(&mut self, raw_end: usize) {
        if !self.after_space() {
            self.out[self.len] = b' ';
            self.len += 1;
        }
        let (start, raw_start) = self.line_start;
        if self.len > start {
            self.lines.push(Line {
                folded: start..self.len - 1,
                raw: raw_start..raw_end,
                decoded: self.decoding && raw_start < self.decided_until,
            });
        }
        self.line_start = (self.len, self.at);
    }
}

fn looks_like_json(line: &str) -> bool {
    let line = line.trim();
    let has_key = |text: &str| text.contains("\":") || text.contains("\" :") || text.contains("':");
    let one_string = line.starts_with(['"', '[']) && line.ends_with(['"', ']', ',']);
    one_string || has_key(head(line, 400)) || has_key(tail(line, 400))
}
