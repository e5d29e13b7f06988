//! The XML-like tags that harnesses put in plain text. What is inside them is never escaped.

use serde_json::{Map, Value};

/// The text from the first `open` to the last `close`.
pub fn between<'a>(text: &'a str, open: &str, close: &str) -> Option<&'a str> {
    Some(text.split_once(open)?.1.rsplit_once(close)?.0)
}

/// The calls of a model that writes `<function=NAME><parameter=KEY>…` in its message: the prose
/// around them, and each call's tool and arguments.
pub fn inline_calls(message: &str) -> (String, Vec<(&str, Value)>) {
    let mut parts = message.split("<function=");
    let mut prose = parts.next().unwrap_or_default().to_owned();
    let mut calls = Vec::new();
    for part in parts {
        let Some((tool, rest)) = named(part) else {
            prose.extend(["<function=", part]);
            continue;
        };
        // A stop sequence may have eaten the closing tag.
        let (body, after) = rest.split_once("</function>").unwrap_or((rest, ""));
        calls.push((tool, parameters(body)));
        prose.push_str(after);
    }
    (prose, calls)
}

fn parameters(body: &str) -> Value {
    let parameters = body.split("<parameter=").skip(1).filter_map(named);
    let parameters = parameters.map(|(key, rest)| {
        let value = rest
            .rsplit_once("</parameter>")
            .map_or(rest, |parts| parts.0);
        (key.to_owned(), value.trim_matches('\n').into())
    });
    Value::Object(parameters.collect::<Map<_, _>>())
}

fn named(tag: &str) -> Option<(&str, &str)> {
    let is_name = |name: &str| !name.is_empty() && !name.contains(char::is_whitespace);
    tag.split_once('>').filter(|(name, _)| is_name(name))
}
