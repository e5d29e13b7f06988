//! A sample's scores: a rule's score is the outcome, and any other is a judge's verdict.

use super::Survey;
use super::quotes::quoted_spans;
use crate::Severity;
use crate::contract::{outcome_of, quotes};
use crate::file::Sink;
use crate::json::{Json, brief};
use groundsheet_verifier::{Session, Verdict};
use serde_json::Value;

const RULE_BASED: [&str; 8] = [
    "includes", "match", "pattern", "answer", "exact", "f1", "choice", "math",
];
const TOP_SCORE: f64 = 3.0;
const PASS_MARK: f64 = 2.0;

#[derive(Clone, Copy)]
enum Mark {
    /// From 0 to 1, where only 1 is a pass.
    Credit(f64),
    /// The share of a maximum that the user gave.
    Share(f64),
    /// Several ratings, or a number on an unknown scale.
    Silent,
    Unreadable,
}

/// Sets the session's outcome, and returns the verdicts on it.
pub fn read(
    scores: &Value,
    survey: Option<&Survey>,
    session: &mut Session,
    sink: &mut Sink,
) -> Vec<Verdict> {
    let named = sink
        .file
        .options
        .outcome_scorer
        .as_deref()
        .filter(|name| scores.has(name));
    let scores = || scores.as_object().into_iter().flatten();
    let decider = named.or_else(|| {
        scores()
            .map(|score| score.0.as_str())
            .find(|name| is_rule_based(name))
    });
    let mut verdicts = Vec::new();
    for (scorer, score) in scores() {
        let mark = mark(scorer, &score["value"], survey, &session.id, sink);
        if decider == Some(scorer) {
            session.outcome = outcome(&score["value"], mark);
        }
        if !is_rule_based(scorer) {
            verdicts.extend(verdict(score, mark).map(|verdict| Verdict {
                session_id: session.id.clone(),
                judge: scorer.clone(),
                ..verdict
            }));
        }
    }
    verdicts
}

fn outcome(value: &Value, mark: Mark) -> Option<String> {
    let credit = |value: &Value| letter_credit(value).map_or_else(|| value.clone(), Value::from);
    match (mark, value) {
        (Mark::Credit(reward) | Mark::Share(reward), _) => outcome_of(&reward.into()),
        (_, Value::Object(metrics)) => outcome_of(
            &metrics
                .iter()
                .map(|(name, value)| (name.clone(), credit(value)))
                .collect(),
        ),
        (_, Value::Array(marks)) => {
            let marks = marks.iter().zip(1..);
            outcome_of(
                &marks
                    .map(|(mark, number)| (format!("{number}_reward"), credit(mark)))
                    .collect(),
            )
        }
        _ => None,
    }
}

/// Whether a value is a pass on this scorer's scale, if that can be told.
pub fn passes(
    scorer: &str,
    value: &Value,
    survey: Option<&Survey>,
    session: &str,
    sink: &mut Sink,
) -> Option<bool> {
    match mark(scorer, value, survey, session, sink) {
        Mark::Credit(credit) => Some(credit == 1.0),
        Mark::Share(share) => Some(share * TOP_SCORE >= PASS_MARK),
        Mark::Silent | Mark::Unreadable => None,
    }
}

fn letter_credit(value: &Value) -> Option<f64> {
    match value.str() {
        "C" => Some(1.0),
        "P" => Some(0.5),
        "I" | "N" => Some(0.0),
        _ => None,
    }
}

/// Inspect numbers a scorer that is used again: `match`, `match1`.
fn is_rule_based(scorer: &str) -> bool {
    let scorer = scorer.strip_prefix("inspect_ai/").unwrap_or(scorer);
    let mut endings = RULE_BASED
        .iter()
        .filter_map(|rule| scorer.strip_prefix(rule));
    endings.any(|ending| ending.bytes().all(|byte| byte.is_ascii_digit()))
}

fn mark(
    scorer: &str,
    value: &Value,
    survey: Option<&Survey>,
    session: &str,
    sink: &mut Sink,
) -> Mark {
    let Some(number) = value.number() else {
        return match letter_credit(value).or(value.boolean().map(f64::from)) {
            Some(credit) => Mark::Credit(credit),
            _ if value.is_array() || value.is_object() => Mark::Silent,
            _ => Mark::Unreadable,
        };
    };
    let maximum = sink.file.options.scales.get(scorer).copied();
    let first_in_doubt = match survey {
        _ if maximum.is_some() => None,
        Some(survey) => survey
            .first_above_one(scorer)
            .or((number > 1.0).then_some(session)),
        None => (number > 0.0).then_some(session),
    };
    if first_in_doubt == Some(session) {
        let cause = format!(
            "the scorer {scorer} gives numbers such as {number}, on an unknown scale; \
             it gives no verdicts until you state its maximum"
        );
        sink.report(Severity::Warning, cause);
    }
    match maximum.unwrap_or(1.0) {
        _ if first_in_doubt.is_some() => Mark::Silent,
        maximum if maximum <= 0.0 || !(0.0..=maximum).contains(&number) => Mark::Unreadable,
        1.0 => Mark::Credit(number),
        maximum => Mark::Share(number / maximum),
    }
}

fn verdict(score: &Value, mark: Mark) -> Option<Verdict> {
    let mut verdict = Verdict {
        reasoning: score["explanation"].text(),
        ..Verdict::default()
    };
    let evidence = match &score["metadata"]["deciding_evidence"] {
        Value::Null => Ok(quoted_spans(&verdict.reasoning)),
        stated => quotes(stated).ok_or(stated),
    };
    match (mark, &evidence) {
        (Mark::Silent, _) => return None,
        (Mark::Unreadable, _) => {
            verdict.error = Some(format!("the score's value is {}", brief(&score["value"])));
        }
        (_, Err(stated)) => {
            verdict.error = Some(format!(
                "deciding_evidence is {}, not a list of quotes",
                brief(stated)
            ));
        }
        (Mark::Credit(credit), _) => verdict.objective_achieved = Some(credit == 1.0),
        (Mark::Share(share), _) => verdict.score = Some(share * TOP_SCORE),
    }
    verdict.deciding_evidence = evidence.unwrap_or_default();
    Some(verdict)
}
