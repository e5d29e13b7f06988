//! SWE-agent's `.traj` files.

use super::chat;
use super::common::{Output, Transcript, content_text};
use crate::contract::outcome_beside;
use crate::file::Sink;
use crate::json::{Json, decode};
use groundsheet_verifier::{Call, ToolKind};
use serde_json::Value;

pub fn read(object: &Value, sink: &mut Sink) -> bool {
    let steps = object["trajectory"].list();
    if !steps.iter().any(|step| step.has("action")) {
        return chat::read(object, sink);
    }
    let mut transcript = Transcript::default();
    transcript.session.id = object["instance_id"].text();
    transcript.session.outcome = outcome_beside(object, None);
    transcript.submit(&object["info"]["submission"]);
    // After the task, the history only repeats the steps.
    let history = object["history"].list().iter();
    for message in history.filter(|message| message["is_demo"] != true) {
        match message["role"].str() {
            "system" => transcript.system(&content_text(&message["content"])),
            "user" if transcript.session.objective.is_empty() => {
                transcript.user(&content_text(&message["content"]));
            }
            _ => {}
        }
    }
    // Newer versions keep their settings as JSON text.
    let settings = &object["replay_config"];
    let decoded = decode(settings.str().as_bytes()).ok();
    let settings = decoded.as_ref().unwrap_or(settings);
    transcript.meta("agent", &"swe-agent".into());
    transcript.meta("agent_version", &object["info"]["swe_agent_version"]);
    transcript.meta("model", &settings["agent"]["model"]["name"]);
    transcript.meta("task", &object["instance_id"]);
    transcript.meta("task", &settings["problem_statement"]["id"]);
    if sink.file.has_extension(&["traj"]) && sink.position.is_none() {
        transcript.meta("task", &sink.file.stem().into());
    }
    for step in steps {
        act(
            step["thought"].str(),
            step["action"].text(),
            step["observation"].text(),
            &mut transcript,
        );
    }
    transcript.record(sink)
}

pub fn act(thought: &str, action: String, observation: String, transcript: &mut Transcript) {
    transcript.say(thought);
    let step = transcript.typed(&Value::Null, action);
    // With no action, the harness has ended the run, and shows the agent's patch or its own words.
    if step.command.is_empty() {
        step.call = Some(Call {
            tool: "submit".to_owned(),
            kind: Some(ToolKind::Notes),
            ..Call::default()
        });
    }
    transcript.result(&Value::Null, Output::plain(observation));
}
