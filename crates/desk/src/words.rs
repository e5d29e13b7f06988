//! The plain words that the page uses for the verifier's and the log's terms.

use groundsheet_labels::{KEEP_OUT, OUTCOME_WRONG};
use groundsheet_verifier::{Channel, Gate, Reason};

/// `1 session`, `2 sessions`.
pub fn count(number: usize, noun: &str) -> String {
    let plural = if number == 1 { "" } else { "s" };
    format!("{} {noun}{plural}", grouped(number))
}

/// `12,345`.
pub fn grouped(number: usize) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// A score with at most two decimals.
pub fn score(value: f64) -> String {
    ((value * 100.0).round() / 100.0).to_string()
}

pub fn gate(gate: Gate) -> &'static str {
    match gate {
        Gate::GroundedPass => "Pass, grounded",
        Gate::UngroundedPass => "Pass, ungrounded",
        Gate::FailGrounded => "Fail, grounded",
        Gate::FailUncited => "Fail, uncited",
        Gate::JudgeError => "Judge error",
    }
}

pub fn mark(channel: Channel) -> &'static str {
    match channel {
        Channel::RealOutput => "✅",
        Channel::EchoOnly => "⚠️",
        Channel::NotFound => "❌",
    }
}

pub fn reason(reason: Reason) -> &'static str {
    match reason {
        Reason::Exact => "Real output",
        Reason::Normalized => "Real output, respelled",
        Reason::Elided => "Real output, shortened",
        Reason::Fuzzy => "Real output, nearly",
        Reason::InCommand => "Typed by the agent",
        Reason::SelfPrinted => "Printed by the agent",
        Reason::ReadBack => "Written, then read back",
        Reason::Altered => "Altered",
        Reason::HarnessText => "Added by the harness",
        Reason::AgentProse => "Said, not returned",
        Reason::Trivial => "Too slight to count",
        Reason::Absent => "Not in the session",
    }
}

pub fn tag(tag: &str) -> &str {
    match tag {
        KEEP_OUT => "Keep out of the corpus",
        OUTCOME_WRONG => "The recorded outcome is wrong",
        own => own,
    }
}
