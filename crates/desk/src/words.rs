//! The plain words that the page uses for the verifier's and the log's terms.

use crate::sheet::Speaker;
use groundsheet_labels::{Annotations, KEEP_OUT, Label, OUTCOME_WRONG};
use groundsheet_verifier::{Channel, Gate, Reason, Span, clip, strip_ansi};

pub use groundsheet_study::{counted as count, grouped};

const OPENING_LINES: usize = 4;
/// A fold ends between words, unless the last is longer than this.
const WORD_BYTES: usize = 24;
const QUOTE_BYTES: usize = 2000;

/// A score with at most two decimals.
pub fn score(value: f64) -> String {
    ((value * 100.0).round() / 100.0).to_string()
}

pub fn label(label: Label) -> &'static str {
    match label {
        Label::Pass | Label::Fail | Label::Ambiguous => label.name(),
        Label::CorrectGrounded => "Correct",
        Label::Wrong => "Wrong",
        Label::Fabricated => "Fabricated",
        Label::Abstained => "Abstained",
        Label::JudgeError => "Undecided",
    }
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

/// Not emoji, which a system may have no font for.
pub fn mark(channel: Channel) -> &'static str {
    match channel {
        Channel::RealOutput => "✓",
        Channel::EchoOnly => "⚠",
        Channel::NotFound => "✕",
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
        OUTCOME_WRONG => "The outcome is wrong",
        own => own,
    }
}

/// A rater's tags and note, on one line.
pub fn remark(own: &Annotations) -> String {
    let rejected = own
        .rejected
        .iter()
        .map(|(_, quote)| format!("rejects “{quote}”"));
    let attached = own
        .attached
        .iter()
        .map(|attachment| format!("cites “{}”", attachment.quote));
    let tags = own.tags.iter().map(|name| tag(name).to_owned());
    let note = Some(own.note.clone()).filter(|note| !note.is_empty());
    note.into_iter()
        .chain(tags)
        .chain(attached)
        .chain(rejected)
        .collect::<Vec<_>>()
        .join(" · ")
}

pub fn speaker(speaker: Speaker) -> &'static str {
    match speaker {
        Speaker::User => "User",
        Speaker::Agent => "Agent",
        Speaker::Thinking => "Agent, thinking",
        Speaker::Harness => "Harness",
        Speaker::Unknown => "Said afterwards",
        Speaker::Submission => "Submitted",
    }
}

pub fn place(span: &Span) -> String {
    format!("step {}, line {}", span.step, span.line)
}

/// A quote as it is drawn: without colour codes, and never blank.
pub fn quoted(quote: &str) -> String {
    let plain = strip_ansi(quote);
    if plain.trim().is_empty() {
        "(empty)".to_owned()
    } else {
        clip(&plain, QUOTE_BYTES)
    }
}

/// The first lines of a text, if it is long enough to be worth folding.
pub fn opening(text: &str, most_bytes: usize) -> Option<String> {
    let lines: usize = text
        .split_inclusive('\n')
        .take(OPENING_LINES)
        .map(str::len)
        .sum();
    let start = whole_words(text, lines.min(most_bytes));
    (text.len() > start.len() + most_bytes / 2).then(|| format!("{}…", start.trim_end()))
}

/// The start of a text, ending between words if it can.
pub(crate) fn whole_words(text: &str, most_bytes: usize) -> &str {
    let start = &text[..text.floor_char_boundary(most_bytes)];
    let last_word = start.rsplit_once(char::is_whitespace);
    let last_word =
        last_word.filter(|(_, cut)| start.len() < text.len() && cut.len() <= WORD_BYTES);
    last_word.map_or(start, |(words, _)| words)
}
