//! Terminal control sequences.

use std::borrow::Cow;

pub(super) const ESCAPE: char = '\x1b';
/// A title or link that is not closed by then is ordinary text, so it cannot hide the rest.
const LONGEST_STRING: usize = 2048;

/// The text without colours, cursor movements, titles and links.
pub fn strip_ansi(text: &str) -> Cow<'_, str> {
    if memchr::memchr(ESCAPE as u8, text.as_bytes()).is_none() {
        return Cow::Borrowed(text);
    }
    let mut plain = String::with_capacity(text.len());
    let mut rest = text;
    while let Some((before, after)) = rest.split_once(ESCAPE) {
        plain.push_str(before);
        rest = &after[sequence_len(after)..];
    }
    Cow::Owned(plain + rest)
}

/// How many of the bytes after an escape character belong to its sequence.
pub(super) fn sequence_len(after_escape: &str) -> usize {
    let bytes = after_escape.as_bytes();
    let through_final = |from: usize, last_parameter: u8| {
        let parameters = bytes[from..]
            .iter()
            .take_while(|byte| (0x20..=last_parameter).contains(*byte));
        let end = from + parameters.count();
        end + usize::from(bytes.get(end).is_some_and(u8::is_ascii_graphic))
    };
    match bytes.first() {
        Some(b'[') => through_final(1, 0x3f),
        Some(b']') => {
            match memchr::memchr3(0x07, 0x1b, b'\n', &bytes[..bytes.len().min(LONGEST_STRING)]) {
                Some(end) if bytes[end] != b'\n' => end,
                _ => 1,
            }
        }
        _ => through_final(0, 0x2f),
    }
}
