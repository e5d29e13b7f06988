//! OpenHands: lists of events, bare or in an evaluation's output.

mod classic;
mod sdk;

use super::chat;
use super::common::Transcript;
use crate::contract::outcome_of;
use crate::file::Sink;
use crate::json::Json;
use crate::shape::{Log as Kind, Shape};
use serde_json::Value;

#[derive(Default)]
pub struct Log(Transcript);

impl Log {
    pub fn follow(&mut self, event: &Value) {
        match event {
            // Old evaluations pair each action with its observation.
            Value::Array(pair) => pair.iter().for_each(|event| self.follow(event)),
            _ if event["kind"].is_string() => sdk::follow(event, &mut self.0),
            _ => classic::follow(event, &mut self.0),
        }
    }

    pub fn record(self, sink: &mut Sink) -> bool {
        self.0.record(sink)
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
    log.0.session.id = object["instance_id"].text();
    log.0.session.objective = object["instruction"].text();
    log.0.session.outcome = outcome_of(&object["report"]["resolved"]);
    log.0.submit(&object["git_patch"]);
    log.0.submit(&object["test_result"]["git_patch"]);
    events.iter().for_each(|event| log.follow(event));
    log.record(sink)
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
