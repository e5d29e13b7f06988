//! Blanks out what is not prose, keeping every other byte in its place.

/// Dropped together with what stands between them.
const HIDDEN: [(&str, &str); 2] = [("<!--", "-->"), ("<ref", "</ref>")];
const PUNCTUATION: [&str; 11] = [
    "[[", "]]", "{{", "}}", "'''", "''", "**", "&nbsp;", "&amp;", "&quot;", "&ndash;",
];
/// Only known tags are markup: `Vec<String>` is not.
const TAGS: &str =
    "a b big br code div em i li nowiki ol p ref small span strong sub sup td th tr ul";
/// How far to look for the end of a construct, so that unclosed ones cost linear time.
const LONGEST_CONSTRUCT: usize = 2000;

pub fn blank(original: &str) -> String {
    let mut plain = String::with_capacity(original.len());
    let mut rest = original;
    while let Some(next) = rest.chars().next() {
        let ahead = &rest[..rest.floor_char_boundary(LONGEST_CONSTRUCT)];
        let taken = match markup_length(next, ahead) {
            Some(length) => {
                plain.extend(std::iter::repeat_n(' ', length));
                length
            }
            None => {
                plain.push(next);
                next.len_utf8()
            }
        };
        rest = &rest[taken..];
    }
    plain
}

fn markup_length(first: char, text: &str) -> Option<usize> {
    let punctuation = || {
        let found = PUNCTUATION.iter().find(|mark| text.starts_with(**mark));
        found.map(|mark| mark.len())
    };
    match first {
        '<' => hidden(text).or_else(|| tag(text)),
        '[' => punctuation().or_else(|| pointer(text)),
        ']' | '{' | '}' | '\'' | '*' | '&' => punctuation(),
        _ => None,
    }
}

fn hidden(text: &str) -> Option<usize> {
    let (_, close) = HIDDEN.iter().find(|(open, _)| text.starts_with(open))?;
    let closes_itself = text[..text.find('>')?].ends_with('/');
    (!closes_itself).then_some(text.find(close)? + close.len())
}

fn tag(text: &str) -> Option<usize> {
    let name = text[1..].trim_start_matches('/');
    let name = name.split([' ', '/', '>']).next()?;
    let known = TAGS.split(' ').any(|tag| tag == name);
    known.then(|| text.find('>').map(|end| end + 1))?
}

/// A pointer to evidence, such as `[E1]`, `[E1, E2]`, `[3]` or `[^3]`.
fn pointer(text: &str) -> Option<usize> {
    let end = text.find(']')?;
    let is_pointer = |part: &str| {
        let digits = part.trim().trim_start_matches(['E', '^']);
        (1..=3).contains(&digits.len()) && digits.bytes().all(|byte| byte.is_ascii_digit())
    };
    let mut parts = text[1..end].split([',', ';']);
    parts.all(is_pointer).then_some(end + 1)
}
