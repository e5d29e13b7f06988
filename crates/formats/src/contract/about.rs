//! What a log says beside the conversation: its outcome, its facts and the tools on offer.

use super::outcome_of;
use crate::json::{Json, embedded, nests_within, words};
use crate::limits;
use groundsheet_verifier::{Outcome, clip};
use serde_json::{Map, Value, json};

/// Facts are shown to raters and to whatever learns from outcomes, so none may tell the outcome or
/// the answer.
const TELLING_WORDS: &str = "outcome reward rewards success successful succeeded resolved solved \
    passed pass failed fail failure correct correctness accuracy score scores grade verdict label \
    result status error answer target expected gold solution truth flag";
/// The keys under which `true` is a success.
const SUCCESS_KEYS: [&str; 8] = [
    "success",
    "resolved",
    "passed",
    "solved",
    "is_success",
    "is_resolved",
    "is_correct",
    "correct",
];

/// The outcome of a session that `stated` one in words, or has a reward or a flag beside it or in
/// its metadata. Where they differ, whatever is no success wins.
pub fn outcome_beside(row: &Value, stated: Option<String>) -> Option<String> {
    let holders = [row, &row["reward_info"], &row["meta"], &row["metadata"]];
    let found = holders
        .into_iter()
        .filter(|it| it.is_object())
        .flat_map(outcomes_in);
    let worst = found.min_by_key(|outcome| outcome == "success");
    match (stated, worst) {
        (Some(stated), Some(worst)) if worst != "success" => {
            Some(if Outcome::of(Some(&stated)) == Outcome::Failure {
                stated
            } else {
                worst
            })
        }
        (stated, worst) => stated.or(worst),
    }
}

fn outcomes_in(row: &Value) -> impl Iterator<Item = String> {
    let reward = Some(&row["reward"]).filter(|reward| !reward.is_null());
    let as_text = |key: &str, value: &Value| clip(&format!("{key} {}", value.text()), 80);
    let reward = reward.map(move |it| outcome_of(it).unwrap_or_else(|| as_text("reward", it)));
    // OpenHands' resolver has a model guess at `success`, and explain its guess.
    let is_guess = |key: &str| {
        key == "success" && (row.has("success_explanation") || row.has("result_explanation"))
    };
    // Beside `failed` or `total`, a number is a count of tests.
    let is_count = |value: &Value| {
        value.integer().is_some_and(|it| it > 0) && (row.has("failed") || row.has("total"))
    };
    let flags = SUCCESS_KEYS
        .into_iter()
        .filter(move |key| !is_guess(key))
        .map(|key| &row[key]);
    let flags = flags.filter(move |flag| !flag.is_null() && !is_count(flag));
    let flags = flags.filter_map(|flag| {
        flag.boolean()
            .map(f64::from)
            .or(flag.number().filter(|it| *it < 1.0))
    });
    // In some data sets `target` is the outcome, and in others the answer key.
    let flags = flags.chain(
        row["target"]
            .as_bool()
            .filter(|_| row.has("instance_id"))
            .map(f64::from),
    );
    reward
        .into_iter()
        .chain(flags.filter_map(|flag| outcome_of(&flag.into())))
}

/// One fact for `meta`: text, a number or a Boolean, under a name that gives nothing away.
pub fn fact(key: &str, value: &Value) -> Option<(String, Value)> {
    let tells = |word: String| TELLING_WORDS.split(' ').any(|own| own == word);
    let is_flat = value.is_boolean() || value.is_number() || !value.str().is_empty();
    (is_flat && !words(key).any(tells)).then(|| (key.to_owned(), value.clone()))
}

/// The members of an object that are facts.
pub fn facts(object: &Value) -> impl Iterator<Item = (String, Value)> {
    let members = object.as_object().into_iter().flatten();
    members.filter_map(|(key, value)| fact(key, value))
}

/// A list of tools, or that list as JSON text, in the spelling of OpenAI's chat API.
pub fn tool_schemas(tools: &Value) -> Vec<Value> {
    let tools = embedded(tools);
    let tools = tools.list().iter();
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
