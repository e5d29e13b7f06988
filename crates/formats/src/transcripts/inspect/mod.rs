//! Inspect's evaluation logs. Each epoch of each sample is a session, and its scorers are judges.
//!
//! Most of a sample's bytes are events and attachments, so only the members in use are decoded.

mod attachments;
mod conversation;
mod edits;
mod events;
mod quotes;
mod scores;
mod survey;

pub use survey::{Findings, Survey, has_numeric_score};

use super::common::{Transcript, append, content_text};
use crate::file::Sink;
use crate::json::{Fault, Json, decode, scan};
use crate::{Record, Severity, limits};
use attachments::Attachments;
use serde_json::{Map, Value};

const DECODED_MEMBERS: [&str; 12] = [
    "id",
    "epoch",
    "input",
    "choices",
    "target",
    "messages",
    "output",
    "scores",
    "metadata",
    "invalidation",
    "error",
    "limit",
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
    let (mut sample, events, mut attachments) = decode_sample(bytes)?;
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
    transcript.needs_no_calls = !events.is_empty();
    transcript.meta("task", &sample["id"]);
    transcript.meta("model", &sample["output"]["model"]);
    transcript.facts(&sample["metadata"]);
    conversation::follow(
        sample["messages"].list(),
        events,
        &mut attachments,
        &mut transcript,
    )?;
    let edits = edits::undo(&mut sample["scores"]);
    transcript.submit(&submission(&sample).into());
    if let Some(mut session) = transcript.finish(sink) {
        let verdicts = scores::read(&sample["scores"], survey, &mut session, sink);
        if session.outcome.as_deref() != Some("failure") {
            session.outcome = why_stopped(&sample).or(session.outcome);
        }
        let labels = edits::labels(
            edits,
            &session,
            !sample["invalidation"].is_null(),
            survey,
            sink,
        );
        sink.record(Record::Session(session, verdicts));
        labels
            .into_iter()
            .for_each(|label| sink.record(Record::Event(label)));
    }
    Ok(())
}

/// No score makes a success of a sample that a person invalidated, or that was cut short.
fn why_stopped(sample: &Value) -> Option<String> {
    let cause = match ["invalidation", "error", "limit"]
        .into_iter()
        .find(|key| !sample[key].is_null())?
    {
        "invalidation" => "invalidated".to_owned(),
        "limit" => format!("{} limit", sample["limit"]["type"].str()),
        other => other.to_owned(),
    };
    Some(format!("failure: {cause}"))
}

fn session_id(id: &Value, epoch: &Value) -> String {
    format!("{}/{}", id.text(), epoch.integer().unwrap_or(1))
}

/// The members in use, with their attachments in place; the undecoded events; the attachments.
fn decode_sample(bytes: &[u8]) -> Result<(Value, &[u8], Attachments<'_>), Fault> {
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
    let mut attachments = Attachments::new(attachments);
    attachments.resolve(&mut sample)?;
    Ok((sample, events, attachments))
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
