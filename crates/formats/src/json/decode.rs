//! `serde_json`, plus the two things that Python and JavaScript write and it refuses.

use super::scan;
use crate::bytes::count_lines;
use crate::limits;
use serde::de::DeserializeOwned;

/// Why some bytes could not be decoded.
#[derive(Debug)]
pub struct Fault {
    /// The lines before the one at fault.
    pub lines_before: usize,
    pub cause: String,
}

impl Fault {
    pub fn new(cause: impl Into<String>) -> Self {
        Self {
            lines_before: 0,
            cause: cause.into(),
        }
    }

    /// Restates a fault in `part` as one in the `whole` that it is a slice of.
    pub fn within(mut self, whole: &[u8], part: &[u8]) -> Self {
        self.lines_before += count_lines(&whole[..scan::offset(whole, part)]);
        self
    }
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Fault> {
    if bytes.len() > limits::RECORD_VALUES && scan::count_values(bytes) > limits::RECORD_VALUES {
        return Err(Fault::new(limits::too_many(
            "values in one record",
            limits::RECORD_VALUES,
        )));
    }
    let text = str::from_utf8(bytes).map_err(|error| Fault {
        lines_before: count_lines(&bytes[..error.valid_up_to()]),
        cause: match error.error_len() {
            Some(_) => "is not UTF-8 text; save the file as UTF-8".to_owned(),
            None => CUT_OFF.to_owned(),
        },
    })?;
    serde_json::from_str(text)
        .or_else(|error| match error.is_syntax() {
            true => serde_json::from_str(&repaired(text)),
            false => Err(error),
        })
        .map_err(|error| describe(&error))
}

const CUT_OFF: &str = "the JSON is cut off before its end";

fn describe(error: &serde_json::Error) -> Fault {
    let message = error.to_string();
    let message = message.rsplit_once(" at line ").map_or("", |parts| parts.0);
    let cause = if error.is_eof() {
        CUT_OFF.to_owned()
    } else if message.starts_with("recursion limit") {
        format!(
            "nests deeper than the limit of {} levels",
            limits::JSON_DEPTH
        )
    } else if error.is_data() {
        super::value::shortened(message, 160)
    } else {
        format!("not valid JSON: {message} at column {}", error.column())
    };
    Fault {
        lines_before: error.line().saturating_sub(1),
        cause,
    }
}

/// Quotes Python's bare `NaN` and `Infinity`, and replaces the lone surrogates that are left
/// where a harness cut text in the middle of a character.
fn repaired(text: &str) -> String {
    let mut fixed = String::with_capacity(text.len());
    let (mut rest, mut in_string) = (text, false);
    while let Some(first) = rest.chars().next() {
        let mut length = first.len_utf8();
        match first {
            '\\' => length = copy_escape(rest, &mut fixed),
            'N' | 'I' | '-' if !in_string => {
                let words = ["NaN", "Infinity", "-Infinity"];
                match words.iter().find(|word| rest.starts_with(**word)) {
                    Some(word) => {
                        fixed.extend(["\"", word, "\""]);
                        length = word.len();
                    }
                    None => fixed.push(first),
                }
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
        let text = r#"[NaN, -Infinity, -1, "NaN \" NaN", "\ud83d\ude00\ud83d!", "\\ud83d"]"#;
        let want = json!([
            "NaN",
            "-Infinity",
            -1,
            "NaN \" NaN",
            "😀\u{fffd}!",
            "\\ud83d"
        ]);
        assert_eq!(decode::<Value>(text.as_bytes()).unwrap(), want);
    }
}
