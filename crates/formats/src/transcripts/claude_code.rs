//! Claude Code: its session files, and its `--output-format stream-json`.

use super::anthropic;
use super::common::{Transcript, is_among};
use crate::Record;
use crate::file::Sink;
use crate::json::Json;
use serde_json::Value;
use std::collections::HashSet;

/// Lines that keep the program's own books, or repeat what other lines say.
const BOOKKEEPING: &str = "system summary result progress stream_event attachment queue-operation \
    file-history-snapshot ai-title custom-title last-prompt tag agent-name agent-color \
    agent-setting mode permission-mode pr-link worktree-state content-replacement \
    attribution-snapshot rate_limit_event tool_progress tool_use_summary auth_status \
    control_request control_response";

/// Follows the lines of a file, which may hold several runs end to end.
#[derive(Default)]
pub struct Log {
    finished: Vec<Run>,
    run: Run,
    seen: HashSet<String>,
}

#[derive(Default)]
struct Run {
    transcript: Transcript,
    has_main_thread: bool,
    /// A sub-agent may have a file of its own, under its parent's session id.
    agent_id: Option<String>,
}

impl Log {
    pub fn follow(&mut self, line: &Value) {
        let kind = line["type"]
            .as_str()
            .unwrap_or(line["message"]["role"].str());
        if !matches!(kind, "user" | "assistant") {
            if !is_among(BOOKKEEPING, kind) {
                self.run.transcript.unknown(kind);
            }
            return;
        }
        if line["uuid"]
            .id()
            .is_some_and(|uuid| !self.seen.insert(uuid))
        {
            return;
        }
        if let Some(id) = line.first_of(&["sessionId", "session_id"]).id() {
            self.enter(id, line);
        }
        self.run.follow(kind, line);
    }

    /// A resumed session takes a new id, but its first line has a parent under the old one.
    fn enter(&mut self, id: String, line: &Value) {
        let current = &self.run.transcript.session.id;
        let is_another = !current.is_empty() && *current != id;
        if is_another && is_sub_agent(line) {
            return;
        }
        if is_another && line["parentUuid"].is_null() {
            self.finished.push(std::mem::take(&mut self.run));
        }
        self.run.transcript.session.id = id;
    }

    pub fn record(self, sink: &mut Sink) -> bool {
        let runs = self.finished.into_iter().chain([self.run]);
        runs.filter_map(|run| run.record(sink)).count() > 0
    }
}

fn is_sub_agent(line: &Value) -> bool {
    line["isSidechain"] == true || line["parent_tool_use_id"].is_string()
}

impl Run {
    fn follow(&mut self, kind: &str, line: &Value) {
        let (content, transcript) = (&line["message"]["content"], &mut self.transcript);
        self.has_main_thread |= !is_sub_agent(line);
        self.agent_id = self.agent_id.take().or_else(|| line["agentId"].id());
        if kind == "assistant" {
            return anthropic::assistant(content, transcript);
        }
        let text = anthropic::user(content, transcript);
        let is_injected = line["isMeta"] == true || line["isSynthetic"] == true;
        match text {
            // The parent's call already holds what it told its sub-agent.
            _ if is_sub_agent(line) && self.has_main_thread => {}
            text if line["isCompactSummary"] == true => transcript.prose(&text),
            text if is_injected && transcript.session.objective.is_empty() => {
                transcript.system(&text)
            }
            text => transcript.user(&text),
        }
    }

    fn record(self, sink: &mut Sink) -> Option<()> {
        let mut session = self.transcript.finish(sink)?;
        sink.record(match self.agent_id.filter(|_| !self.has_main_thread) {
            Some(agent_id) => {
                session.submission = None;
                Record::Continuation(session, part_number(&agent_id))
            }
            None => Record::Session(session, Vec::new()),
        });
        Some(())
    }
}

/// Sub-agents' files have no order, but each needs a number of its own that never changes.
fn part_number(agent_id: &str) -> u32 {
    let mut crc = flate2::Crc::new();
    crc.update(agent_id.as_bytes());
    crc.sum()
}
