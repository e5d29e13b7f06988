//! Tells what a JSON object is from its keys alone, so that the cutter need not decode it.

use crate::json::{Json, scan};
use groundsheet_verifier::clip;
use serde_json::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// Ours, or ATIF.
    Steps,
    Verdict,
    Benchmark,
    Adjudication,
    Event,
    LabelRow,
    Answer,
    Grade,
    InspectLog,
    InspectSample,
    SweAgent,
    Responses,
    Messages,
    OpenHands,
    HarborResult,
    TerminalBenchResults,
    SweBenchRun,
    /// Keyed by the ids of instances, so known by the keys of its first member.
    SweBenchInstances,
    /// One event of a log, which means nothing without the others.
    LogEvent(Log),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Log {
    ClaudeCode,
    Codex,
    OpenHands,
    /// Chat messages or Responses items.
    Messages,
}

/// The first row that fits wins. It fits an object that has a key from each of its groups.
const SHAPES: &[(Shape, &[&[&str]])] = &[
    (
        Shape::Adjudication,
        &[&["format"], &["version"], &["events"]],
    ),
    (
        Shape::InspectLog,
        &[&["eval"], &["samples", "plan", "status"]],
    ),
    (
        Shape::InspectSample,
        &[&["epoch"], &["input"], &["messages"]],
    ),
    (
        Shape::Verdict,
        &[&["objective_achieved", "deciding_evidence"], &["judge"]],
    ),
    (Shape::Steps, &[&["steps", "commands"]]),
    (Shape::SweAgent, &[&["trajectory"]]),
    (Shape::Responses, &[&["responses_create_params"]]),
    (Shape::Messages, &[&["messages", "traj", "conversations"]]),
    (Shape::OpenHands, &[&["history"]]),
    (Shape::Event, &[&["session_id"], &["rater"], &["action"]]),
    (
        Shape::LabelRow,
        &[&["session_id", "id"], &["rater"], &["label"]],
    ),
    (Shape::Answer, &[&["question"], &["answer"], &["gold"]]),
    (
        Shape::Verdict,
        &[&["objective_achieved", "deciding_evidence"]],
    ),
    (
        Shape::Verdict,
        &[
            &["session_id"],
            &["judge", "score", "dimensions", "samples"],
        ],
    ),
    // A line of a batch API's results.
    (
        Shape::Verdict,
        &[&["custom_id"], &["response", "result", "error"]],
    ),
    (Shape::Grade, &[&["id"], &["verdict"]]),
    (
        Shape::LogEvent(Log::ClaudeCode),
        &[&["type", "message"], &["sessionId", "session_id"]],
    ),
    (Shape::LogEvent(Log::Codex), &[&["type"], &["payload"]]),
    (
        Shape::LogEvent(Log::Messages),
        &[&["role"], &["content", "tool_calls", "text", "parts"]],
    ),
    (Shape::LogEvent(Log::Messages), &[&["from"], &["value"]]),
    (Shape::LogEvent(Log::Messages), &[&["type"], &["call_id"]]),
    (
        Shape::LogEvent(Log::OpenHands),
        &[&["kind"], &["source"], &["id", "timestamp"]],
    ),
    (
        Shape::LogEvent(Log::OpenHands),
        &[
            &["action"],
            &["args", "source", "thought", "wait_for_response"],
        ],
    ),
    (
        Shape::LogEvent(Log::OpenHands),
        &[&["observation"], &["content", "extras"]],
    ),
    (
        Shape::Responses,
        &[&["output", "response"], &["input", "object"]],
    ),
    (Shape::Messages, &[&["prompt"], &["completion"]]),
    (
        Shape::Messages,
        &[&["conversation", "simulations", "contents"]],
    ),
    (Shape::Benchmark, &[&["benchmark"]]),
    (
        Shape::TerminalBenchResults,
        &[&["is_resolved"], &["trial_name", "task_id"]],
    ),
    (
        Shape::HarborResult,
        &[
            &["trial_name"],
            &["verifier_result", "exception_info", "step_results"],
        ],
    ),
    (Shape::HarborResult, &[&["trial_results"]]),
    (Shape::TerminalBenchResults, &[&["results"]]),
    (
        Shape::SweBenchRun,
        &[&["resolved_ids", "unresolved_ids", "no_generation"]],
    ),
];

impl Shape {
    pub fn of(object: &Value) -> Option<Self> {
        let holds_report = || Some(object.as_object()?.values().next()?.has("resolved"));
        Self::by(&|key| object.has(key))
            .or_else(|| holds_report()?.then_some(Self::SweBenchInstances))
    }

    /// The shape of an undecoded object, even a broken one.
    pub fn of_raw(object: &[u8]) -> Option<Self> {
        const MOST_KEYS: usize = 1000;
        let keys = scan::members(object).map(|member| member.0);
        let keys: Vec<&str> = keys.take(MOST_KEYS).collect();
        let holds_report = || {
            let mut members = scan::members(scan::members(object).next()?.1);
            Some(members.any(|member| member.0 == "resolved"))
        };
        Self::by(&|key| keys.contains(&key))
            .or_else(|| holds_report()?.then_some(Self::SweBenchInstances))
    }

    fn by(has: &dyn Fn(&str) -> bool) -> Option<Self> {
        let fits = |groups: &[&[&str]]| groups.iter().all(|keys| keys.iter().any(|key| has(key)));
        SHAPES.iter().find(|row| fits(row.1)).map(|row| row.0)
    }
}

/// The cause to report for an object of no known shape.
pub fn unknown(object: &[u8]) -> String {
    const WHAT: &str = "not a transcript, verdict, benchmark, label or answer record";
    let keys: Vec<&str> = scan::members(object)
        .map(|member| member.0)
        .take(8)
        .collect();
    if keys.is_empty() {
        return WHAT.to_owned();
    }
    format!("{WHAT} (it has the keys {})", clip(&keys.join(", "), 100))
}
