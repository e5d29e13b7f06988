//! Claude Code: its session files, and its `--output-format stream-json`.

mod branches;
mod line;
pub mod saved_output;

use super::anthropic;
use super::common::{Transcript, content_text, is_among};
use crate::file::Sink;
use crate::json::Json;
use crate::{Record, Severity};
use line::{Kind, Line};
use serde_json::Value;
use std::collections::{HashSet, VecDeque};

/// Lines that keep the program's own books, or repeat what other lines say.
const BOOKKEEPING: &str = "system summary result progress stream_event attachment queue-operation \
    file-history-snapshot ai-title custom-title last-prompt tag agent-name agent-color \
    agent-setting mode permission-mode pr-link worktree-state content-replacement \
    attribution-snapshot rate_limit_event tool_progress tool_use_summary auth_status \
    control_request control_response";
/// How the user's lines start that hold no request: what a command of the user's printed, or the
/// report of a task in the background.
const RELAYED: [&str; 4] = [
    "<local-command-",
    "<bash-stdout>",
    "<task-notification>",
    "<teammate-message",
];

/// Collects the lines of a file, which may hold several runs end to end. Only a run's last line tells
/// which of its branches stands.
#[derive(Default)]
pub struct Log {
    finished: Vec<Run>,
    run: Run,
    seen: HashSet<String>,
}

#[derive(Default)]
struct Run {
    transcript: Transcript,
    lines: Vec<Line>,
    /// The lines of the prompts that still wait their turn.
    queue: VecDeque<usize>,
    /// A sub-agent may have a file of its own, under its parent's session id.
    agent_id: Option<String>,
}

impl Log {
    pub fn follow(&mut self, event: Value) {
        let kind = line::type_of(&event);
        if event["uuid"]
            .id()
            .is_some_and(|uuid| !self.seen.insert(uuid))
        {
            return;
        }
        if matches!(kind, "user" | "assistant") || event["subtype"] == "init" {
            self.enter(&event);
        } else if !is_among(BOOKKEEPING, kind) {
            self.run.transcript.unknown(kind);
        }
        self.run.add(event);
    }

    /// A resumed session takes a new id, but its first line has a parent under the old one.
    fn enter(&mut self, event: &Value) {
        let Some(id) = event.first_of(&["sessionId", "session_id"]).id() else {
            return;
        };
        let current = &self.run.transcript.session.id;
        let is_another = !current.is_empty() && *current != id;
        if is_another && line::is_sub_agent(event) {
            return;
        }
        if is_another && event["parentUuid"].is_null() {
            self.finished.push(std::mem::take(&mut self.run));
        }
        self.run.transcript.session.id = id;
    }

    pub fn record(self, sink: &mut Sink) -> bool {
        let runs = self.finished.into_iter().chain([self.run]);
        runs.filter_map(|run| run.record(sink)).count() > 0
    }
}

impl Run {
    fn add(&mut self, event: Value) {
        self.agent_id = self.agent_id.take().or_else(|| event["agentId"].id());
        let transcript = &mut self.transcript;
        transcript.meta(
            "agent_version",
            event.first_of(&["version", "claude_code_version"]),
        );
        transcript.meta("cwd", &event["cwd"]);
        transcript.meta("branch", &event["gitBranch"]);
        if !line::is_sub_agent(&event) && event["message"]["model"] != line::NO_MODEL {
            transcript.meta("model", &event["message"]["model"]);
        }
        // A prompt that is taken from the queue gets a line of its own, or goes back to the editor.
        let taken = match event["operation"].str() {
            "enqueue" => {
                self.queue.push_back(self.lines.len());
                0
            }
            "remove" => {
                self.queue.pop_front();
                0
            }
            "dequeue" => self.queue.len().min(1),
            "popAll" => self.queue.len(),
            _ => 0,
        };
        for index in self.queue.drain(..taken) {
            self.lines[index].kind = Kind::Other;
        }
        self.lines.push(Line::of(event));
    }

