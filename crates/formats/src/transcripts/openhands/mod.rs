//! OpenHands: lists of events, bare or in an evaluation's output.

mod acp;
mod classic;
mod sdk;

use super::chat;
use super::common::Transcript;
use crate::contract::outcome_beside;
use crate::file::Sink;
use crate::json::Json;
use crate::shape::{Log as Kind, Shape};
use serde_json::Value;

#[derive(Default)]
pub struct Log {
    transcript: Transcript,
    acp_calls: acp::Calls,
}

impl Log {
    pub fn follow(&mut self, event: &Value) {
        match event {
            // Old evaluations pair each action with its observation.
            Value::Array(pair) => pair.iter().for_each(|event| self.follow(event)),
            _ if event["kind"] == "ACPToolCallEvent" => self.acp_calls.update(event),
            _ if event["kind"].is_string() => {
                if matches!(event["kind"].str(), "MessageEvent" | "ActionEvent") {
                    self.acp_calls.flush(&mut self.transcript);
                }
                sdk::follow(event, &mut self.transcript);
            }
            _ => classic::follow(event, &mut self.transcript),
        }
    }

    pub fn record(mut self, sink: &mut Sink) -> bool {
        self.acp_calls.flush(&mut self.transcript);
        self.transcript.meta("agent", &"openhands".into());
        self.transcript.record(sink)
    }
}

pub fn read(object: &Value, sink: &mut Sink) -> bool {
    let events = object["history"].list();
    let is_event = |event: &Value| {
        Shape::of(event.get(0).unwrap_or(event)) == Some(Shape::LogEvent(Kind::OpenHands))
    };
    // An instance that crashed before it began has no events.
    let crashed = events.is_empty() && object.has("instance_id");
    if !crashed && !events.iter().any(is_event) {
        return chat::read(object, sink);
    }
    let mut log = Log::default();
    let (transcript, settings) = (&mut log.transcript, &object["metadata"]);
    transcript.meta("task", &object["instance_id"]);
    transcript.meta("model", &settings["llm_config"]["model"]);
    transcript.meta("model", &settings["llm"]["model"]);
    transcript.meta(
        "run",
        &settings["eval_output_dir"].str().rsplit('/').next().into(),
    );
    transcript.meta("dataset", &settings["dataset"]);
    transcript.meta("agent_class", &settings["agent_class"]);
    transcript.session.id = object["instance_id"].text();
    transcript.session.objective = object["instruction"].text();
    transcript.session.outcome = outcome(object);
    transcript.submit(&object["git_patch"]);
    transcript.submit(&object["test_result"]["git_patch"]);
    events.iter().for_each(|event| log.follow(event));
    log.record(sink)
}

/// OpenHands' own `success` is a model's guess, and its `metadata` is about the whole run.
fn outcome(row: &Value) -> Option<String> {
    let keys = ["report", "test_result", "resolved", "reward"];
    outcome_beside(
        &keys
            .into_iter()
            .map(|key| (key, row[key].clone()))
            .collect(),
        None,
    )
}

/// An observation's exit code. A command that is still running has -1.
fn exit_code(observation: &Value) -> &Value {
    let codes = [
        &observation["metadata"]["exit_code"],
        &observation["exit_code"],
    ];
    let is_real = |code: &&Value| code.integer().is_some_and(|code| code != -1);
    codes.into_iter().find(is_real).unwrap_or(&Value::Null)
}
