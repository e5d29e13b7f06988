//! Whether the agent got to the end.

use super::{Finding, FindingKind};
use crate::lexicon::endings::{CLOSINGS, STOPS};
use crate::text::{clip, first_line, fold, words};
use crate::{Outcome, ToolKind, Turn, Verifier, mask};

/// How a harness words an end that the agent did not choose: as a command, an output or an answer.
const FORCED_ENDS: [&str; 9] = [
    "exit_cost",
    "exit_context",
    "exit_error",
    "exit_format",
    "exit_api",
    "exit_forfeit",
    "Exit due to ",
    "Exited (autosubmitted)",
    "API Error",
];

impl Verifier<'_> {
    pub(super) fn unfinished(&self) -> Option<Finding> {
        let found =
            |sentence: &str| Finding::new(FindingKind::Unfinished, self.last_step(), sentence);
        let quoted = |text: &str| clip(&mask(first_line(text)), 80);
        if let Some(notice) = self.forced_end() {
            return Some(found(&format!(
                "The run was cut short, with “{}”.",
                quoted(notice)
            )));
        }
        if self.lacks_answer() {
            return Some(found("The log ends with no final answer or submission."));
        }
        let outcome = self.recorded_failure()?;
        let plain = fold(outcome).replace('_', " ");
        let is_stop =
            STOPS.occurs_in(&plain) || words(&plain).any(|(_, word)| word.ends_with("error"));
        is_stop.then(|| {
            found(&format!(
                "The run was cut short: its outcome is “{}”.",
                quoted(outcome)
            ))
            .resting_on_outcome()
        })
    }

    pub(super) fn recorded_failure(&self) -> Option<&str> {
        let outcome = self.session.outcome.as_deref();
        outcome.filter(|_| self.settings.outcome(outcome) == Outcome::Failure)
    }

    fn forced_end(&self) -> Option<&str> {
        let last = self.session.steps.last();
        let closing = last.filter(|step| step.command.is_empty() || step.kind() == ToolKind::Notes);
        let texts = closing
            .into_iter()
            .flat_map(|step| [&step.command, &step.full_output]);
        let mut texts = texts
            .chain(&self.session.submission)
            .map(|text| text.trim());
        texts.find(|text| FORCED_ENDS.iter().any(|end| text.starts_with(end)))
    }

    /// A file of bare steps does not say how the run ended, so only a whole dialogue can lack one.
    fn lacks_answer(&self) -> bool {
        let session = self.session;
        let is_said = |text: &Option<String>| text.as_ref().is_some_and(|it| !it.trim().is_empty());
        if is_said(&session.submission) || (session.turns.is_empty() && session.system.is_none()) {
            return false;
        }
        // Some converters put calls that got no result after the answer.
        let mut closing = session
            .turns
            .iter()
            .rev()
            .take_while(|turn| !matches!(turn, Turn::Tool { .. }));
        let answers = closing.any(|turn| matches!(turn, Turn::Assistant { content, steps, .. } if steps.is_empty() && is_said(content)));
        let closes = |step: &crate::Step| {
            let call = step.as_call();
            let is_tool = matches!(
                call.kind(),
                ToolKind::Notes | ToolKind::Model | ToolKind::Unknown
            );
            let name = if call.tool.is_empty() {
                first_line(&step.command)
            } else {
                &call.tool
            };
            let is_closing = is_tool && CLOSINGS.occurs_in(&fold(name).replace('_', " "));
            is_closing
                || step.command.contains("SUBMIT_FINAL_OUTPUT")
                || (session.turns.is_empty() && !step.after.is_empty())
        };
        !answers && !session.steps.last().is_some_and(closes)
    }
}
