//! Builds a session from the events of a conversation, in their order.

use super::last_words;
use super::losses::Losses;
use super::pairing::Pairing;
use super::{Output, PARAGRAPH, append};
use crate::Record;
use crate::contract::{fact, shallow, tool_schemas};
use crate::file::Sink;
use crate::json::{Json, decode};
use groundsheet_verifier::{Call, Session, Step, ToolKind, Turn};
use serde_json::Value;
use std::mem::take;

/// Marks of a model's words in the result of a tool of any kind.
const MODEL_MARKS: [&str; 2] = ["<target_response>", "<task_type>local_agent</task_type>"];
/// A longer text is a task or a log, and of no use to filter or group by.
const LONGEST_FACT: usize = 200;

#[derive(Default)]
pub struct Transcript {
    pub session: Session,
    /// The harness is known to log every call, so a session with none has lost nothing.
    pub needs_no_calls: bool,
    pairing: Pairing,
    /// Whether the last turn is the agent's, and may still grow.
    is_speaking: bool,
    /// What the next step will hold as said before it.
    prose: String,
    user: String,
    /// The agent's last word, unless it went on working.
    answer: Option<String>,
    losses: Losses,
}

impl Transcript {
    /// Keeps one of the log's own facts, unless it is known already, not flat, or tells the outcome.
    pub fn meta(&mut self, key: &str, value: &Value) {
        if value.str().len() <= LONGEST_FACT
            && let Some((key, value)) = fact(key, value)
        {
            self.session.meta.entry(key).or_insert(value);
        }
    }

    /// Keeps each member of an object as a fact.
    pub fn facts(&mut self, object: &Value) {
        let members = object.as_object().into_iter().flatten();
        members.for_each(|(key, value)| self.meta(key, value));
    }

    /// Keeps the first list of tools on offer, in any API's spelling.
    pub fn tools(&mut self, tools: &Value) {
        if self.session.tools.is_empty() {
            self.session.tools = tool_schemas(tools);
        }
    }

    pub fn system(&mut self, text: &str) {
        self.instruct(text, |content| Turn::System { content });
    }

    pub fn developer(&mut self, text: &str) {
        self.instruct(text, |content| Turn::Developer { content });
    }

    fn instruct(&mut self, text: &str, turn: fn(String) -> Turn) {
        if !text.trim().is_empty() {
            append(self.session.system.get_or_insert_default(), PARAGRAPH, text);
            self.push(turn(text.to_owned()));
        }
    }

    /// The user's first words are the objective, unless the log states one of its own.
    pub fn user(&mut self, text: &str) {
        if self.session.objective.is_empty() {
            append(&mut self.session.objective, "", text);
        } else if text.trim() != self.session.objective.trim() {
            append(&mut self.user, PARAGRAPH, text);
        }
        self.user_in_objective(text);
    }

    /// A turn of the user's whose words the objective holds already.
    pub fn user_in_objective(&mut self, text: &str) {
        if !text.trim().is_empty() {
            self.push(Turn::User {
                content: text.to_owned(),
            });
        }
    }

    /// Words of neither the user nor the agent, such as a summary of a full context.
    pub fn note(&mut self, text: &str) {
        if !text.trim().is_empty() {
            append(&mut self.prose, PARAGRAPH, text.trim());
            self.push(Turn::Note {
                content: text.to_owned(),
            });
        }
    }

    /// The agent's thinking.
    pub fn prose(&mut self, text: &str) {
        if !text.trim().is_empty() {
            append(&mut self.prose, PARAGRAPH, text.trim());
            append(self.agent_turn(false).1, PARAGRAPH, text);
        }
    }

    /// What the agent says to the user.
    pub fn say(&mut self, text: &str) {
        if !text.trim().is_empty() {
            append(&mut self.prose, PARAGRAPH, text.trim());
            self.answer = Some(text.trim().to_owned());
            append(
                self.agent_turn(false).0.get_or_insert_default(),
                PARAGRAPH,
                text,
            );
        }
    }

    /// Starts a message of the agent's, which is a turn even if it stays empty. Without this, the
    /// agent's words and the calls that follow them make one turn.
    pub fn begin_message(&mut self, content: &Value) {
        // The Responses API has a message's reasoning in an item before it.
        self.is_speaking &= matches!(
            self.session.turns.last(),
            Some(Turn::Assistant { content: None, reasoning, .. }) if !reasoning.is_empty()
        );
        *self.agent_turn(false).0 = content.as_str().map(|_| String::new());
    }