    fn record(mut self, sink: &mut Sink) -> Option<()> {
        let speaks = |line: &&Line| matches!(line.kind, Kind::User | Kind::Agent | Kind::Injected);
        self.lines.iter().find(speaks)?;
        let has_main_thread = self
            .lines
            .iter()
            .filter(speaks)
            .any(|line| !line.is_sub_agent);
        let delivered = self
            .lines
            .iter()
            .filter(|line| line.kind != Kind::Enqueued && line.is_prompt());
        let delivered: HashSet<String> = delivered.map(Line::text).collect();
        let abandoned = branches::abandoned(&self.lines);
        let (transcript, mut calls_left_out) = (&mut self.transcript, 0);
        let mut message_id = &None;
        for (index, line) in self.lines.iter().enumerate() {
            match line.kind {
                _ if abandoned[index] => calls_left_out += leave_out(line, transcript),
                Kind::Other => {}
                Kind::Agent => {
                    if std::mem::replace(&mut message_id, &line.message_id) != &line.message_id {
                        transcript.begin_message(&Value::Null);
                    }
                    anthropic::assistant(&line.content, transcript);
                }
                Kind::Harness => transcript.note(&line.text()),
                Kind::Enqueued if delivered.contains(&line.text()) => {}
                _ => {
                    let text = results(line, transcript);
                    // The parent's call already holds what it told its sub-agent.
                    if !(line.is_sub_agent && has_main_thread) {
                        user(&text, line, self.lines.get(index + 1), transcript);
                    }
                }
            }
        }
        if calls_left_out > 0 {
            let cause = format!(
                "calls left out, as the user rewound the conversation to before them: {calls_left_out}"
            );
            sink.report(Severity::Note, cause);
        }
        self.transcript.meta("agent", &"claude-code".into());
        let mut session = self.transcript.finish(sink)?;
        sink.record(match self.agent_id.filter(|_| !has_main_thread) {
            Some(agent_id) => {
                session.submission = None;
                Record::Continuation(session, part_number(&agent_id))
            }
            None => Record::Session(session, Vec::new()),
        });
        Some(())
    }
}

/// A rewind does not undo what a command did, so a reader is told that it ran. Gives the number of calls.
fn leave_out(line: &Line, transcript: &mut Transcript) -> usize {
    let calls = line
        .content
        .list()
        .iter()
        .filter(|block| block["type"] == "tool_use");
    let tell = |call: &&Value| {
        transcript.note(&format!(
            "Rewound: {} {}",
            call["name"].str(),
            call["input"]
        ))
    };
    calls.inspect(tell).count()
}

/// Follows the results in a user's line, and returns the rest of its text.
fn results(line: &Line, transcript: &mut Transcript) -> String {
    if let ([block], Some(recorded)) = (line.content.list(), &line.long_output) {
        let preview = content_text(&block["content"]);
        if let Some(output) = saved_output::whole(&preview, recorded) {
            transcript.result_shown(&block["tool_use_id"], output, &preview);
            return String::new();
        }
    }
    anthropic::user(&line.content, transcript)
}

fn user(text: &str, line: &Line, next: Option<&Line>, transcript: &mut Transcript) {
    let is_relayed = |text: &str| RELAYED.iter().any(|tag| text.trim_start().starts_with(tag));
    // Such as `/model`, which the program answers itself.
    let is_local = (text.starts_with("<command-")
        && next.is_some_and(|next| next.text().starts_with(RELAYED[0])))
        || text.starts_with("<bash-input>");
    match line.kind {
        Kind::Injected if transcript.session.objective.is_empty() => transcript.system(text),
        _ if is_local || is_relayed(text) => transcript.note(text),
        _ => transcript.user(text),
    }
}

/// The files that add to a session have no order, but each needs a number of its own that never changes.
fn part_number(name: &str) -> u32 {
    let mut crc = flate2::Crc::new();
    crc.update(name.as_bytes());
    crc.sum()
}
