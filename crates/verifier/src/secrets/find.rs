//! Finds keys in one pass over a text.

use super::masker::MASK_PREFIX;
use super::shapes::{Body, SHAPES, STARTS};
use std::ops::Range;

/// How much of a token is weighed before it is accepted, so that near misses cost linear time.
const WEIGHED_BYTES: usize = 256;
/// A full line of a private key has 64 to 76 characters.
const SHORTEST_KEY_LINE: usize = 40;
/// What may stand between two such lines: line numbers, headers, a note of truncation.
const LONGEST_GAP: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Secret {
    /// Such as `GitHub token` or `private key`.
    pub kind: &'static str,
    /// A token's bytes, or those of each line of a private key. Never empty.
    pub pieces: Vec<Range<usize>>,
}

/// The access tokens, passwords in addresses and private keys in a text, in order.
pub fn find_secrets(text: &str) -> Vec<Secret> {
    let (text, mut secrets) = (text.as_bytes(), Vec::new());
    // A token may stand between the lines of a private key, so each sort is followed by itself.
    let (mut token_end, mut lines_end) = (0, 0);
    for (at, start) in text.windows(3).enumerate() {
        let shapes_with = |offset: usize| STARTS[offset][usize::from(start[offset])];
        let shapes = shapes_with(0) & shapes_with(1) & shapes_with(2);
        if shapes == 0 {
            continue;
        }
        let end = match start {
            b"PRI" => &mut lines_end,
            _ => &mut token_end,
        };
        if at >= *end
            && let Some(secret) = secret_at(text, at, shapes)
        {
            *end = secret.pieces.last().map_or(at, |piece| piece.end);
            secrets.push(secret);
        }
    }
    secrets
}

fn secret_at(text: &[u8], at: usize, shapes: u64) -> Option<Secret> {
    let candidates = SHAPES.iter().enumerate();
    let mut candidates = candidates.filter(|(bit, _)| shapes >> bit & 1 == 1);
    candidates.find_map(|(_, &(prefix, body, kind))| {
        let rest = text[at..].strip_prefix(prefix.as_bytes())?;
        let from = at + prefix.len();
        let token = |length: Option<usize>| {
            let length = length.filter(|_| starts_word(&text[..at]));
            Vec::from_iter(length.map(|length| at..from + length))
        };
        let pieces = match body {
            Body::Alphanumeric(least) => token(body_length(rest, least, b"")),
            Body::UrlSafe(least) => token(body_length(rest, least, b"-_")),
            Body::Dotted(least) => token(body_length(rest, least, b"-_.")),
            Body::Exactly(length) => token(is_capitals(rest, length).then_some(length)),
            Body::AfterLabel => Vec::from_iter(labelled_value(text, from)),
            Body::Jwt => token(
                has_claims(rest)
                    .then(|| body_length(rest, 40, b"-_."))
                    .flatten(),
            ),
            Body::Password => Vec::from_iter(password(text, from)),
            Body::Pem => key_lines(text, from),
        };
        (!pieces.is_empty()).then_some(Secret { kind, pieces })
    })
}

/// An escape parts words too, although it ends in a letter or digit: `\n`, `%3D`, a colour.
fn starts_word(before: &[u8]) -> bool {
    match before {
        [.., b'\\', _] | [.., b'%', _, _] | [.., b'\\', b'u', _, _, _, _] => true,
        [rest @ .., b'm' | b'K'] => {
            let mut code = rest.iter().rev().take(24);
            code.find(|byte| !matches!(byte, b'0'..=b'9' | b';')) == Some(&b'[')
        }
        [.., last] => !last.is_ascii_alphanumeric(),
        [] => true,
    }
}

fn leading(text: &[u8], belongs: impl Fn(u8) -> bool) -> &[u8] {
    &text[..text.iter().take_while(|&&byte| belongs(byte)).count()]
}

fn up_to(text: &[u8], length: usize) -> &[u8] {
    &text[..length.min(text.len())]
}

