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
    while let Some(at) = rest
        .bytes()
        .position(|byte| matches!(byte, b'<' | b'[' | b']' | b'{' | b'}' | b'\'' | b'*' | b'&'))
    {
        plain.push_str(&rest[..at]);
        rest = &rest[at..];
        let length = markup_length(&rest[..rest.floor_char_boundary(LONGEST_CONSTRUCT)]);
        match length {
            Some(length) => plain.extend(std::iter::repeat_n(' ', length)),
            None => plain.push_str(&rest[..1]),
        }
        rest = &rest[length.unwrap_or(1)..];
    }
    plain + rest
}

fn markup_length(text: &str) -> Option<usize> {
    let punctuation = || {
        let found = PUNCTUATION.iter().find(|mark| text.starts_with(**mark));
        found.map(|mark| mark.len())
    };
    match text.chars().next()? {
        '<' => hidden(text).or_else(|| tag(text)),
        '[' => punctuation().or_else(|| pointer(text)),
        _ => punctuation(),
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
