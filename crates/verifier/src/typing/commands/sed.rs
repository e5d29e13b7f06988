//! The text that a `sed` script types into its input.

use crate::typing::template::COMPUTED;

/// The template of the text that a `sed` script substitutes, appends, inserts or changes.
pub(super) fn replacements(script: &str) -> String {
    let (mut text, mut rest) = (String::new(), script);
    // `&` and `\1` stand for text that was already there.
    let matched = COMPUTED.to_string();
    loop {
        rest = rest
            .trim_start_matches(|next: char| next.is_ascii_digit() || " ,$;{}!\n".contains(next));
        let mut characters = rest.chars();
        match (characters.next(), characters.next()) {
            (Some('/'), _) => rest = delimited(&rest[1..], '/').1,
            (Some('s'), Some(delimiter)) if delimiter.is_ascii_punctuation() => {
                let (replacement, flags) = delimited(delimited(&rest[2..], delimiter).1, delimiter);
                let kept = (1..=9).fold(replacement.replace('&', &matched), |text, group| {
                    text.replace(&format!("\\{group}"), &matched)
                });
                text.extend([&kept, "\n"]);
                rest = flags.trim_start_matches(char::is_alphanumeric);
            }
            (Some('a' | 'i' | 'c'), Some(_)) => {
                return text + rest[1..].trim_start_matches('\\') + "\n";
            }
            _ => return text,
        }
    }
}

/// The text before and after the first delimiter that is not escaped.
fn delimited(text: &str, delimiter: char) -> (&str, &str) {
    let end = text
        .match_indices(delimiter)
        .map(|(at, _)| at)
        .find(|&at| !text[..at].ends_with('\\'));
    end.map_or((text, ""), |end| (&text[..end], &text[end + 1..]))
}