/// `None` also for a placeholder, such as `xxxx` or `your-key-goes-here`.
fn body_length(rest: &[u8], least: usize, marks: &[u8]) -> Option<usize> {
    let belongs = |byte: u8| byte.is_ascii_alphanumeric() || marks.contains(&byte);
    let start = leading(up_to(rest, WEIGHED_BYTES), belongs);
    let is_blanked = start.iter().all(|byte| b"xX-_".contains(byte));
    let is_words = !start.iter().all(u8::is_ascii_lowercase)
        && (start.iter()).all(|byte| byte.is_ascii_lowercase() || marks.contains(byte));
    if start.len() < least || is_blanked || is_words {
        return None;
    }
    // A full stop after a token ends the sentence.
    let last = leading(rest, belongs).iter().rposition(|&it| it != b'.')?;
    Some(last + 1)
}

fn is_capitals(rest: &[u8], length: usize) -> bool {
    let word = leading(up_to(rest, length + 1), |byte| byte.is_ascii_alphanumeric());
    word.len() == length && !word.iter().any(u8::is_ascii_lowercase)
}

fn has_claims(rest: &[u8]) -> bool {
    let header = leading(up_to(rest, WEIGHED_BYTES), |byte| {
        byte.is_ascii_alphanumeric() || b"-_".contains(&byte)
    });
    rest[header.len()..].starts_with(b".eyJ")
}

/// Of `user:password@`. One with no digit is nearly always a placeholder or a variable.
fn password(text: &[u8], from: usize) -> Option<Range<usize>> {
    let belongs = |byte: u8| byte.is_ascii_graphic() && !b"@/\\\"'<>{}".contains(&byte);
    let login = leading(up_to(&text[from..], WEIGHED_BYTES), belongs);
    let (start, end) = (from + memchr::memchr(b':', login)? + 1, from + login.len());
    let password = &text[start..end];
    let is_real = password.len() >= 8
        && password.iter().any(u8::is_ascii_digit)
        && !password.starts_with(b"$")
        && !password.starts_with(MASK_PREFIX.as_bytes());
    (is_real && text.get(end) == Some(&b'@')).then_some(start..end)
}

fn is_base64(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"+/".contains(&byte)
}

fn is_mixed(word: &[u8]) -> bool {
    word.iter().any(u8::is_ascii_lowercase) && word.iter().any(u8::is_ascii_uppercase)
}

/// The value of `aws_secret_access_key = …`, `"SecretAccessKey": "…"` and the like.
fn labelled_value(text: &[u8], from: usize) -> Option<Range<usize>> {
    let label = leading(up_to(&text[from..], 12), |byte| {
        byte.is_ascii_alphabetic() || b"_-".contains(&byte)
    });
    let from = from + label.len();
    let gap = leading(up_to(&text[from..], 12), |it| b" \t\\\"':=>".contains(&it));
    let from = from + gap.len();
    let value = leading(up_to(&text[from..], 41), is_base64);
    (!gap.is_empty() && value.len() == 40 && is_mixed(value)).then(|| from..from + 40)
}

/// The lines under a header, each without what a viewer or an escape put around it. Code that only
/// names the header has none.
fn key_lines(text: &[u8], mut at: usize) -> Vec<Range<usize>> {
    let (mut lines, mut last_line) = (Vec::new(), None);
    let mut before = text[at.saturating_sub(32)..at].windows(6);
    if !before.any(|word| word == b"BEGIN ") {
        return lines;
    }
    let mut reach = at + LONGEST_GAP;
    while at < text.len().min(reach) {
        let length = base64_length(&text[at..]);
        let word = &text[at..at + length];
        if text[at..].starts_with(b"--END") {
            lines.extend(last_line.filter(|_| !lines.is_empty()));
            break;
        } else if length >= SHORTEST_KEY_LINE && is_mixed(word) {
            lines.push(at..at + length);
            (last_line, reach) = (None, at + length + LONGEST_GAP);
        } else if length >= 8 && is_mixed(word) {
            last_line = last_line.or(Some(at..at + length));
        }
        at += match text[at..] {
            [b'\\', b'n' | b'r' | b't', ..] => 2,
            _ => length.max(1),
        };
    }
    lines
}

/// With its padding, and any slash that JSON escaped. A `+` in front may be a diff's.
pub(super) fn base64_length(text: &[u8]) -> usize {
    let mut length = 0;
    loop {
        length += match text[length..] {
            [b'+' | b'=', ..] if length == 0 => return 0,
            [b'\\', b'/', ..] => 2,
            [byte, ..] if is_base64(byte) || byte == b'=' => 1,
            _ => return length,
        };
    }
}
