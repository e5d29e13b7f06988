//! A list or an object that a data set keeps as text: JSON, or as Python prints it.

use super::decode;
use serde_json::Value;
use std::borrow::Cow;

/// What such a text spells. Any other value comes back as it is.
pub fn embedded(value: &Value) -> Cow<'_, Value> {
    let text = value.as_str().map(str::trim);
    let decoded = text
        .filter(|text| text.starts_with(['{', '[']))
        .and_then(|text| {
            let as_python = || decode(from_python(text)?.as_bytes()).ok();
            decode(text.as_bytes()).ok().or_else(as_python)
        });
    decoded.map_or(Cow::Borrowed(value), Cow::Owned)
}

fn from_python(mut text: &str) -> Option<String> {
    let mut json = String::with_capacity(text.len());
    loop {
        let (bare, rest) = text.split_at(text.find(['\'', '"']).unwrap_or(text.len()));
        json += &bare
            .replace("True", "true")
            .replace("False", "false")
            .replace("None", "null");
        let mut letters = rest.chars();
        let Some(quote) = letters.next() else {
            return Some(json);
        };
        json.push('"');
        loop {
            match letters.next()? {
                letter if letter == quote => break,
                '"' => json += "\\\"",
                '\\' => match letters.next()? {
                    '\'' => json.push('\''),
                    'x' => json += "\\u00",
                    escaped => json.extend(['\\', escaped]),
                },
                letter => json.push(letter),
            }
        }
        json.push('"');
        text = letters.as_str();
    }
}
