//! Users' text in Markdown, where it has to stay text.

use crate::visible;
use groundsheet_verifier::strip_ansi;

/// Text on one line, for a paragraph, a heading, a list item or a table cell.
///
/// ```
/// use groundsheet_exchange::markdown::inline;
///
/// assert_eq!(inline("a | <b>\n*c* snake_case"), r"a \| &lt;b&gt; \*c\* snake_case");
/// ```
pub fn inline(text: &str) -> String {
    let words: Vec<&str> = text.split_whitespace().collect();
    let line = words.join(" ");
    let line = visible(&line, &[]);
    let first_non_digit = line.find(|character: char| !character.is_ascii_digit());
    let mut escaped = String::with_capacity(line.len());
    for (at, character) in line.char_indices() {
        let (before, after) = (&line[..at], &line[at + character.len_utf8()..]);
        let is_markup = match character {
            '\\' | '`' | '*' | '[' | ']' | '|' | '~' | '#' | '$' | '^' | '{' | '}' | '@' => true,
            '_' => {
                !(before.ends_with(char::is_alphanumeric)
                    && after.starts_with(char::is_alphanumeric))
            }
            // These start a list, a rule or an underline.
            '-' | '+' | '=' => at == 0,
            '.' | ')' if first_non_digit == Some(at) => after.is_empty() || after.starts_with(' '),
            // These turn an address into a link.
            ':' => after.starts_with("//"),
            '.' => before.ends_with(['w', 'W']),
            _ => false,
        };
        match character {
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '&' => escaped += "&amp;",
            _ if is_markup => escaped.extend(['\\', character]),
            _ => escaped.push(character),
        }
    }
    escaped
}

/// A code block, with a fence that nothing in the text can close. It starts and ends a line.
///
/// ````
/// assert_eq!(groundsheet_exchange::markdown::fenced("```"), "````text\n```\n````\n");
/// ````
pub fn fenced(text: &str) -> String {
    let mut plain = strip_ansi(text);
    if plain.contains('\r') {
        plain = plain.replace("\r\n", "\n").into();
    }
    let text = visible(plain.strip_suffix('\n').unwrap_or(&plain), &['\n', '\t']);
    let runs = text.as_bytes().split(|&byte| byte != b'`').map(<[u8]>::len);
    let longest = if text.contains("```") {
        runs.fold(0, usize::max)
    } else {
        2
    };
    let fence = "`".repeat(longest + 1);
    [&fence, "text\n", &text, "\n", &fence, "\n"].concat()
}
