//! Folding: the differences between two texts that never change their meaning.
//!
//! One pass, many bytes at a time where they are plain ASCII. Offsets into the original are not kept: the few that
//! are needed come from folding one line again with an observer.

use super::accents::{composed, is_combining};
use super::{Folded, Line, ansi, escape, first_line, head, tail};
use std::hint::select_unpredictable;
use std::ops::Range;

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

/// Bytes that are folded at once.
const LANES: usize = 32;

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
        out: vec![0; raw.len() + LANES],
        len: 0,
        lines: Vec::with_capacity(raw.len() / 32 + 1),
        line_start: (0, 0),
        escapes,
        decoding: false,
        decided_until: 0,
        observe,
    };
    folder.copy_plain();
    while folder.at < raw.len() {
        folder.fold_special();
        folder.copy_plain();
    }
    folder.end_line(raw.len());
    folder.out.truncate(folder.len.saturating_sub(1));
    let text = String::from_utf8(folder.out).expect("only whole characters are written");
    (text, folder.lines)
}

struct Folder<'a, F> {
    raw: &'a str,
    at: usize,
    /// Always has room for the rest of `raw` and one more chunk.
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

    /// The hot loop: everything up to the next byte that needs context.
    fn copy_plain(&mut self) {
        let raw = self.raw.as_bytes();
        let (mut at, mut len) = (self.at, self.len);
        let mut after_space = self.after_space();
        loop {
            while after_space && raw.get(at) == Some(&b' ') {
                at += 1;
            }
            let rest = &raw[at..];
            let out = self.out[len..].first_chunk_mut();
            let out = out.expect("there is always room for a chunk");
            let stop = match rest.first_chunk() {
                Some(chunk) => fold_chunk(chunk, out),
                None => {
                    let mut padded = [0; LANES + 1];
                    padded[..rest.len()].copy_from_slice(rest);
                    fold_chunk(&padded, out)
                }
            };
            let mut keep = |count: usize| {
                (0..count).for_each(|byte| (self.observe)(len + byte, at + byte..at + byte + 1));
                (at, len) = (at + count, len + count);
            };
            // A constant stride lets the processor start on the next chunk before this one is done.
            let Some(plain) = stop else {
                keep(LANES);
                after_space = false;
                continue;
            };
            // The first space of a run is kept.
            after_space = rest.get(plain) == Some(&b' ');
            keep(plain + usize::from(after_space));
            if !after_space {
                break;
            }
        }
        (self.at, self.len) = (at, len);
    }

    fn fold_special(&mut self) {
        let start = self.at;
        if self.raw.as_bytes()[start] == b'\n' {
            self.at += 1;
            return self.end_line(start);
        }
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
        let needed = end + (self.raw.len() - self.at) + LANES;
        if self.out.len() < needed {
            self.out.resize(needed, 0);
        }
        folded.encode_utf8(&mut self.out[self.len..end]);
        (self.len..end).for_each(|offset| (self.observe)(offset, raw_start..self.at));
        self.len = end;
    }

    fn end_line(&mut self, raw_end: usize) {
        let (start, raw_start) = self.line_start;
        if self.len > start {
            if !self.after_space() {
                self.out[self.len] = b' ';
                self.len += 1;
            }
            let decoded = self.decoding && raw_start < self.decided_until;
            self.lines.push(Line {
                folded: start..self.len - 1,
                raw: raw_start..raw_end,
                decoded,
            });
        }
        self.line_start = (self.len, self.at);
    }
}

/// Folds a chunk, and finds its first byte that is not plain: printable ASCII, and no backslash or
/// run of spaces. The loops compile to vector instructions, but only with no branches and not inlined.
#[inline(never)]
fn fold_chunk(chunk: &[u8; LANES + 1], folded: &mut [u8; LANES]) -> Option<usize> {
    let mask = |condition: bool| u8::from(condition).wrapping_neg();
    let mut stops = [0; LANES];
    for at in 0..LANES {
        let byte = chunk[at];
        let is_quote = mask(byte == b'"') | mask(byte == b'`');
        let lower = byte | (mask(byte.wrapping_sub(b'A') < 26) & 0x20);
        folded[at] = (lower & !is_quote) | (b'\'' & is_quote);
    }
    for at in 0..LANES {
        let byte = chunk[at];
        let is_special = mask(byte.wrapping_sub(b' ') > b'~' - b' ') | mask(byte == b'\\');
        stops[at] = is_special | (mask(byte == b' ') & mask(chunk[at + 1] == b' '));
    }
    let (words, _) = stops.as_chunks();
    let mut first = LANES;
    for (at, word) in words.iter().enumerate().rev() {
        let word = u64::from_le_bytes(*word);
        first = select_unpredictable(
            word == 0,
            first,
            8 * at + word.trailing_zeros() as usize / 8,
        );
    }
    (first < LANES).then_some(first)
}

fn looks_like_json(line: &str) -> bool {
    let line = line.trim();
    let has_key = |text: &str| text.contains("\":") || text.contains("\" :") || text.contains("':");
    let one_string = line.starts_with(['"', '[']) && line.ends_with(['"', ']', ',']);
    one_string || has_key(head(line, 400)) || has_key(tail(line, 400))
}

fn fold_char(character: char, mut push: impl FnMut(char)) {
    match character {
        '\t' => push(' '),
        '←'..='⇿' | '─'..='╿' => push(character),
        '"'
        | '`'
        | '´'
        | '‘'..='‟'
        | '′'
        | '″'
        | '«'
        | '»'
        | '‹'
        | '›'
        | 'ʼ'
        | '「'..='』'
        | '〝'..='〟'
        | '＂'
        | '׳'
        | '״' => push('\''),
        '‐'..='―' | '−' | '﹘' | '﹣' | '־' => push('-'),
        '…' => "...".chars().for_each(push),
        '。' => push('.'),
        '、' => push(','),
        'İ' | 'ı' => push('i'),
        'ς' => push('σ'),
        'ß' | 'ẞ' => "ss".chars().for_each(push),
        '！'..='～' => {
            let narrow = char::from((u32::from(character) - 0xfee0) as u8);
            push(narrow.to_ascii_lowercase());
        }
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' => {}
        space if space.is_whitespace() => push(' '),
        control if control.is_control() => {}
        other => other.to_lowercase().for_each(push),
    }
}
