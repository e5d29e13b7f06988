//! Codex rollouts: Responses items, among events that mostly repeat them.

use super::chat;
use super::common::{Transcript, content_text, is_among};
use crate::Severity;
use crate::file::Sink;
use crate::json::Json;
use serde_json::Value;

const BOOKKEEPING: &str = "event_msg world_state token_usage_record security_risk_score \
    realtime_item inter_agent_communication_metadata";
/// The tags in which Codex itself speaks in the user's role, by how their names end.
const CONTEXT_TAGS: [&str; 9] = [
    "_context",
    "_instructions",
    "_notification",
    "_plugins",
    "turn_aborted",
    "user_shell_command",
    "user_action",
    "hook_prompt",
    "skill",
];

/// Collects a rollout's lines, since a later one may take turns back.
#[derive(Default)]
pub struct Log {
    finished: Vec<Run>,
    run: Run,
}

#[derive(Default)]
struct Run {
    transcript: Transcript,
    entries: Vec<Entry>,
    has_items: bool,
    has_user_events: bool,
    turns_taken_back: usize,
}

enum Entry {
    /// An event, which only the user's own words cause.
    Prompt(String),
    /// An item of the user's role, which may be the user's or Codex's.
    UserItem(String),
    Item(Value),
    Note(String),
}

impl Log {
    pub fn follow(&mut self, mut line: Value) {
        let payload = line.get_mut("payload").map(Value::take).unwrap_or_default();
        match line["type"].str() {
            "session_meta" => self.start(&payload),
            kind => self.run.add(kind, payload),
        }
    }

    /// A fork repeats its parent's header before any item; a header after items starts a new run.
    fn start(&mut self, header: &Value) {
        let id = header["id"].text();
        if self.run.transcript.session.id != id && self.run.has_items {
            self.finished.push(std::mem::take(&mut self.run));
        }
        let transcript = &mut self.run.transcript;
        if transcript.session.id.is_empty() {
            transcript.session.id = id;
            transcript.system(header["base_instructions"]["text"].str());
            transcript.system(header["instructions"].str());
            transcript.tools(&header["dynamic_tools"]);
            transcript.meta("agent", &"codex".into());
            transcript.meta("agent_version", &header["cli_version"]);
            transcript.meta("cwd", &header["cwd"]);
            transcript.meta("branch", &header["git"]["branch"]);
        }
    }

    pub fn record(self, sink: &mut Sink) -> bool {
        let runs = self.finished.into_iter().chain([self.run]);
        runs.fold(false, |any, run| run.record(sink) | any)
    }
}

impl Run {
    fn add(&mut self, kind: &str, payload: Value) {
        match (kind, payload["type"].str()) {
            ("event_msg", "user_message") => {
                self.has_user_events = true;
                let is_same = |last: &mut Entry| matches!(last, Entry::UserItem(text) if !is_context(text, false));
                self.entries.pop_if(is_same);
                self.entries.push(Entry::Prompt(payload["message"].text()));
            }
            ("event_msg", "thread_rolled_back") => {
                self.take_back(payload["num_turns"].as_u64().unwrap_or(1))
            }
            ("response_item", _) if payload["role"] == "user" => {
                let text = content_text(&payload["content"]);
                if !matches!(self.entries.last(), Some(Entry::Prompt(prompt)) if text.contains(prompt))
                {
                    self.entries.push(Entry::UserItem(text));
                }
            }
            ("response_item", item) => {
                self.has_items |= item.ends_with("_call");
                self.entries.push(Entry::Item(payload));
            }
            ("turn_context", _) => self.transcript.meta("model", &payload["model"]),
            ("compacted" | "inter_agent_communication", _) => {
                let text = content_text(payload.first_of(&["message", "content"]));
                self.entries.push(Entry::Note(text));
            }
            _ if is_among(BOOKKEEPING, kind) => {}
            _ => self.transcript.unknown(kind),
        }
    }

    fn take_back(&mut self, mut turns: u64) {
        while turns > 0
            && let Some(entry) = self.entries.pop()
        {
            let opens_turn = match entry {
                Entry::Prompt(_) => true,
                Entry::UserItem(text) => !self.has_user_events && !is_context(&text, false),
                _ => false,
            };
            turns -= u64::from(opens_turn);
            self.turns_taken_back += usize::from(opens_turn);
        }
    }

    fn record(mut self, sink: &mut Sink) -> bool {
        let transcript = &mut self.transcript;
        let mut entries = self.entries.into_iter().peekable();
        while let Some(entry) = entries.next() {
            let is_followed = matches!(entries.peek(), Some(Entry::UserItem(_)));
            match entry {
                Entry::UserItem(text) if self.has_user_events || is_context(&text, is_followed) => {
                    context(&text, transcript);
                }
                Entry::Prompt(text) | Entry::UserItem(text) => transcript.user(&text),
                Entry::Item(item) => chat::message(&item, transcript),
                Entry::Note(text) => transcript.note(&text),
            }
        }
        if self.turns_taken_back > 0 {
            let cause = format!(
                "turns left out, as the user took them back: {}",
                self.turns_taken_back
            );
            sink.report(Severity::Note, cause);
        }
        self.transcript.record(sink)
    }
}

/// Whether Codex wrote a message of the user's role. Before another such message, any tag shows that.
pub fn is_context(text: &str, is_followed: bool) -> bool {
    let text = text.trim();
    let tag = text
        .strip_prefix('<')
        .and_then(|rest| rest.split(['>', ' ']).next());
    let is_own = |tag: &str| is_followed || CONTEXT_TAGS.iter().any(|end| tag.ends_with(end));
    text.starts_with("# AGENTS.md instructions") || (text.ends_with('>') && tag.is_some_and(is_own))
}

/// Before the task, Codex's words are instructions.
pub fn context(text: &str, transcript: &mut Transcript) {
    match transcript.session.objective.is_empty() {
        true => transcript.developer(text),
        false => transcript.note(text),
    }
}
