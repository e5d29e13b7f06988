//! Builds a session from the events of a conversation, in their order.

use super::{Output, append};
use crate::file::Sink;
use crate::json::{Json, decode};
use crate::{Record, Severity};
use groundsheet_verifier::{Session, Step, ToolKind, clip};
use serde_json::Value;
use std::collections::HashMap;
use std::mem::take;

/// Marks of a model's words in the result of a tool of any kind.
const MODEL_MARKS: [&str; 2] = ["<target_response>", "<task_type>local_agent</task_type>"];
const KINDS_NAMED: usize = 10;
const OTHER_KINDS: &str = "others";
const PARAGRAPH: &str = "\n\n";

#[derive(Default)]
pub struct Transcript {
    pub session: Session,
    /// One for each step.
    calls: Vec<Call>,
    /// The steps that wait for a result, by the id of their call, which may repeat.
    unanswered: HashMap<String, Vec<usize>>,
    /// The first step that a result with no id could answer.
    next_in_order: usize,
    /// Calls were made, and nothing else has happened since.
    calling: bool,
    prose: String,
    user: String,
    /// The agent's last word, unless it went on working.
    answer: Option<String>,
    /// The first few unknown kinds of event, and how often each came.
    unknown: Vec<(String, usize)>,
}

struct Call {
    by_model: bool,
    answered: bool,
}

impl Transcript {
    pub fn system(&mut self, text: &str) {
        if !text.trim().is_empty() {
            append(self.session.system.get_or_insert_default(), PARAGRAPH, text);
        }
    }

    /// The user's first words are the objective, unless the log states one of its own.
    pub fn user(&mut self, text: &str) {
        if self.session.objective.is_empty() {
            append(&mut self.session.objective, "", text);
        } else if text.trim() != self.session.objective.trim() {
            append(&mut self.user, PARAGRAPH, text);
        }
    }

    /// Thinking, and any other text that is neither typed, returned nor an answer.
    pub fn prose(&mut self, text: &str) {
        append(&mut self.prose, PARAGRAPH, text.trim());
    }

    /// What the agent says to the user.
    pub fn say(&mut self, text: &str) {
        self.prose(text);
        if !text.trim().is_empty() {
            self.answer = Some(text.trim().to_owned());
        }
    }

    /// Sets the submission, if the log has one of its own.
    pub fn submit(&mut self, submission: &Value) {
        if !submission.str().trim().is_empty() {
            self.session.submission = Some(submission.text());
        }
    }

    /// `arguments` is an object, an object as JSON text, or free text.
    pub fn call(&mut self, id: &Value, tool: &str, arguments: &Value) {
        let decoded = decode(arguments.str().as_bytes())
            .ok()
            .filter(Value::is_object);
        let arguments = decoded.as_ref().unwrap_or(arguments);
        let call = groundsheet_verifier::Call {
            id: id.id(),
            tool: tool.to_owned(),
            arguments: arguments.clone(),
            kind: None,
        };
        self.typed(id, call.command());
        if let Some(own) = self.calls.last_mut() {
            own.by_model = call.kind() == ToolKind::Model;
        }
        if let Some(step) = self.session.steps.last_mut() {
            step.call = Some(call);
        }
        if matches!(tool, "submit" | "finish") {
            self.answer = arguments.first_of(&["answer", "message"]).id();
        }
    }

    /// A call whose command is already text.
    pub fn typed(&mut self, id: &Value, command: String) {
        let step = self.calls.len();
        if !self.calling || !self.prose.is_empty() {
            self.next_in_order = step;
        }
        self.calling = true;
        self.answer = None;
        self.unanswered.entry(id.text()).or_default().push(step);
        self.calls.push(Call {
            by_model: false,
            answered: false,
        });
        self.session.steps.push(Step {
            command,
            prose: take(&mut self.prose),
            user: take(&mut self.user),
            ..Step::default()
        });
    }

