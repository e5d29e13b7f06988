//! What a log says about a session, beside the conversation: its facts and the tools on offer.

use crate::json::{Json, decode, nests_within};
use crate::limits;
use serde_json::{Map, Value, json};

/// A fact is shown to blind raters and to whatever learns from outcomes, so none may tell the outcome.
const OUTCOME_WORDS: &str = "outcome reward rewards success successful succeeded resolved solved \
    passed pass failed fail failure correct score scores grade verdict label result status error";

/// One fact for `meta`: text, a number or a Boolean, under a name that does not speak of the outcome.
pub fn fact(key: &str, value: &Value) -> Option<(String, Value)> {
    let mut words = key.split(|letter: char| !letter.is_alphabetic());
    let tells = |word: &str| {
        OUTCOME_WORDS
            .split(' ')
            .any(|own| own.eq_ignore_ascii_case(word))
    };
    let is_flat = value.is_boolean() || value.is_number() || !value.str().is_empty();
    (is_flat && !words.any(tells)).then(|| (key.to_owned(), value.clone()))
}

/// The members of an object that are facts.
pub fn facts(object: &Value) -> impl Iterator<Item = (String, Value)> {
    let members = object.as_object().into_iter().flatten();
    members.filter_map(|(key, value)| fact(key, value))
}

/// A list of tools, or that list as JSON text, in the spelling of OpenAI's chat API.
pub fn tool_schemas(tools: &Value) -> Vec<Value> {
    let decoded = tools
        .as_str()
        .and_then(|text| decode::<Value>(text.as_bytes()).ok());
    let tools = decoded.as_ref().unwrap_or(tools).list().iter();
    tools
        .filter_map(schema)
        .map(shallow)
        .filter(Value::is_object)
        .collect()
}

fn schema(tool: &Value) -> Option<Value> {
    if tool["function"].is_object() || tool["custom"].is_object() {
        return Some(tool.clone());
    }
    tool["name"].as_str()?;
    let members = [
        ("name", &tool["name"]),
        ("description", &tool["description"]),
        (
            "parameters",
            tool.first_of(&["parameters", "input_schema", "inputSchema"]),
        ),
        ("strict", &tool["strict"]),
    ];
    let stated = members.into_iter().filter(|(_, value)| !value.is_null());
    let function: Map<_, _> = stated
        .map(|(key, value)| (key.to_owned(), value.clone()))
        .collect();
    Some(json!({"type": "function", "function": function}))
}

/// A tree that nests too deep to be read back from inside a session becomes text.
pub fn shallow(tree: Value) -> Value {
    match nests_within(&tree, limits::JSON_DEPTH / 2) {
        true => tree,
        false => tree.to_string().into(),
    }
}
