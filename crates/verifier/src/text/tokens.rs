//! Where words, numbers and names begin and end.

use super::{ASCII_WORD, ByteSet};
use std::borrow::Cow;

static STARTS_WORD: ByteSet = ByteSet::of("_").and_alphanumerics().and_beyond_ascii();

/// Scripts in which any character may start a word: Chinese, Japanese, Korean and Thai.
pub(crate) fn is_unspaced(character: char) -> bool {
    matches!(character, '\u{e00}'..='\u{eff}' | '\u{3040}'..='\u{9fff}' | '\u{ac00}'..='\u{d7af}' | '\u{f900}'..='\u{faff}' | '\u{20000}'..='\u{323af}')
}

/// A character that makes one word with its like.
pub(crate) fn is_word_char(character: char) -> bool {
    character == '_' || (character.is_alphanumeric() && !is_unspaced(character))
}

pub(crate) fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// Letters and digits, where a CJK character counts as two.
pub(crate) fn weight(text: &str) -> usize {
    let letters = text.chars().filter(|letter| letter.is_alphanumeric());
    letters
        .map(|letter| 1 + usize::from(is_unspaced(letter)))
        .sum()
}

/// Each word with its offset. A CJK character is a word, and so is a mark such as `✗`.
pub(crate) fn words(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut from = 0;
    std::iter::from_fn(move || {
        let start = from + STARTS_WORD.find(&text[from..])?;
        from = start + ASCII_WORD.leading(&text[start..]).len();
        if text
            .as_bytes()
            .get(from)
            .is_some_and(|next| !next.is_ascii())
        {
            let end = text.len() - text[from..].trim_start_matches(is_word_char).len();
            from = end.max(text.ceil_char_boundary(start + 1));
        }
        Some((start, &text[start..from]))
    })
}

/// Two characters on each side of an offset; a space where the text ends.
fn around(text: &str, at: usize) -> [char; 4] {
    let (mut before, mut after) = (text[..at].chars(), text[at..].chars());
    let or_space = |character: Option<char>| character.unwrap_or(' ');
    let (left, right) = (or_space(before.next_back()), or_space(after.next()));
    [
        or_space(before.next_back()),
        left,
        right,
        or_space(after.next()),
    ]
}

/// Whether the offset lies inside a word or a number, its sign and decimals included.
pub(crate) fn cuts_token(text: &str, at: usize) -> bool {
    match around(text, at) {
        [_, left, right, _] if is_word_char(left) && is_word_char(right) => true,
        [_, '0'..='9', '.' | ',' | '/', '0'..='9'] | ['0'..='9', '.' | ',' | '/', '0'..='9', _] => {
            !is_field_separator(text, at)
        }
        [' ' | '=' | ':' | '(' | '[', '-' | '.', '0'..='9', _] | [_, 'n', '\'', 't'] => true,
        _ => false,
    }
}

/// A comma between digits parts two fields unless exactly three digits, or a decimal part, follow.
fn is_field_separator(text: &str, at: usize) -> bool {
    let Some(after) = text[at..]
        .strip_prefix(',')
        .or(text[..at].ends_with(',').then(|| &text[at..]))
    else {
        return false;
    };
    let digits = after.bytes().take(5).take_while(u8::is_ascii_digit).count();
    digits > 3 || (digits < 3 && after[digits..].starts_with([',', '.']))
}

/// Whether a name or path runs on past either end of the range, as `backup.sh` does in `backup.sh.old`.
pub(crate) fn continues_name(text: &str, start: usize, end: usize) -> (bool, bool) {
    let before = match around(text, start) {
        [outer, '-', first, _] => {
            outer.is_alphabetic() && is_word_char(outer) && is_word_char(first)
        }
        [_, left, '/', _] => is_word_char(left),
        _ => false,
    };
    let [_, last, joint, next] = around(text, end);
    (
        before,
        is_word_char(last) && matches!(joint, '.' | '-') && is_word_char(next),
    )
}

/// The text before its first `\n`. The standard library's search is slow to start.
pub(crate) fn first_line(text: &str) -> &str {
    &text[..memchr::memchr(b'\n', text.as_bytes()).unwrap_or(text.len())]
}

/// Each line with its `\n`.
pub(crate) fn lines_with_ends(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let line;
        (line, text) = text.split_at(text.len().min(first_line(text).len() + 1));
        (!line.is_empty()).then_some(line)
    })
}

/// `str::to_ascii_lowercase`, without a copy of what is in lower case already.
pub(crate) fn lower_ascii(text: &str) -> Cow<'_, str> {
    match text.bytes().any(|byte| byte.is_ascii_uppercase()) {
        true => text.to_ascii_lowercase().into(),
        false => text.into(),
    }
}

/// At most the first `len` bytes.
pub(crate) fn head(text: &str, len: usize) -> &str {
    &text[..text.floor_char_boundary(len)]
}

/// At most the last `len` bytes.
pub(crate) fn tail(text: &str, len: usize) -> &str {
    &text[text.ceil_char_boundary(text.len().saturating_sub(len))..]
}
