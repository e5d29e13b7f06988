//! Verdicts as judges really write them.
//!
//! Leniency must never make a pass. A missing field leaves the decision to the others, so a field
//! that is there but unreadable makes the whole verdict an error.

use super::decision::{achieved, check_scale, in_our_spelling, yes_or_no};
use super::reply::parse_within;
use super::run::judge_setup;
use super::{batch, optional};
use crate::file::Sink;
use crate::json::{Json, brief};
use crate::table::is_a_humans;
use crate::{Record, Severity};
use groundsheet_verifier::Verdict;
use serde_json::Value;
use std::collections::BTreeMap;

/// The keys that hold a judge's decision.
pub const CLAIM_KEYS: [&str; 3] = ["objective_achieved", "score", "dimensions"];
/// Where a script that saved a reply unparsed may have put it.
const REPLY_KEYS: [&str; 6] = [
    "verdict",
    "response",
    "reply",
    "raw",
    "output",
    "completion",
];
const NO_LABEL: &str =
    "may be a person's fail, but was read as a judge's; a label has session_id, rater and label";
const QUOTE_KEYS: [&str; 6] = ["quote", "text", "evidence", "line", "output", "content"];

pub fn read_verdict(object: &Value, sink: &mut Sink) {
    if object.has("custom_id") && !object.has("session_id") {
        return record(batch::verdict(object), sink);
    }
    let mut verdict = verdict(object, 0);
    stamp(&mut verdict, object);
    if verdict.session_id.is_empty() && sink.file.session_and_judge().is_none() {
        verdict.session_id = object["id"].id().unwrap_or_default();
    }
    let mut keys = object.as_object().into_iter().flatten();
    if keys.any(|(key, value)| value.is_string() && is_a_humans(key)) && is_no(&verdict) {
        sink.report(Severity::Doubt, NO_LABEL.to_owned());
    }
    record(verdict, sink);
}

/// Notes how the verdict was made, and on which content.
pub fn stamp(verdict: &mut Verdict, object: &Value) {
    verdict.setup = judge_setup(object);
    // Another tool's hash says nothing that we could check.
    verdict.content_hash = object["content_hash"]
        .id()
        .filter(|it| it.starts_with("v2:") || it.starts_with("v1:"));
}

fn is_no(verdict: &Verdict) -> bool {
    verdict.objective_achieved == Some(false) || verdict.score == Some(0.0)
}

/// Records a verdict. The file's name supplies the session and the judge that it does not state.
pub fn record(mut verdict: Verdict, sink: &mut Sink) {
    let (session, judge) = sink
        .file
        .session_and_judge()
        .unwrap_or(("", sink.file.stem()));
    for (field, default) in [
        (&mut verdict.session_id, session),
        (&mut verdict.judge, judge),
    ] {
        if field.is_empty() {
            default.clone_into(field);
        }
    }
    if verdict.session_id.is_empty() {
        let cause = "the verdict has no session_id, \
                     and the file is not named <session>.tier2.<judge>.json";
        return sink.error(cause);
    }
    if is_no(&verdict) && is_a_humans(&verdict.judge) {
        sink.report(Severity::Doubt, NO_LABEL.to_owned());
    }
    sink.record(Record::Verdict(verdict));
}

/// `depth` counts the raw replies that the object was found inside.
pub fn verdict(object: &Value, depth: usize) -> Verdict {
    let respelled = in_our_spelling(object);
    let object = respelled.as_deref().unwrap_or(object);
    let read = respelled.as_ref().map_err(String::clone);
    let read =
        read.and_then(|_| within_reply(object, depth).unwrap_or_else(|| decision(object, depth)));
    let mut verdict = read.unwrap_or_else(|cause| Verdict {
        reasoning: reasoning(object),
        ..unreadable(cause)
    });
    verdict.session_id = object["session_id"].id().unwrap_or_default();
    verdict.judge = object["judge"].id().unwrap_or_default();
    verdict
}

