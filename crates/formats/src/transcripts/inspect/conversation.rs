//! A sample's messages, with the calls that only its events hold put back in their place.

use super::attachments::Attachments;
use super::events::{Events, ToolEvent, text};
use crate::json::{Fault, Json, decode, scan};
use crate::transcripts::common::{Output, Transcript, content_text};
use serde_json::Value;
use std::collections::{HashMap, HashSet, VecDeque};

struct Reader<'a, 'b> {
    transcript: &'b mut Transcript,
    attachments: &'b mut Attachments<'a>,
    calls: &'b [ToolEvent<'a>],
    /// The events that no message has, in order.
    missing: VecDeque<usize>,
    /// The event of each step.
    event_of_step: HashMap<usize, usize>,
    /// The tools and results of the calls that were put back. A handoff repeats them as plain text.
    repeated: HashSet<String>,
}

pub fn follow<'a>(
    messages: &[Value],
    events: &'a [u8],
    attachments: &mut Attachments<'a>,
    transcript: &mut Transcript,
) -> Result<(), Fault> {
    let events = Events::of(events);
    let (matched, missing) = align(messages, &events.calls);
    let mut reader = Reader {
        transcript,
        attachments,
        calls: &events.calls,
        missing,
        event_of_step: HashMap::new(),
        repeated: HashSet::new(),
    };
    if let Some(event) = events.first_model {
        let tools = reader.member(event, "tools")?;
        reader.transcript.tools(&tools);
    }
    let mut upcoming = matched.iter().flatten().flatten().peekable();
    let mut has_begun = false;
    for (message, own) in messages.iter().zip(&matched) {
        has_begun |= message["role"] == "assistant" || is_summary(message);
        if has_begun && message["role"] != "tool" {
            reader.put_back_before(upcoming.peek().map_or(usize::MAX, |event| **event))?;
        }
        reader.message(message, own);
        own.iter().flatten().for_each(|_| _ = upcoming.next());
    }
    reader.put_back_before(usize::MAX)
}

/// For each message, the event of each of its calls; and the events that are left over.
fn align(messages: &[Value], calls: &[ToolEvent]) -> (Vec<Vec<Option<usize>>>, VecDeque<usize>) {
    let results: HashSet<&str> = messages.iter().map(|message| message["id"].str()).collect();
    let is_listed = |call: &ToolEvent| {
        let id = text(call.raw, "message_id");
        !id.is_empty() && results.contains(id)
    };
    let mut by_id = HashMap::<&str, Vec<usize>>::new();
    for (event, call) in calls.iter().enumerate() {
        by_id.entry(text(call.raw, "id")).or_default().push(event);
    }
    let mut wanted = HashMap::<&str, usize>::new();
    for call in messages
        .iter()
        .flat_map(|message| message["tool_calls"].list())
    {
        *wanted.entry(call["id"].str()).or_default() += 1;
    }
    // Where an id repeats, the messages hold the results that they name, or else the latest.
    let mut missing = Vec::new();
    for (id, events) in &mut by_id {
        let extra = events
            .len()
            .saturating_sub(wanted.get(id).copied().unwrap_or(0));
        if extra > 0 {
            events.sort_by_cached_key(|&event| (is_listed(&calls[event]), event));
            missing.extend(events.drain(..extra));
        }
        events.sort_by(|one, other| other.cmp(one));
    }
    missing.sort();
    let mut event_of = |call: &Value| by_id.get_mut(call["id"].str())?.pop();
    let matched = messages.iter().map(|message| {
        message["tool_calls"]
            .list()
            .iter()
            .map(&mut event_of)
            .collect()
    });
    (matched.collect(), missing.into())
}

fn is_summary(message: &Value) -> bool {
    message["metadata"]["summary"] == true
}

impl Reader<'_, '_> {
    fn member(&mut self, event: &[u8], key: &str) -> Result<Value, Fault> {
        let mut value = scan::member(event, key)
            .map(decode)
            .transpose()?
            .unwrap_or_default();
        self.attachments.resolve(&mut value)?;
        Ok(value)
    }

    fn put_back_before(&mut self, end: usize) -> Result<(), Fault> {
        while let Some(&event) = self.missing.front().filter(|&&event| event < end) {
            self.missing.pop_front();
            self.put_back(event)?;
        }
        Ok(())
    }

