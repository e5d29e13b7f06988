//! The XML-like tags that harnesses put in plain text. What is inside them is never escaped.

use serde_json::{Map, Value};

/// The text from the first `open` to the last `close`.
pub fn between<'a>(text: &'a str, open: &str, close: &str) -> Option<&'a str> {
    Some(text.split_once(open)?.1.rsplit_once(close)?.0)
}

/// The tags in which a model writes a call into its message. A name and `>` follow each opening.
pub struct Notation {
    open: &'static str,
    close: &'static str,
    parameter: &'static str,
}

pub const FUNCTION: Notation = Notation {
    open: "<function=",
    close: "</function>",
    parameter: "<parameter=",
};
pub const INVOKE: Notation = Notation {
    open: "<invoke name=",
    close: "</invoke>",
    parameter: "<parameter name=",
};

impl Notation {
    /// The prose around a message's calls, and each call's tool and arguments.
    pub fn calls<'a>(&self, message: &'a str) -> (String, Vec<(&'a str, Value)>) {
        let mut parts = message.split(self.open);
        let mut prose = parts.next().unwrap_or_default().to_owned();
        let mut calls = Vec::new();
        for part in parts {
            let Some((tool, rest)) = named(part) else {
                prose.extend([self.open, part]);
                continue;
            };
            // A stop sequence may have eaten the closing tag.
            let (body, after) = rest.split_once(self.close).unwrap_or((rest, ""));
            calls.push((tool, self.parameters(body)));
            prose.push_str(after);
        }
        (prose, calls)
    }

    fn parameters(&self, body: &str) -> Value {
        let parameters = body.split(self.parameter).skip(1).filter_map(named);
        let parameters = parameters.map(|(key, rest)| {
            let value = rest
                .rsplit_once("</parameter>")
                .map_or(rest, |parts| parts.0);
            (key.to_owned(), value.trim_matches('\n').into())
        });
        Value::Object(parameters.collect::<Map<_, _>>())
    }
}

fn named(tag: &str) -> Option<(&str, &str)> {
    let (name, rest) = tag.split_once('>')?;
    let name = name.trim_matches('"');
    (!name.is_empty() && !name.contains(char::is_whitespace) && !name.contains('"'))
        .then_some((name, rest))
}
