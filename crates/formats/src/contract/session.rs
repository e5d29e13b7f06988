//! Sessions in our own format. This is the hot path: one pass, and no tree for the steps.

use super::{facts, outcome_beside, stated_outcome, tool_schemas};
use crate::file::Sink;
use crate::json::{Json, Trees, scan};
use crate::{Record, Severity};
use groundsheet_verifier::{Call, Session, Step};
use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::{Map, Value};
use std::fmt;

/// Any JSON object, with its steps, if it has any, set apart.
pub struct Fields {
    steps: Option<Vec<StepFields>>,
    pub others: Value,
}

#[derive(Default, Deserialize)]
#[serde(
    default,
    expecting = "a step: an object with a command and a full_output"
)]
struct StepFields {
    command: Value,
    full_output: Value,
    output: Value,
    exit_code: Value,
    prose: Value,
    user: Value,
    after: Value,
    call: Value,
}

impl<'de> Deserialize<'de> for Fields {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(FieldsVisitor)
    }
}

impl Trees for Fields {
    fn trees(&self) -> impl Iterator<Item = &Value> {
        let of_steps = self.steps.iter().flatten().flat_map(|step| {
            let StepFields {
                command,
                full_output,
                output,
                exit_code,
                prose,
                user,
                after,
                call,
            } = step;
            [
                command,
                full_output,
                output,
                exit_code,
                prose,
                user,
                after,
                call,
            ]
        });
        of_steps.chain([&self.others])
    }
}

struct FieldsVisitor;

impl<'de> Visitor<'de> for FieldsVisitor {
    type Value = Fields;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Fields, A::Error> {
        let (mut steps, mut others) = (None, Map::with_capacity(8));
        while let Some(key) = map.next_key::<String>()? {
            if key == "steps" || (key == "commands" && steps.is_none()) {
                steps = Some(map.next_value()?);
            } else {
                others.insert(key, map.next_value()?);
            }
        }
        let others = Value::Object(others);
        Ok(Fields { steps, others })
    }
}

/// Whether an object that could not be read as a session was meant to be one.
pub fn looks_like_session(object: &[u8]) -> bool {
    let has = |key| scan::member(object, key).is_some();
    let steps = scan::member(object, "steps").or_else(|| scan::member(object, "commands"));
    steps.is_some_and(|steps| {
        has("objective")
            || scan::elements(steps).any(|step| scan::member(step, "command").is_some())
    })
}

impl Fields {
    pub fn has_steps(&self) -> bool {
        self.steps.is_some()
    }

    /// ATIF trajectories, build pipelines and judges' verdicts have `steps` too.
    pub fn is_session(&self) -> bool {
        let is_ours = |step: &StepFields| {
            [&step.command, &step.full_output, &step.prose]
                .iter()
                .any(|field| !field.is_null())
        };
        let is_foreign = self.others["schema_version"].str().starts_with("ATIF")
            || self.others.has("objective_achieved");
        let steps = self.steps.as_ref();
        steps.is_some_and(|steps| steps.iter().any(is_ours) || (steps.is_empty() && !is_foreign))
    }

    pub fn read_session(self, sink: &mut Sink) {
        let steps = self.steps.unwrap_or_default();
        let lacks_output = |step: &StepFields| step.full_output.is_null() && step.output.is_null();
        if !steps.is_empty() && steps.iter().all(lacks_output) {
            let cause = "no step has a full_output, so no quote can be real output";
            sink.report(Severity::Warning, cause.to_owned());
        }
        let session = session(self.others, steps, sink);
        sink.record_or_error(session.map(|session| Record::Session(session, Vec::new())));
    }
}

fn session(mut fields: Value, steps: Vec<StepFields>, sink: &Sink) -> Result<Session, String> {
    let id = fields.first_of(&["id", "session_id"]).id();
    let anchors = match &fields["anchors"] {
        Value::Null => Vec::new(),
        Value::Array(anchors) => anchors.iter().map(Json::text).collect(),
        anchor => vec![anchor.text()],
    };
    let outcome = outcome_beside(&fields, stated_outcome(&fields));
    // Other programs use these keys too, so what is not in our shape is passed over.
    let mut take = |key: &str| fields.get_mut(key).map(Value::take).unwrap_or_default();
    let (meta, tools) = (take("meta"), tool_schemas(&take("tools")));
    let turns = Some(take("turns")).filter(Value::is_array);
    let turns = turns.and_then(|turns| serde_json::from_value(turns).ok());
    let mut text = |key: &str| {
        let value = fields.get_mut(key).filter(|value| !value.is_null());
        value.map(|value| value.take().into_text())
    };
    let mut session = Session {
        id: id.unwrap_or_else(|| sink.default_id()),
        objective: text("objective").unwrap_or_default(),
        success_criterion: text("success_criterion"),
        anchors,
        skill: text("skill"),
        outcome,
        system: text("system"),
        submission: text("submission"),
        expected: text("expected"),
        meta: facts(&meta).collect(),
        tools,
        turns: turns.unwrap_or_default(),
        steps: steps
            .into_iter()
            .enumerate()
            .map(step)
            .collect::<Result<_, _>>()?,
    };
    if !session.turns.is_empty() && !session.turns_fit_steps() {
        session.turns = Vec::new();
    }
    Ok(session)
}

fn call(fields: Value) -> Option<Call> {
    let named = Some(fields).filter(|fields| fields["tool"].is_string())?;
    serde_json::from_value(named).ok()
}

fn step((index, fields): (usize, StepFields)) -> Result<Step, String> {
    let exit_code = fields.exit_code.integer();
    if exit_code.is_none() && !["", "NaN"].contains(&fields.exit_code.text().as_str()) {
        let value = crate::json::brief(&fields.exit_code);
        return Err(format!(
            "step {}: exit_code is {value}, not a whole number",
            index + 1
        ));
    }
    let output = if fields.full_output.is_null() {
        fields.output
    } else {
        fields.full_output
    };
    Ok(Step {
        command: joined(fields.command, " "),
        full_output: joined(output, "\n"),
        exit_code,
        prose: fields.prose.into_text(),
        user: fields.user.into_text(),
        after: match fields.after {
            Value::String(after) => after,
            _ => String::new(),
        },
        call: call(fields.call),
    })
}

/// Text that may come as a list of words or lines.
fn joined(value: Value, separator: &str) -> String {
    match value {
        Value::Array(parts) if parts.iter().all(Value::is_string) => parts
            .iter()
            .map(Json::str)
            .collect::<Vec<_>>()
            .join(separator),
        other => other.into_text(),
    }
}
