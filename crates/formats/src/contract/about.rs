//! What a log says beside the conversation: its outcome, its facts and the tools on offer.

use super::outcome_of;
use crate::json::{Json, embedded, nests_within, words};
use crate::limits;
use crate::table::is_among;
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

/// The members of a session in which a harness may keep its result.
const HOLDERS: [&str; 6] = [
    "reward_info",
    "meta",
    "metadata",
    "extra",
    "report",
    "test_result",
];

/// The outcome of a session that `stated` one in words, or has a reward or a flag beside it or in
/// its metadata. Where they differ, whatever is no success wins.
pub fn outcome_beside(row: &Value, stated: Option<String>) -> Option<String> {
    // Beside a reward, `info` is the data set's own description of the task.
    let info = row.get("info").filter(|_| !row.has("reward"));
    let found = [row, &row["test_result"]["report"]]
        .into_iter()
        .chain(HOLDERS.map(|key| &row[key]))
        .chain(info)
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
    let members = row.as_object().into_iter().flatten();
    members.filter_map(|(key, value)| outcome_under(&key.to_ascii_lowercase(), value, row))
}

fn outcome_under(key: &str, value: &Value, row: &Value) -> Option<String> {
    let in_words = || clip(&format!("{key} {}", value.text()), 80);
    match key {
        _ if value.is_null() => None,
        "reward" => outcome_of(value).or_else(|| Some(in_words())),
        "rewards" => outcome_of(value),
        // In some data sets this is the outcome, and in others the answer key.
        "target" if value.is_boolean() && row.has("instance_id") => outcome_of(value),
        // OpenHands' resolver has a model guess at `success`, and explain its guess.
        "success" if row.has("success_explanation") || row.has("result_explanation") => None,
        _ if !SUCCESS_KEYS.contains(&key) => None,
        // Beside `failed` or `total`, a number is a count of tests.
        _ if value.integer() > Some(0) && (row.has("failed") || row.has("total")) => None,
        _ => match value.boolean().map(f64::from).or(value.number()) {
            Some(marks) => outcome_of(&marks.into()).filter(|_| marks <= 1.0),
            // A word such as `timeout` is no success. Under `correct` it may be the answer key.
            None => (!key.ends_with("correct") && Outcome::of(value.as_str()) == Outcome::Failure)
                .then(|| format!("failure: {}", in_words())),
        },
    }
}

/// What a session says under `outcome`, or else of its having broken off.
pub fn stated_outcome(row: &Value) -> Option<String> {
    let status = row["status"].str().to_ascii_lowercase();
    match &row["outcome"] {
        Value::Null => is_among("failed failure error timeout", &status)
            .then(|| format!("failure: status {status}")),
        Value::String(words) => Some(words.clone()),
        reward => outcome_of(reward).or_else(|| Some(reward.text())),
    }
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