    /// The content, reasoning and steps of the agent's turn. Words that follow a call start another.
    fn agent_turn(&mut self, to_call: bool) -> (&mut Option<String>, &mut String, &mut Vec<usize>) {
        let has_room = matches!(
            self.session.turns.last(),
            Some(Turn::Assistant { steps, .. }) if to_call || steps.is_empty()
        );
        if !(self.is_speaking && has_room) {
            self.push(Turn::Assistant {
                content: None,
                reasoning: String::new(),
                steps: Vec::new(),
            });
            self.is_speaking = true;
        }
        match self.session.turns.last_mut() {
            Some(Turn::Assistant {
                content,
                reasoning,
                steps,
            }) => (content, reasoning, steps),
            _ => unreachable!("the last turn is the agent's"),
        }
    }

    fn push(&mut self, turn: Turn) {
        self.is_speaking = false;
        self.session.turns.push(turn);
    }

    /// Sets the submission, if the log has one of its own.
    pub fn submit(&mut self, submission: &Value) {
        if !submission.str().trim().is_empty() {
            self.session.submission = Some(submission.text());
        }
    }

    /// `arguments` is an object, an object as JSON text, or free text.
    pub fn call(&mut self, id: &Value, tool: &str, arguments: &Value) {
        self.call_of_kind(id, tool, arguments, None);
    }

    /// For a log that says more about the tool than its name does.
    pub fn call_of_kind(
        &mut self,
        id: &Value,
        tool: &str,
        arguments: &Value,
        kind: Option<ToolKind>,
    ) {
        let text = Some(arguments.str()).filter(|text| text.trim_start().starts_with('{'));
        let decoded = text.and_then(|text| decode(text.as_bytes()).ok());
        let arguments = decoded.unwrap_or_else(|| arguments.clone());
        let answer = matches!(tool, "submit" | "finish")
            .then(|| arguments.first_of(&["answer", "message"]).id());
        let mut call = Call {
            id: id.id(),
            tool: tool.to_owned(),
            arguments,
            kind,
        };
        let command = call.command();
        call.arguments = shallow(call.arguments);
        let key = id.id().unwrap_or_else(|| key_of(tool));
        self.add_step(Some(key), command).call = Some(call);
        self.answer = answer.flatten();
    }

    /// A call whose command is already text.
    pub fn typed(&mut self, id: &Value, command: String) -> &mut Step {
        self.add_step(id.id(), command)
    }

    fn add_step(&mut self, key: Option<String>, command: String) -> &mut Step {
        let index = self.session.steps.len();
        self.agent_turn(true).2.push(index + 1);
        self.pairing.called(key, self.session.turns.len() - 1);
        self.answer = None;
        self.session.steps.push(Step {
            command,
            prose: take(&mut self.prose),
            user: take(&mut self.user),
            ..Step::default()
        });
        &mut self.session.steps[index]
    }

    /// The unanswered step that a result with this id belongs to: of the latest turn that has one,
    /// the earliest. With no id, the latest turn's calls are answered in order.
    pub fn awaited(&mut self, id: &Value) -> Option<usize> {
        self.pairing.step_for(id.id().as_deref())
    }

    /// As [`awaited`](Self::awaited), for a result that may name its `tool`. A call that was written
    /// as text has no id, even where its result has one.
    pub fn awaited_by(&mut self, id: &Value, tool: &str) -> Option<usize> {
        let has_id = id.id().is_some();
        if has_id && let Some(step) = self.awaited(id) {
            return Some(step);
        }
        let step = self.pairing.in_latest_turn(&key_of(tool));
        let step = step.or_else(|| self.pairing.step_for(None))?;
        let call = self.session.steps[step].call.as_ref();
        (!has_id || call.is_none_or(|call| call.id.is_none())).then_some(step)
    }

    /// How many calls of the latest turn are unanswered.
    pub fn calls_waiting(&self) -> usize {
        self.pairing.left
    }

    pub fn awaits(&mut self, id: &Value) -> bool {
        self.awaited(id).is_some()
    }

    pub fn result(&mut self, id: &Value, output: Output) {
        let step = self.awaited(id);
        self.result_of(step, output, None);
    }

