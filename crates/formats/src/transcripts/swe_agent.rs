//! SWE-agent's `.traj` files.

use super::chat;
use super::common::{Output, Transcript, content_text};
use crate::file::Sink;
use crate::json::Json;
use serde_json::Value;

pub fn read(object: &Value, sink: &mut Sink) -> bool {
    let steps = object["trajectory"].list();
    if !steps.iter().any(|step| step.has("action")) {
        return chat::read(object, sink);
    }
    let mut transcript = Transcript::default();
    transcript.session.id = object["instance_id"].text();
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
    for step in steps {
        transcript.prose(step["thought"].str());
        transcript.typed(&Value::Null, step["action"].text());
        transcript.result(&Value::Null, Output::plain(step["observation"].text()));
    }
    transcript.record(sink)
}
