//! What a `sed` script does to its input.

use super::Edit;
use crate::How;
use crate::typing::COMPUTED;

/// The edit of a file yet to be named. Its old text is made of the script's patterns.
pub(crate) fn sed_edit(script: &str) -> Edit {
    let (mut old, mut new) = (String::new(), String::new());
    let (mut rest, mut address, mut how) = (script, "", How::Extended);
    loop {
        rest = rest
            .trim_start_matches(|next: char| next.is_ascii_digit() || " ,$;{}!+\n".contains(next));
        let mut characters = rest.chars();
        match (characters.next(), characters.next()) {
            (None, _) => break,
            (Some('/'), _) => (address, rest) = delimited(&rest[1..], '/'),
            (Some('s'), Some(delimiter)) if delimiter.is_ascii_punctuation() => {
                let (pattern, after) = delimited(&rest[2..], delimiter);
                let (replacement, flags) = delimited(after, delimiter);
                old.extend([pattern, "\n"]);
                new.extend([&with_holes(replacement), "\n"]);
                (rest, how) = (flags.trim_start_matches(char::is_alphanumeric), How::Edited);
            }
            (Some(verb), _) => {
                if matches!(verb, 'a' | 'i' | 'c') {
                    new.extend([rest[1..].trim_start_matches('\\'), "\n"]);
                }
                if !matches!(verb, 'a' | 'i' | 'r') {
                    old.push_str(address);
                    how = How::Edited;
                }
                break;
            }
        }
    }
    Edit {
        old: Some(old.replace('\\', "")).filter(|old| old.contains(char::is_alphanumeric)),
        new: Some(new),
        ..Edit::new("", how)
    }
}

/// `&` and `\1` stand for text that was already there.
fn with_holes(replacement: &str) -> String {
    let hole = COMPUTED.to_string();
    let fill = |text: String, group| text.replace(&format!("\\{group}"), &hole);
    (1..=9).fold(replacement.replace('&', &hole), fill)
}

/// The text before and after the first delimiter that is not escaped.
fn delimited(text: &str, delimiter: char) -> (&str, &str) {
    let mut places = text.match_indices(delimiter).map(|(at, _)| at);
    let end = places.find(|&at| !text[..at].ends_with('\\'));
    end.map_or((text, ""), |end| (&text[..end], &text[end + 1..]))
}
