//! Mends what Python, JavaScript and models write and JSON forbids, where only one reading exists.

const BARE_WORDS: [&str; 3] = ["NaN", "Infinity", "-Infinity"];

/// Quotes `NaN` and `Infinity`, drops trailing commas, escapes control characters, and replaces
/// the lone surrogates that are left where a harness cut text in the middle of a character.
pub fn repaired(text: &str) -> String {
    let mut fixed = String::with_capacity(text.len());
    let (mut rest, mut in_string) = (text, false);
    while let Some(first) = rest.chars().next() {
        let mut length = first.len_utf8();
        let bare_word = || BARE_WORDS.iter().find(|word| rest.starts_with(**word));
        match first {
            '\\' => length = copy_escape(rest, &mut fixed),
            ',' if !in_string && rest[1..].trim_start().starts_with(['}', ']']) => fixed.push(' '),
            ..' ' if in_string => fixed.push_str(&format!("\\u{:04x}", u32::from(first))),
            _ if !in_string && let Some(word) = bare_word() => {
                fixed.extend(["\"", word, "\""]);
                length = word.len();
            }
            _ => {
                in_string ^= first == '"';
                fixed.push(first);
            }
        }
        rest = &rest[length..];
    }
    fixed
}

/// Copies the escape at the start of `text`, and returns its length there.
fn copy_escape(text: &str, fixed: &mut String) -> usize {
    let code_unit = |at: usize| {
        let digits = text.get(at..at + 6)?.strip_prefix("\\u")?;
        u16::from_str_radix(digits, 16).ok()
    };
    let length = match (code_unit(0), code_unit(6)) {
        (Some(0xd800..0xdc00), Some(0xdc00..0xe000)) => 12,
        (Some(0xd800..0xe000), _) => {
            fixed.push_str("\\ufffd");
            return 6;
        }
        _ => text.chars().take(2).map(char::len_utf8).sum(),
    };
    fixed.push_str(&text[..length]);
    length
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::{Value, json};

    #[test]
    fn repairs_leave_the_text_of_strings_alone() {
        let text =
            r#"[NaN, -Infinity, -1, "NaN \" ,]", "\ud83d\ude00\ud83d!", "\\ud83d", "a→b", ]"#
                .replace('→', "\t");
        let want = json!([
            "NaN",
            "-Infinity",
            -1,
            "NaN \" ,]",
            "😀\u{fffd}!",
            "\\ud83d",
            "a\tb"
        ]);
        assert_eq!(repaired(&text).parse::<Value>().unwrap(), want);
    }
}
