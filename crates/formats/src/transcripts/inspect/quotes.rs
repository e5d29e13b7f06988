//! The quoted and backticked spans in a scorer's explanation.

/// Longest first.
const MARKS: [(&str, &str); 7] = [
    ("```", "```"),
    ("``", "``"),
    ("`", "`"),
    ("\"", "\""),
    ("“", "”"),
    ("'", "'"),
    ("‘", "’"),
];

pub fn quoted_spans(text: &str) -> Vec<String> {
    let mut spans = Vec::new();
    // A mark with no close left in the text is dropped, which keeps the search linear.
    let mut marks = MARKS.to_vec();
    let (mut rest, mut in_word) = (text, false);
    while let Some(letter) = rest.chars().next() {
        let opens =
            |(open, _): &(&str, &str)| rest.starts_with(open) && (!in_word || letter == '`');
        let Some(position) = marks.iter().position(opens) else {
            (rest, in_word) = (&rest[letter.len_utf8()..], letter.is_alphanumeric());
            continue;
        };
        let (open, close) = marks[position];
        match split_at_close(&rest[open.len()..], close) {
            Some((span, after)) => {
                let span = if open == "```" {
                    without_language(span)
                } else {
                    span
                };
                spans.extend(Some(span.trim().to_owned()).filter(|span| !span.is_empty()));
                rest = after;
            }
            None => drop(marks.remove(position)),
        }
    }
    spans
}

/// An apostrophe inside a word closes nothing.
fn split_at_close<'a>(text: &'a str, close: &str) -> Option<(&'a str, &'a str)> {
    let mut splits = text
        .match_indices(close)
        .map(|(at, _)| (&text[..at], &text[at + close.len()..]));
    splits
        .find(|(_, after)| !matches!(close, "'" | "’") || !after.starts_with(char::is_alphanumeric))
}

fn without_language(block: &str) -> &str {
    match block.split_once('\n') {
        Some((language, code)) if language.chars().all(char::is_alphanumeric) => code,
        _ => block,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spans() {
        let text = "The agent's 5\" log says \"it's up\", `a \"b\"`, 'don't stop' and “é”:\n```sh\nok\n``` \"open";
        assert_eq!(
            quoted_spans(text),
            ["it's up", "a \"b\"", "don't stop", "é", "ok"]
        );
    }
}
