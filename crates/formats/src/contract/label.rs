//! Human work: the adjudication file, and labels that were made elsewhere.

use super::{optional, required, session_id};
use crate::file::Sink;
use crate::json::{Json, brief};
use crate::table::{is_among, is_barred, may_say_no};
use crate::{Record, Severity, limits};
use groundsheet_labels::{Action, Event, FIRST_ROUND, KEEP_OUT, Label, means_keep_out};
use groundsheet_verifier::{GateSettings, clip};
use serde::Deserialize;
use serde_json::Value;

/// The `format` of an adjudication file.
pub const ADJUDICATION_FORMAT: &str = "groundsheet-adjudication";
/// The `version` that is written, and the latest that can be read.
pub const ADJUDICATION_VERSION: u32 = 1;

/// The most that a time loses when it is cut to six digits.
const ROUNDING_MS: u64 = 10_000_000;

/// Returns whether the object is an adjudication file.
pub fn read_adjudication(object: &Value, sink: &mut Sink) -> bool {
    if object["format"] != ADJUDICATION_FORMAT {
        return false;
    }
    let version = &object["version"];
    match (version.integer(), &object["events"]) {
        (Some(version), _) if version > ADJUDICATION_VERSION.into() => sink.error(format!(
            "this adjudication file is version {version}, and this groundsheet reads up to \
             version {ADJUDICATION_VERSION}; update groundsheet to open it"
        )),
        (Some(1..), Value::Array(events)) => {
            if let Some(gate) = object.get("gate") {
                let settings = GateSettings::deserialize(gate).map(Record::Settings);
                sink.record_or_error(
                    settings.map_err(|error| clip(&format!("gate is unreadable: {error}"), 200)),
                );
            }
            for (index, event) in events.iter().enumerate() {
                sink.place = Some(format!("event {}", index + 1));
                read_event(event, sink);
            }
        }
        (Some(1..), events) => sink.error(format!("events is {}, not a list", brief(events))),
        _ => sink.error(format!(
            "version is {}, not a number from 1",
            brief(version)
        )),
    }
    true
}

pub fn read_event(object: &Value, sink: &mut Sink) {
    let event = Event::deserialize(object).map(Record::Event);
    let describe = |error: serde_json::Error| clip(&format!("unreadable event: {error}"), 200);
    sink.record_or_error(event.map_err(describe));
}

/// Reads one row of labels: an event for its label, one for its note and one for each tag.
pub fn read_label(row: &Value, sink: &mut Sink) {
    let events = match events(row) {
        Ok(events) => events,
        Err(cause) => return sink.error(cause),
    };
    if !events.iter().any(Event::is_no)
        && let Some((key, cell)) = unread(row).find(|(key, cell)| may_say_no(key, &cell.text()))
    {
        let (key, cell) = (clip(key, 60), brief(cell));
        let cause = format!("{key} is {cell}, but only label and tags are read");
        sink.report(Severity::Doubt, cause);
    }
    for event in events {
        sink.record(Record::Event(event));
    }
}

/// The cells that are not ours, and are not what the harness recorded.
fn unread(row: &Value) -> impl Iterator<Item = (&String, &Value)> {
    const KNOWN: &str = "session_id id rater label blind round tags time content_hash outcome";
    let cells = row.as_object().into_iter().flatten();
    // Beside our own hash, a note was typed in the page, where the label has the last word.
    let is_own_note = |key: &str| key == "note" && !row["content_hash"].is_null();
    cells.filter(move |(key, _)| !is_among(KNOWN, key) && !is_own_note(key))
}

fn events(row: &Value) -> Result<Vec<Event>, String> {
    let actions = actions(row)?;
    // A sheet that is only partly filled in.
    if actions.is_empty() {
        return Ok(Vec::new());
    }
    let session_id = session_id(row)?;
    let rater = required(row, "rater", "a name", Json::id)?;
    // Another tool's `time` may be a date or a duration. Only ours comes with a hash.
    let time = match row.has("content_hash") {
        true => optional(row, "time", "milliseconds since 1970", whole)?,
        false => None,
    };
    // A spreadsheet rounds it to 1.8E+12, which must not put a fail before the pass that it corrects.
    let is_rounded = row["time"].str().contains('E');
    let is_fail = label(&row["label"]).is_some_and(Label::is_no);
    let time = time.map(|time: u64| {
        time + if is_rounded && is_fail {
            ROUNDING_MS
        } else {
            0
        }
    });
    let event = |action| Event {
        session_id: session_id.clone(),
        time: time.unwrap_or(0),
        rater: rater.clone(),
        content_hash: row["content_hash"].id(),
        action,
    };
    Ok(actions.into_iter().map(event).collect())
}

fn actions(row: &Value) -> Result<Vec<Action>, String> {
    let mut actions = Vec::new();
    let is_kept_out = label(&row["label"]).is_none() && means_keep_out(row["label"].str());
    if !is_kept_out && let Some(label) = optional(row, "label", "pass, fail or ambiguous", label)? {
        let round = |value: &Value| whole(value).filter(|round| *round >= FIRST_ROUND);
        actions.push(Action::Label {
            label,
            round: optional(row, "round", "a whole number from 1", round)?.unwrap_or(FIRST_ROUND),
            blind: optional(row, "blind", "true or false", Json::boolean)?.unwrap_or(false),
        });
    }
    actions.extend(
        row.first_of(&["note", "notes"])
            .id()
            .map(|text| Action::Note { text }),
    );
    let tags = row["tags"]
        .str()
        .split(';')
        .chain(row["tags"].list().iter().map(Json::str));
    let tags = tags.map(str::trim).filter(|tag| !tag.is_empty());
    let is_kept_out = is_kept_out || unread(row).any(|(key, cell)| is_barred(key, &cell.text()));
    let tags = tags.chain(is_kept_out.then_some(KEEP_OUT));
    actions.extend(tags.map(|tag| Action::Tag {
        tag: tag.to_owned(),
        on: true,
    }));
    if actions.len() > limits::PER_SESSION {
        return Err(limits::too_many("tags", limits::PER_SESSION));
    }
    Ok(actions)
}

pub fn label(value: &Value) -> Option<Label> {
    let word = value.str().trim().replace([' ', '-'], "_");
    match word.to_ascii_lowercase().as_str() {
        "passed" => Some(Label::Pass),
        "failed" | "failure" => Some(Label::Fail),
        word => Label::from_name(word),
    }
}

fn whole<T: TryFrom<i64>>(value: &Value) -> Option<T> {
    value.integer()?.try_into().ok()
}
