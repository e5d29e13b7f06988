//! Codex rollouts: Responses items, among events that mostly repeat them.

use super::chat;
use super::common::{Transcript, content_text};
use crate::file::Sink;
use crate::json::Json;
use serde_json::Value;

#[derive(Default)]
pub struct Log {
    finished: Vec<Transcript>,
    transcript: Transcript,
    /// The items of the user's role also hold what Codex adds, so its events are the better source.
    has_user_events: bool,
    /// For a rollout without such events: the last item of the user's role in this turn.
    user_item: String,
}

impl Log {
    pub fn follow(&mut self, line: &Value) {
        let payload = &line["payload"];
        match line["type"].str() {
            "session_meta" => self.start(payload),
            "event_msg" if payload["type"] == "user_message" => {
                self.has_user_events = true;
                self.transcript.user(payload["message"].str());
            }
            "response_item" if payload["role"] == "user" => {
                self.user_item = content_text(&payload["content"]);
            }
            "response_item" => {
                if !matches!(payload["role"].str(), "developer" | "system") {
                    self.take_user_item();
                }
                chat::message(payload, &mut self.transcript);
            }
            "event_msg" | "turn_context" | "compacted" | "world_state" => {}
            other => self.transcript.unknown(other),
        }
    }

    /// A fork repeats its parent's header before any step; a header after steps starts a new run.
    fn start(&mut self, header: &Value) {
        let (id, session) = (header["id"].text(), &self.transcript.session);
        if session.id != id && !session.steps.is_empty() {
            self.finished.push(std::mem::take(&mut self.transcript));
        }
        if self.transcript.session.id.is_empty() {
            self.transcript.session.id = id;
            self.transcript
                .system(header["base_instructions"]["text"].str());
            self.transcript.system(header["instructions"].str());
        }
    }

    fn take_user_item(&mut self) {
        let text = std::mem::take(&mut self.user_item);
        if !self.has_user_events {
            self.transcript.user(&text);
        }
    }

    pub fn record(mut self, sink: &mut Sink) -> bool {
        self.take_user_item();
        let runs = self.finished.into_iter().chain([self.transcript]);
        runs.fold(false, |any, run| run.record(sink) | any)
    }
}
