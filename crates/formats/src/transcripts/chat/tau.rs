//! What tau-bench and tau2 add to a chat: a task, its answer key, and a user with tools of its own.

use crate::Severity;
use crate::file::Sink;
use crate::json::Json;
use crate::transcripts::common::Transcript;
use serde_json::Value;

/// Reads the simulations of tau2's results. Each reads the same as it does in a file of its own.
pub fn read_results(simulations: &[Value], info: &Value, sink: &mut Sink) -> bool {
    if !info.is_object() {
        return false;
    }
    for (index, simulation) in simulations.iter().enumerate() {
        sink.place = Some(format!("simulation {}", index + 1));
        let Some(mut transcript) = super::follow(simulation) else {
            sink.report(Severity::Error, "has no task_id and no messages".to_owned());
            continue;
        };
        transcript.meta("model", &info["agent_info"]["llm"]);
        transcript.meta("agent", &info["agent_info"]["implementation"]);
        transcript.meta("domain", &info["environment_info"]["domain_name"]);
        transcript.record(sink);
    }
    true
}

pub fn describe(row: &Value, transcript: &mut Transcript) {
    let (task, checks) = (&row["info"]["task"], &row["reward_info"]);
    transcript.session.objective = task["instruction"].text();
    // The right answer to many tasks is to refuse, and call nothing.
    transcript.needs_no_calls = row.has("task_id") && row.has("trial");
    let actions = checks["action_checks"]
        .list()
        .iter()
        .map(|it| &it["action"]);
    let calls = task["actions"].list().iter().chain(actions).map(|action| {
        let arguments = action.first_of(&["kwargs", "arguments"]);
        format!("{} {arguments}", action["name"].str())
    });
    let to_tell = checks["communicate_checks"]
        .list()
        .iter()
        .map(|it| &it["info"]);
    let to_tell = task["outputs"].list().iter().chain(to_tell).map(Json::text);
    let answer_key = Vec::from_iter(calls.chain(to_tell));
    if !answer_key.is_empty() {
        transcript.session.expected = Some(answer_key.join("\n"));
    }
}

/// The agent neither made these calls nor saw their results, so they are no steps.
pub fn note_calls_of_user(message: &Value, transcript: &mut Transcript) {
    for call in message["tool_calls"].list() {
        let (tool, arguments) = (call["name"].str(), &call["arguments"]);
        transcript.note(&format!("The user called {tool} {arguments}"));
    }
}
