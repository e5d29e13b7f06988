//! Human work: the adjudication file, and labels that were made elsewhere.

use super::{optional, required, session_id};
use crate::file::Sink;
use crate::json::{Json, brief};
use crate::{Record, limits};
use groundsheet_labels::{Action, Event, FIRST_ROUND, Label};
use groundsheet_verifier::clip;
use serde::Deserialize;
use serde_json::Value;

/// The `format` of an adjudication file.
pub const ADJUDICATION_FORMAT: &str = "groundsheet-adjudication";
/// The `version` that is written, and the latest that can be read.
pub const ADJUDICATION_VERSION: u32 = 1;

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
    match events(row) {
        Ok(events) => events
            .into_iter()
            .for_each(|event| sink.record(Record::Event(event))),
        Err(cause) => sink.error(cause),
    }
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
    if let Some(label) = optional(row, "label", "pass, fail or ambiguous", label)? {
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
    Label::from_name(&value.str().trim().replace([' ', '-'], "_"))
}

fn whole<T: TryFrom<i64>>(value: &Value) -> Option<T> {
    value.integer()?.try_into().ok()
}