    fn put_back(&mut self, event: usize) -> Result<(), Fault> {
        let ToolEvent { raw, asked_by, .. } = self.calls[event];
        let (tool, id) = (text(raw, "function"), text(raw, "id").into());
        let (arguments, result) = (self.member(raw, "arguments")?, self.member(raw, "result")?);
        // An agent's submit, under any name, is turned into its last message.
        if tool == "submit" || result.is_string() && arguments["answer"] == result {
            return Ok(());
        }
        let output = asked_by
            .map(|model| self.member(model, "output"))
            .transpose()?;
        let content = &output.unwrap_or_default()["choices"][0]["message"]["content"];
        self.transcript.begin_message(content);
        say(content, self.transcript);
        self.call(&id, tool, &arguments, Some(event));
        let (result, error) = (content_text(&result), self.member(raw, "error")?);
        self.repeated.extend([format!("{tool}("), result.clone()]);
        if text(raw, "pending") != "true" {
            self.result(&id, result, error["message"].str());
        }
        Ok(())
    }

    fn message(&mut self, message: &Value, events: &[Option<usize>]) {
        let content = &message["content"];
        match message["role"].str() {
            "system" => self.transcript.system(&content_text(content)),
            "user" => self.user(&content_text(content), is_summary(message)),
            "assistant" if events.is_empty() && self.repeats_a_call(content) => {}
            "assistant" => {
                self.transcript.begin_message(content);
                say(content, self.transcript);
                for (call, &event) in message["tool_calls"].list().iter().zip(events) {
                    self.call(
                        &call["id"],
                        call["function"].str(),
                        &call["arguments"],
                        event,
                    );
                }
            }
            "tool" => {
                let error = message["error"]["message"].as_str();
                let error = error.unwrap_or(message["tool_error"].str());
                self.result(&message["tool_call_id"], content_text(content), error);
            }
            other => self.transcript.unknown(other),
        }
    }

    fn repeats_a_call(&self, content: &Value) -> bool {
        let last = content
            .list()
            .last()
            .map_or("", |block| block["text"].str());
        let name = last
            .split_inclusive('(')
            .next()
            .filter(|name| name.ends_with('('));
        name.is_some_and(|name| self.repeated.contains(name))
    }

    fn user(&mut self, text: &str, is_summary: bool) {
        let session = &self.transcript.session;
        match () {
            () if is_summary => self.transcript.note(text),
            () if self.repeated.contains(text) => {}
            () if session.steps.is_empty() && session.objective.contains(text.trim()) => {
                self.transcript.user_in_objective(text);
            }
            () => self.transcript.user(text),
        }
    }

    fn call(&mut self, id: &Value, tool: &str, arguments: &Value, event: Option<usize>) {
        let step = self.transcript.session.steps.len();
        self.event_of_step.extend(event.map(|event| (step, event)));
        self.transcript.call(id, tool, arguments);
    }

    fn result(&mut self, id: &Value, text: String, error: &str) {
        let step = self.transcript.awaited(id);
        let event = step.and_then(|step| self.event_of_step.get(&step));
        let event = event.map(|&event| &self.calls[event]);
        // The model is shown an error in place of the result.
        let shown = Some(error).filter(|error| !error.is_empty() && text.is_empty());
        let output = Output {
            text,
            exit_code: event.and_then(|event| event.exit_code),
            by_model: event.is_some_and(ToolEvent::by_model),
        };
        self.transcript
            .result_of(step, output.with_remark(error), shown);
    }
}

fn say(content: &Value, transcript: &mut Transcript) {
    transcript.say(content.str());
    for block in content.list() {
        match block["type"].str() {
            "reasoning" if block["redacted"] == true => transcript.prose(block["summary"].str()),
            "reasoning" => transcript.prose(block["reasoning"].str()),
            // A tool that the model's provider ran.
            "tool_use" if block["tool_type"] != "web_search" => {
                transcript.call(&block["id"], block["name"].str(), &block["arguments"]);
                let output = Output::plain(block["result"].text());
                transcript.result(&block["id"], output.with_remark(block["error"].str()));
            }
            _ => transcript.say(block["text"].str()),
        }
    }
}
