//! Inspect's evaluation logs. Each epoch of each sample is a session, and its scorers are judges.
//!
//! Most of a sample's bytes are events and attachments, so only the members in use are decoded.

mod attachments;
mod events;
mod quotes;
mod scores;
mod survey;

pub use survey::{Findings, Survey, has_numeric_score};

use super::common::{Output, Transcript, append, content_text};
use crate::file::Sink;
use crate::json::{Fault, Json, decode, scan};
use crate::{Record, Severity, limits};
use attachments::Attachments;
use events::Calls;
use serde_json::{Map, Value};

const DECODED_MEMBERS: [&str; 8] = [
    "id", "epoch", "input", "choices", "target", "messages", "output", "scores",
];

/// Reads a whole log that is in memory.
pub fn read_log(log: &[u8], sink: &mut Sink) -> Result<(), Fault> {
    let samples = || scan::elements(scan::member(log, "samples").unwrap_or_default());
    if samples().next().is_none() {
        report_no_samples(sink);
    }
    let survey = Survey::done(samples().collect());
    for (index, sample) in samples().enumerate() {
        sink.place = Some(format!("sample {}", index + 1));
        if let Err(fault) = read_sample(sample, Some(&survey), sink) {
            sink.error(fault.cause);
        }
    }
    Ok(())
}

pub fn report_no_samples(sink: &mut Sink) {
    sink.report(
        Severity::Warning,
        "this Inspect log has no samples".to_owned(),
    );
}

/// `survey` is `None` for a sample that has come away from its log.
pub fn read_sample(bytes: &[u8], survey: Option<&Survey>, sink: &mut Sink) -> Result<(), Fault> {
    let (sample, events) = decode_sample(bytes)?;
    if sample["scores"]
        .as_object()
        .is_some_and(|scores| scores.len() > limits::PER_SESSION)
    {
        return Err(Fault::new(limits::too_many("scores", limits::PER_SESSION)));
    }
    let mut transcript = Transcript::default();
    transcript.session.id = session_id(&sample["id"], &sample["epoch"]);
    transcript.session.expected =
        Some(content_text(&sample["target"])).filter(|key| !key.is_empty());
    task(&sample, &mut transcript);
    let mut calls = Calls::of(events);
    for item in sample["messages"].list() {
        message(item, &mut calls, &mut transcript);
    }
    transcript.submit(&submission(&sample).into());
    if let Some(mut session) = transcript.finish(sink) {
        let verdicts = scores::read(&sample["scores"], survey, &mut session, sink);
        sink.record(Record::Session(session, verdicts));
    }
    Ok(())
}

fn session_id(id: &Value, epoch: &Value) -> String {
    format!("{}/{}", id.text(), epoch.integer().unwrap_or(1))
}

/// The members in use, with their attachments in place, and the undecoded events.
fn decode_sample(bytes: &[u8]) -> Result<(Value, &[u8]), Fault> {
    let (mut sample, mut events, mut attachments) = (Map::new(), &[][..], &[][..]);
    let mut members = scan::members(bytes);
    for (key, raw) in members.by_ref() {
        match key {
            "events" => events = raw,
            "attachments" => attachments = raw,
            key if DECODED_MEMBERS.contains(&key) => {
                let value = decode(raw).map_err(|fault| fault.within(bytes, raw))?;
                sample.insert(key.to_owned(), value);
            }
            _ => {}
        }
    }
    if !members.reached_the_end() || !sample.contains_key("id") {
        decode::<Value>(bytes)?;
        return Err(Fault::new("not an Inspect sample: it has no id"));
    }
    let mut sample = Value::Object(sample);
    Attachments::new(attachments).resolve(&mut sample)?;
    Ok((sample, events))
}

fn task(sample: &Value, transcript: &mut Transcript) {
    let objective = &mut transcript.session.objective;
    append(objective, "", sample["input"].str());
    for message in sample["input"]
        .list()
        .iter()
        .filter(|message| message["role"] == "user")
    {
        append(objective, "\n\n", &content_text(&message["content"]));
    }
    for (letter, choice) in ('A'..='Z').zip(sample["choices"].list()) {
        append(objective, "\n", &format!("{letter}) {}", choice.text()));
    }
}

fn message(message: &Value, calls: &mut Calls, transcript: &mut Transcript) {
    let content = &message["content"];
    match message["role"].str() {
        "system" => transcript.system(&content_text(content)),
        "user" => {
            let text = content_text(content);
            let opens = transcript.session.steps.is_empty()
                && transcript.session.objective.contains(text.trim());
            match opens {
                true => transcript.user_in_objective(&text),
                false => transcript.user(&text),
            }
        }
        "assistant" => {
            transcript.begin_message(content);
            transcript.say(content.str());
            content
                .list()
                .iter()
                .for_each(|block| assistant_block(block, transcript));
            for call in message["tool_calls"].list() {
                transcript.call(&call["id"], call["function"].str(), &call["arguments"]);
            }
        }
        "tool" => {
            let id = &message["tool_call_id"];
            let output = Output {
                text: content_text(content),
                ..calls.take(id.str())
            };
            let error = message["error"]["message"]
                .as_str()
                .unwrap_or(message["tool_error"].str());
            transcript.result(id, output.with_remark(error));
        }
        other => transcript.unknown(other),
    }
}

fn assistant_block(block: &Value, transcript: &mut Transcript) {
    match block["type"].str() {
        "reasoning" if block["redacted"] == true => transcript.prose(block["summary"].str()),
        "reasoning" => transcript.prose(block["reasoning"].str()),
        // A tool that the model's provider ran.
        "tool_use" if block["tool_type"] != "web_search" => {
            transcript.call(&block["id"], block["name"].str(), &block["arguments"]);
            let output = Output::plain(block["result"].text()).with_remark(block["error"].str());
            transcript.result(&block["id"], output);
        }
        _ => transcript.say(block["text"].str()),
    }
}

/// The answer that a scorer graded. Some scorers keep it in lower case only.
fn submission(sample: &Value) -> String {
    let output = &sample["output"];
    let completion = output["completion"].id();
    let completion =
        completion.unwrap_or_else(|| content_text(&output["choices"][0]["message"]["content"]));
    let scores = sample["scores"]
        .as_object()
        .into_iter()
        .flat_map(Map::values);
    match scores.filter_map(|score| score["answer"].id()).next() {
        Some(answer) if !answer.eq_ignore_ascii_case(completion.trim()) => answer,
        _ => completion,
    }
}