/// The verdict in the reply that an object holds, if it states no result of its own.
fn within_reply(object: &Value, depth: usize) -> Option<Result<Verdict, String>> {
    let mut results = CLAIM_KEYS.iter().chain(&["error", "samples"]);
    results.all(|key| object[key].is_null()).then_some(())?;
    let key = REPLY_KEYS.into_iter().find(|key| !object[key].is_null())?;
    let inner = match &object[key] {
        Value::String(reply) if key != "verdict" || reply.contains('{') => {
            parse_within(reply, depth)
        }
        reply @ Value::Object(_) => verdict(reply, depth),
        _ => return None,
    };
    let achieved =
        check_scale(object).and_then(|()| achieved(object, inner.objective_achieved, key));
    Some(achieved.map(|objective_achieved| Verdict {
        objective_achieved,
        ..inner
    }))
}

pub fn unreadable(cause: impl Into<String>) -> Verdict {
    Verdict {
        error: Some(cause.into()),
        ..Verdict::default()
    }
}

fn decision(object: &Value, depth: usize) -> Result<Verdict, String> {
    let samples = optional(
        object,
        "samples",
        "a list of verdicts",
        |samples| match samples {
            Value::Array(samples) => Some(samples.iter().map(|one| sample(one, depth)).collect()),
            // Only a count of them.
            _ => samples.integer().map(|_| Vec::new()),
        },
    )?;
    check_scale(object)?;
    let stated = optional(object, "objective_achieved", "true or false", yes_or_no)?;
    let error = Some(&object["error"]).filter(|error| **error != false);
    Ok(Verdict {
        objective_achieved: achieved(object, stated, "")?,
        score: optional(object, "score", "a number from 0 to 3", score)?,
        // No gate that admits a session reads this one.
        overall: score(&object["overall"]),
        dimensions: dimensions(&object["dimensions"])?,
        deciding_evidence: optional(object, "deciding_evidence", "a list of quotes", quotes)?
            .unwrap_or_default(),
        reasoning: reasoning(object),
        error: error.map(Json::text).filter(|error| !error.is_empty()),
        samples: samples.unwrap_or_default(),
        ..Verdict::default()
    })
}

fn sample(value: &Value, depth: usize) -> Verdict {
    match value {
        Value::Object(_) => verdict(value, depth),
        other => parse_within(other.str(), depth),
    }
}

fn reasoning(object: &Value) -> String {
    object
        .first_of(&["reasoning", "rationale", "explanation"])
        .text()
}

fn score(value: &Value) -> Option<f64> {
    if value.is_object() {
        let value = in_our_spelling(value).ok()?;
        check_scale(&value).ok()?;
        return score(value.first_of(&["score", "value"]));
    }
    match value.str().split_once('/') {
        Some((score, scale)) if scale.trim() == "3" => Value::from(score).number(),
        _ => value.number(),
    }
}

fn dimensions(value: &Value) -> Result<BTreeMap<String, f64>, String> {
    let named: Vec<(String, &Value)> = match value {
        Value::Null => Vec::new(),
        Value::Object(map) => map
            .iter()
            .map(|(name, value)| (name.clone(), value))
            .collect(),
        Value::Array(list) => {
            let named = list.iter().enumerate().map(|(index, value)| {
                let name = value.first_of(&["name", "dimension"]).id();
                (
                    name.unwrap_or_else(|| format!("dimension {}", index + 1)),
                    value,
                )
            });
            named.collect()
        }
        other => return Err(format!("dimensions is {}, not named scores", brief(other))),
    };
    let mut scores = BTreeMap::new();
    for (name, value) in named {
        let Some(score) = score(value) else {
            return Err(format!(
                "{name} is {}, not a number from 0 to 3",
                brief(value)
            ));
        };
        if scores
            .insert(name, score)
            .is_some_and(|earlier| earlier != score)
        {
            return Err("a dimension is scored twice, differently".to_owned());
        }
    }
    Ok(scores)
}

/// Evidence as a list or alone, each quote a string or an object that holds one.
pub fn quotes(value: &Value) -> Option<Vec<String>> {
    let quote = |value: &Value| match value {
        Value::String(_) | Value::Number(_) => Some(value.text()),
        _ => QUOTE_KEYS
            .iter()
            .find_map(|key| value[key].as_str().map(str::to_owned)),
    };
    match value {
        Value::Array(list) => list
            .iter()
            .filter(|value| !value.is_null())
            .map(quote)
            .collect(),
        Value::String(text) if text.trim().is_empty() => Some(Vec::new()),
        alone => quote(alone).map(|quote| vec![quote]),
    }
}