    /// A result that was taken out of what the agent was `shown`, such as an envelope.
    pub fn result_shown(&mut self, id: &Value, output: Output, shown: &str) {
        let step = self.awaited(id);
        self.result_of(step, output, Some(shown));
    }

    /// Adds to what the latest call returned.
    pub fn more_output(&mut self, output: Output) {
        match self.session.steps.len().checked_sub(1) {
            Some(step) => self.fill(step, output, None),
            None => self.note(&output.text),
        }
    }

    /// Answers a step that was [`awaited`](Self::awaited).
    pub fn result_of(&mut self, step: Option<usize>, output: Output, shown: Option<&str>) {
        match step {
            Some(step) => self.fill(step, output, shown),
            None => {
                self.losses.stray_result();
                self.note(&output.text);
            }
        }
    }

    fn fill(&mut self, index: usize, output: Output, shown: Option<&str>) {
        let turn = self.pairing.answer(index, self.session.turns.len());
        if turn == self.session.turns.len() {
            self.push(Turn::Tool {
                step: index + 1,
                content: None,
            });
        }
        let step = &mut self.session.steps[index];
        step.exit_code = output.exit_code.or(step.exit_code);
        if let Some(call) = step.call.as_mut().filter(|_| output.by_model) {
            call.kind = Some(ToolKind::Model);
        }
        let by_model = output.by_model
            || step
                .call
                .as_ref()
                .is_some_and(|call| call.kind() == ToolKind::Model)
            || MODEL_MARKS.iter().any(|mark| output.text.contains(mark));
        let shown = shown.unwrap_or(&output.text);
        if let Turn::Tool { content, .. } = &mut self.session.turns[turn]
            && (by_model || content.is_some() || shown != output.text)
        {
            append(
                content.get_or_insert_with(|| step.full_output.clone()),
                "\n",
                shown,
            );
        }
        if by_model {
            append(&mut step.after, PARAGRAPH, &output.text);
        } else if step.full_output.is_empty() {
            step.full_output = output.text;
        } else {
            append(&mut step.full_output, "\n", &output.text);
        }
    }

    /// Counts an event that the reader does not know what to do with.
    pub fn unknown(&mut self, kind: &str) {
        self.losses.unknown(kind);
    }

    /// Notes that the user's next words stand where a result was due.
    pub fn words_in_place_of_a_result(&mut self) {
        self.losses.has_words_for_a_result = true;
    }

    /// Counts the text in a part of the log from which the reader took none.
    pub fn unread(&mut self, part: &Value) {
        self.losses.unread(part);
    }

    /// Records the session. Returns false if there was nothing in it.
    pub fn record(self, sink: &mut Sink) -> bool {
        let session = self.finish(sink);
        session
            .map(|session| sink.record(Record::Session(session, Vec::new())))
            .is_some()
    }

    pub fn finish(mut self, sink: &mut Sink) -> Option<Session> {
        super::relayed::mark(&mut self.session.steps);
        self.add_stated_task();
        last_words::place(&mut self.session, self.prose, &self.user, self.answer);
        let Session {
            id,
            objective,
            outcome,
            system,
            submission,
            expected,
            steps,
            ..
        } = &self.session;
        let has_nothing = id.is_empty() && objective.is_empty() && steps.is_empty();
        if has_nothing
            && [outcome, system, submission, expected]
                .iter()
                .all(|it| it.is_none())
        {
            return None;
        }
        self.losses
            .report(&self.session, &self.pairing, self.needs_no_calls, sink);
        if self.session.id.is_empty() {
            self.session.id = sink.default_id();
        }
        Some(self.session)
    }

    /// A log may state its task beside the conversation, and have no turn that sets it.
    fn add_stated_task(&mut self) {
        let Session {
            objective, turns, ..
        } = &mut self.session;
        if !objective.is_empty() && !turns.iter().any(|turn| matches!(turn, Turn::User { .. })) {
            let is_prompt =
                |turn: &&Turn| matches!(turn, Turn::System { .. } | Turn::Developer { .. });
            let place = turns.iter().take_while(is_prompt).count();
            turns.insert(
                place,
                Turn::User {
                    content: objective.clone(),
                },
            );
        }
    }
}

/// What stands for the id of a call that has none. No id holds a line break.
fn key_of(tool: &str) -> String {
    format!("\n{tool}")
}
