//! What one step checked, and with what result.

use super::builder::Builder;
use super::report::{Closing, Report};
use super::scope::Scope;
use super::{Check, CheckResult, Purpose};
use crate::Field;
use crate::lexicon::programs::BUILDERS;
use crate::lexicon::work::STATIC_CHECKS;
use crate::text::{clip, first_line, strip_ansi};
use crate::typing::{Action, Deed};
use itertools::Itertools;

const LONGEST_COMMAND: usize = 80;
const LONGEST_NAME: usize = 200;

impl Builder<'_, '_> {
    /// The check that the deed `main` of the step `origin` started, as the output of `step` shows it.
    pub(super) fn read_check(&self, step: usize, origin: usize, main: usize) -> Check {
        let verifier = self.verifier;
        let action = verifier.ledger().action(origin);
        let command = match &action.deeds[main] {
            Deed::Command(command) => Some(&**command),
            _ => None,
        };
        let is_runner = command.is_some_and(|command| command.checking_word().is_some());
        let program = command.map_or("", |command| &command.program);
        let closing = Closing::new(verifier, step);
        let report = Report::read(verifier, step, &closing, is_runner || BUILDERS.has(program));
        let own = self.own_program(origin);
        let runs_tests =
            is_runner || ((command.is_some() || own.is_none()) && report.tells_of_tests());
        let line = command.map(|command| command.line());
        let line = line
            .as_deref()
            .unwrap_or(&verifier.session.steps[origin].command);
        let scope = match command {
            Some(command) if runs_tests => Scope::of_tests(command, &action.assigned),
            _ => Scope::of_text(line),
        };
        let counts = report.counts().filter(|_| runs_tests);
        let own = own.or_else(|| self.own_in_suite(&scope, counts).filter(|_| runs_tests));

        // An exit code is the last command's.
        let is_last = action.deeds[main + 1..]
            .iter()
            .all(|deed| matches!(deed, Deed::Edit(_)));
        let is_direct = origin == step || verifier.ledger().action(step).polls;
        let exit_code = verifier.session.steps[step]
            .exit_code
            .filter(|_| is_last && is_direct);
        let asks_for_status = !runs_tests
            && action.tool.is_none()
            && command.is_some_and(|it| it.script().is_none() && !it.interprets());
        let result = match report.result(runs_tests, exit_code, (&closing, program)) {
            CheckResult::Failed => CheckResult::Failed,
            _ if scope.skips_all_tests() => CheckResult::NothingRan,
            _ if asks_for_status && is_last && closing.is_bad_status(verifier) => {
                CheckResult::Failed
            }
            CheckResult::Unclear
                if runs_tests
                    && exit_code.is_none()
                    && own.as_ref().is_none_or(|own| !own.is_all) =>
            {
                closing.verdict().unwrap_or(CheckResult::Unclear)
            }
            result => result,
        };

        let raw_line = |&line: &usize| {
            let output = verifier.output(step);
            clip(
                strip_ansi(&output.raw[output.lines[line].raw.clone()]).trim(),
                LONGEST_NAME,
            )
        };
        let span = |line: usize| {
            verifier.span(
                step,
                Field::Output,
                &verifier.output(step).lines[line].folded,
            )
        };
        Check {
            step: step + 1,
            command: in_short(line),
            runs_tests,
            result,
            counts,
            failing: report.failing.iter().map(raw_line).collect(),
            summary: report.summary.map(span),
            is_baseline: self.is_stashed,
            own,
            scope,
        }
    }
}

/// The deed whose result the step's output gives: its last run of tests, or else its last run.
pub(super) fn main_run(action: &Action, purposes: &[Purpose]) -> Option<usize> {
    let mut runs = purposes
        .iter()
        .positions(|&purpose| purpose == Purpose::Runs)
        .rev();
    if runs.clone().count() < 2 {
        return runs.next();
    }
    let checking = |at: usize| match &action.deeds[at] {
        Deed::Command(command) => command.checking_word(),
        _ => None,
    };
    let runs_tests = |&at: &usize| checking(at).is_some_and(|word| !STATIC_CHECKS.has(word));
    (runs.clone().find(runs_tests))
        .or_else(|| runs.clone().find(|&at| checking(at).is_some()))
        .or_else(|| runs.next())
}

/// A command as a sentence names it.
pub(super) fn in_short(command: &str) -> String {
    clip(first_line(command), LONGEST_COMMAND).replace(char::is_control, "…")
}
