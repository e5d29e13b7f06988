//! Lists of messages: OpenAI chat, the layouts of training data, and the way in to the formats that
//! extend them.

mod blocks;
mod dialect;
mod layout;
mod message;
mod tau;
mod written_calls;
mod written_results;

pub use message::{message, say_or_call};

use super::common::{Transcript, content_text};
use crate::contract::{outcome_beside, stated_outcome};
use crate::file::Sink;
use crate::json::Json;
use serde_json::Value;

/// Our name for each fact, then what data sets call it.
const FACTS: [(&str, &[&str]); 9] = [
    (
        "task",
        &["task_id", "instance_id", "task_name", "example_id", "task"],
    ),
    ("model", &["model", "model_name", "model_name_or_path"]),
    ("agent", &["agent", "agent_name"]),
    ("run", &["run", "run_id"]),
    ("trial", &["trial"]),
    ("dataset", &["dataset", "data_source"]),
    ("source", &["source"]),
    ("domain", &["domain"]),
    ("repo", &["repo"]),
];

/// Reads an object that holds messages, or tau2's results, which hold many such.
pub fn read(object: &Value, sink: &mut Sink) -> bool {
    match object["simulations"].as_array() {
        Some(simulations) => tau::read_results(simulations, &object["info"], sink),
        None => follow(object).is_some_and(|transcript| transcript.record(sink)),
    }
}

/// Reads messages that come with nothing around them.
pub fn read_bare(messages: &[Value], sink: &mut Sink) -> bool {
    let mut transcript = Transcript::default();
    dialect::follow(
        &layout::in_our_words(messages.into()),
        &Value::Null,
        &mut transcript,
    );
    transcript.record(sink)
}

fn follow(object: &Value) -> Option<Transcript> {
    let messages = layout::messages(object);
    // A tau-bench task that crashed has a reward and no messages.
    if messages.is_empty() && !object.has("task_id") {
        return None;
    }
    let mut transcript = Transcript::default();
    transcript.session.id = id(object).unwrap_or_default();
    transcript.session.outcome = outcome_beside(object, outcome(object));
    if object.has("completion") {
        transcript.session.expected = object["answer"].id();
    }
    tau::describe(object, &mut transcript);
    for (name, keys) in FACTS {
        transcript.meta(name, object.first_of(keys));
    }
    transcript.facts(object.first_of(&["meta", "metadata"]));
    transcript.tools(object.first_of(&[
        "tools",
        "functions",
        "tool_defs",
        "oai_tools",
        "available_tools",
    ]));
    transcript.tools(&object["info"]["oai_tools"]);
    let instruction = &object.first_of(&["systemInstruction", "system_instruction"])["parts"];
    transcript.system(&content_text(object.get("system").unwrap_or(instruction)));
    transcript.submit(object.first_of(&["generated_patch", "model_patch"]));
    transcript.submit(&object["info"]["submission"]);
    dialect::follow(&messages, object, &mut transcript);
    Some(transcript)
}

fn id(object: &Value) -> Option<String> {
    match (object["task_id"].id(), object["trial"].id()) {
        (Some(task), Some(trial)) => Some(format!("{task}/{trial}")),
        _ => object
            .first_of(&["instance_id", "session_id", "id", "task_id"])
            .id(),
    }
}

/// What a row says of its outcome in words. A rollout that crashed is a failure, whatever it scored.
fn outcome(object: &Value) -> Option<String> {
    let error = &object["error"];
    let crashed = !error.str().is_empty() || error.as_object().is_some_and(|it| !it.is_empty());
    match crashed {
        true => Some("failure: error".to_owned()),
        false => stated_outcome(object),
    }
}
