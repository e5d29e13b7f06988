//! The check on every reader: signs that a log held more than was read from it.

use super::pairing::Pairing;
use crate::Severity;
use crate::file::Sink;
use groundsheet_verifier::{Session, ToolKind, Turn, clip};
use serde_json::Value;

const KINDS_NAMED: usize = 10;
const OTHER_KINDS: &str = "others";
/// Less unread text than this is worth a warning only when it is a tenth of all.
const MUCH_TEXT: usize = 1000;
/// In the agent's text, these suggest a call that no reader knew.
const CALL_MARKS: [&str; 8] = [
    "tool_call",
    "<function",
    "<invoke",
    "<execute",
    "<command>",
    "\"toolUse",
    "\"arguments\"",
    "Action:",
];

#[derive(Default)]
pub struct Losses {
    /// The first few unknown kinds of event, and how often each came.
    unknown: Vec<(String, usize)>,
    unread_bytes: usize,
    has_stray_result: bool,
    /// The user spoke while a call waited, which may be a result that no reader knew.
    pub has_words_for_a_result: bool,
}

impl Losses {
    pub fn unknown(&mut self, kind: &str) {
        let kind = clip(if kind.is_empty() { "untyped" } else { kind }, 40);
        let is_named = self.unknown.iter().any(|own| own.0 == kind);
        let kind = if is_named || self.unknown.len() < KINDS_NAMED {
            kind
        } else {
            OTHER_KINDS.to_owned()
        };
        match self.unknown.iter_mut().find(|own| own.0 == kind) {
            Some((_, count)) => *count += 1,
            None => self.unknown.push((kind, 1)),
        }
    }

    pub fn stray_result(&mut self) {
        self.has_stray_result = true;
        self.unknown("result with no call");
    }

    /// Ids, kinds and encoded pictures have no spaces, and are no text.
    pub fn unread(&mut self, part: &Value) {
        match part {
            Value::String(text) if text.trim().contains([' ', '\n']) => {
                self.unread_bytes += text.len()
            }
            Value::Array(list) => list.iter().for_each(|part| self.unread(part)),
            Value::Object(map) => map.values().for_each(|part| self.unread(part)),
            _ => {}
        }
    }

    pub fn report(
        &self,
        session: &Session,
        pairing: &Pairing,
        needs_no_calls: bool,
        sink: &mut Sink,
    ) {
        let steps = &session.steps;
        let has_output = steps.iter().any(|step| !step.full_output.is_empty());
        // The log has results, and none reached a step: it was not read, rather than read in part.
        let unanswered = unanswered(session, pairing);
        let has_results = self.has_stray_result
            || self.unread_bytes > 0
            || self.has_words_for_a_result && unanswered.is_some();
        let is_unread = !steps.is_empty() && !has_output && has_results;
        let severity = if is_unread {
            Severity::Error
        } else {
            Severity::Warning
        };
        let causes = [
            self.unknown_events(),
            self.unread_text(session, is_unread),
            no_steps(session).filter(|_| !needs_no_calls),
            unanswered,
        ];
        let causes = Vec::from_iter(causes.into_iter().flatten());
        if !causes.is_empty() {
            sink.report(severity, causes.join("; "));
        }
    }

    fn unknown_events(&self) -> Option<String> {
        let kinds = Vec::from_iter(
            self.unknown
                .iter()
                .map(|(kind, count)| format!("{kind} ({count})")),
        );
        (!kinds.is_empty())
            .then(|| format!("events that are no part of any step: {}", kinds.join(", ")))
    }

    fn unread_text(&self, session: &Session, is_all: bool) -> Option<String> {
        let bytes = self.unread_bytes;
        let steps = session
            .steps
            .iter()
            .map(|step| step.full_output.len() + step.prose.len());
        let is_much = || {
            is_all
                || bytes >= MUCH_TEXT
                || bytes * 10 > session.objective.len() + steps.sum::<usize>()
        };
        (bytes > 0 && is_much())
            .then(|| format!("{bytes} bytes of text are in fields that were not read"))
    }
}

/// A question with its answer is no run of an agent, so it is not missing anything.
fn no_steps(session: &Session) -> Option<String> {
    session.steps.is_empty().then_some(())?;
    let said = Vec::from_iter(session.turns.iter().filter_map(|turn| match turn {
        Turn::Assistant { content, .. } => Some(content.as_deref().unwrap_or_default()),
        _ => None,
    }));
    let looks_like_a_call = |text: &&str| CALL_MARKS.iter().any(|mark| text.contains(mark));
    // A log that lists its tools keeps its calls in a place of their own.
    let goes_on = session.tools.is_empty()
        && (said.len() > 1
            || said.len() == 1
                && matches!(
                    session.turns.last(),
                    Some(Turn::User { .. } | Turn::Note { .. })
                ));
    (goes_on || said.iter().any(looks_like_a_call)).then(|| {
        let turns = session.turns.len();
        format!(
            "has {turns} turns but no steps: no call was recognised, so no quote can be real output"
        )
    })
}

/// A run may be cut off after its last calls, and nothing need answer a submission.
fn unanswered(session: &Session, pairing: &Pairing) -> Option<String> {
    let cut_off = match session.turns.last()? {
        Turn::Assistant { steps, .. } => steps.len(),
        _ => 0,
    };
    let due = &session.steps[..session.steps.len() - cut_off];
    let is_missed =
        |&index: &usize| !pairing.is_answered(index) && due[index].kind() != ToolKind::Notes;
    let (missed, calls) = (
        (0..due.len()).filter(is_missed).count(),
        session.steps.len(),
    );
    (missed * 2 >= due.len().max(1))
        .then(|| format!("{missed} of {calls} calls have no answer, so their output is missing"))
}
