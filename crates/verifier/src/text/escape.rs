//! Backslash escapes, as JSON, shells and most programming languages write them.

use super::ansi::ESCAPE;
use std::borrow::Cow;

/// The text with its escapes decoded. An unknown escape stays as written.
pub(crate) fn unescape(text: &str) -> Cow<'_, str> {
    let backslash = |text: &str| memchr::memchr(b'\\', text.as_bytes());
    if backslash(text).is_none() {
        return Cow::Borrowed(text);
    }
    let mut decoded = String::with_capacity(text.len());
    let mut rest = text;
    while let Some(at) = backslash(rest) {
        let (character, len) = decode(&rest[at..]).unwrap_or(('\\', 1));
        decoded.push_str(&rest[..at]);
        decoded.push(character);
        rest = &rest[at + len..];
    }
    Cow::Owned(decoded + rest)
}

/// The character that the escape at the start of `text` stands for, and the escape's length.
pub(super) fn decode(text: &str) -> Option<(char, usize)> {
    match text.as_bytes() {
        [b'\\', b'n', ..] => Some(('\n', 2)),
        [b'\\', b'r', ..] => Some(('\r', 2)),
        [b'\\', b't', ..] => Some(('\t', 2)),
        [b'\\', same @ (b'"' | b'\'' | b'/' | b'\\'), ..] => Some((char::from(*same), 2)),
        [b'\\', b'e', b'[', ..] => Some((ESCAPE, 2)),
        [b'\\', b'0', b'3', b'3', ..] | [b'\\', b'x', b'1', b'b' | b'B', ..] => Some((ESCAPE, 4)),
        [b'\\', b'u', ..] => {
            let units = [code_unit(text)?].into_iter().chain(code_unit(&text[6..]));
            let character = char::decode_utf16(units).next()?.ok()?;
            Some((character, 6 * character.len_utf16()))
        }
        _ => None,
    }
}

fn code_unit(text: &str) -> Option<u16> {
    u16::from_str_radix(text.strip_prefix("\\u")?.get(..4)?, 16).ok()
}