    /// Whether a result with this id has a call to answer.
    pub fn awaits(&mut self, id: &Value) -> bool {
        self.step_for(id).is_some()
    }

    /// Answers the latest unanswered call with this id. With no id, calls are answered in order.
    pub fn result(&mut self, id: &Value, output: Output) {
        self.calling = false;
        match self.step_for(id) {
            Some(step) => self.fill(step, output),
            None => {
                self.unknown("result with no call");
                self.prose(&output.text);
            }
        }
    }

    /// Adds to what the latest call returned.
    pub fn more_output(&mut self, output: Output) {
        match self.calls.len().checked_sub(1) {
            Some(step) => self.fill(step, output),
            None => self.prose(&output.text),
        }
    }

    fn step_for(&mut self, id: &Value) -> Option<usize> {
        let Some(id) = id.id() else {
            while self.calls.get(self.next_in_order)?.answered {
                self.next_in_order += 1;
            }
            return Some(self.next_in_order);
        };
        let steps = self.unanswered.get_mut(&id)?;
        while steps.pop_if(|step| self.calls[*step].answered).is_some() {}
        steps.last().copied()
    }

    fn fill(&mut self, index: usize, output: Output) {
        let (step, call) = (&mut self.session.steps[index], &mut self.calls[index]);
        call.answered = true;
        step.exit_code = output.exit_code.or(step.exit_code);
        let is_marked = MODEL_MARKS.iter().any(|mark| output.text.contains(mark));
        if call.by_model || output.by_model || is_marked {
            append(&mut step.prose, PARAGRAPH, &output.text);
        } else if step.full_output.is_empty() {
            step.full_output = output.text;
        } else {
            append(&mut step.full_output, "\n", &output.text);
        }
    }

    /// Counts an event that the reader does not know what to do with.
    pub fn unknown(&mut self, kind: &str) {
        let kind = if kind.is_empty() { "untyped" } else { kind };
        let kind = clip(kind, 40);
        let is_full = self.unknown.len() >= KINDS_NAMED;
        match self
            .unknown
            .iter_mut()
            .find(|own| own.0 == kind || own.0 == OTHER_KINDS)
        {
            Some((_, count)) => *count += 1,
            None => self.unknown.push((
                if is_full {
                    OTHER_KINDS.to_owned()
                } else {
                    kind
                },
                1,
            )),
        }
    }

    /// Records the session. Returns false if there was nothing in it.
    pub fn record(self, sink: &mut Sink) -> bool {
        let session = self.finish(sink);
        session
            .map(|session| sink.record(Record::Session(session, Vec::new())))
            .is_some()
    }

    pub fn finish(mut self, sink: &mut Sink) -> Option<Session> {
        self.place_last_words();
        if self.session == Session::default() {
            return None;
        }
        if !self.unknown.is_empty() {
            let kinds = self
                .unknown
                .iter()
                .map(|(kind, count)| format!("{kind} ({count})"));
            let kinds = kinds.collect::<Vec<_>>().join(", ");
            sink.report(
                Severity::Warning,
                format!("events that are no part of any step: {kinds}"),
            );
        }
        if self.session.id.is_empty() {
            self.session.id = sink.default_id();
        }
        Some(self.session)
    }

    /// What was said after the last call joins it. With no calls, only the task and answer remain.
    fn place_last_words(&mut self) {
        let mut answer = self.answer.take();
        match self.session.steps.last_mut() {
            Some(step) => {
                append(&mut step.prose, PARAGRAPH, &self.prose);
                if !self.user.is_empty() {
                    append(
                        &mut step.user,
                        PARAGRAPH,
                        &format!("(Afterwards) {}", self.user),
                    );
                }
            }
            None if !self.user.is_empty() => {
                append(&mut self.session.objective, PARAGRAPH, &self.user);
                answer = answer.map(|_| take(&mut self.prose));
            }
            None => {}
        }
        self.session.submission = self.session.submission.take().or(answer);
    }
}
