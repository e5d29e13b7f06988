//! Reads a check's result from the shape of its output: counts, failing names and the exit code.

use super::{CheckResult, Counts};
use crate::Verifier;
use crate::lexicon::meaning::PASS_MARKS;
use crate::lexicon::work::{CRASHES, FAILURE_MARKS};
use crate::meaning::{Tally, failures, tally};
use crate::text::{Folded, head, is_number};
use crate::typing::Target;

/// Any program may end in a summary, but only a runner's whole output is read for one.
const CLOSING_LINES: usize = 12;
/// An error that ended a program is this near the end.
const LAST_LINES: usize = 3;

/// What the lines of one step's output say.
#[derive(Default)]
pub(super) struct Report {
    /// The greatest of each number, since runners repeat theirs for parts and for the whole.
    tally: Tally,
    /// The line that decides.
    pub summary: Option<usize>,
    pub failing: Vec<usize>,
    /// Lines that each give one test's result.
    passes: u64,
    skips: u64,
}

impl Report {
    pub fn read(verifier: &Verifier, step: usize, is_runner: bool) -> Self {
        let output = verifier.output(step);
        let mut writings = verifier.ledger().action(step).writings.iter();
        let prints = writings.any(|writing| writing.target == Target::Screen);
        let read = |first: usize| {
            let mut report = Self::default();
            for line in first..output.lines.len() {
                report.add(line, output.line(line), || {
                    !prints || verifier.is_real_line(step, line)
                });
            }
            report
        };
        let closing = output.lines.len().saturating_sub(CLOSING_LINES);
        let report = read(if is_runner { 0 } else { closing });
        if !is_runner && closing > 0 && report.counts_tests() {
            read(0)
        } else {
            report
        }
    }

    fn add(&mut self, line: usize, text: &str, is_real: impl Fn() -> bool) {
        let mark = Mark::of(text);
        let said = tally(text).filter(|_| mark.is_none() || !text.contains("::"));
        if (mark.is_none() && said.is_none()) || !is_real() {
            return;
        }
        match mark.filter(|_| {
            said.is_none_or(|said| said.failed == 0 && said.passed.is_none() && said.fails)
        }) {
            Some(Mark::Passed) => self.passes += 1,
            Some(Mark::Skipped) => self.skips += 1,
            Some(Mark::Failed) => self.failing.push(line),
            None => {}
        }
        let Some(mut said) = said else { return };
        // Files and suites pass although every test in them was skipped.
        if ["test files", "test suites", "snapshots"]
            .iter()
            .any(|label| text.starts_with(label))
        {
            said = Tally {
                fails: said.fails,
                ..Tally::default()
            };
        }
        let all = &mut self.tally;
        if said.fails || (!all.fails && (said.passes || !all.passes)) {
            self.summary = Some(line);
        }
        // Cargo sums up each test program, and never the whole.
        let join = if text.starts_with("test result:") {
            u64::saturating_add
        } else {
            u64::max
        };
        let join_some = |a: Option<u64>, b: Option<u64>| a.into_iter().chain(b).reduce(join);
        *all = Tally {
            passed: join_some(all.passed, said.passed),
            total: join_some(all.total, said.total),
            failed: join(all.failed, said.failed),
            skipped: join(all.skipped, said.skipped),
            passes: all.passes || said.passes,
            fails: all.fails || said.fails,
            ran_none: all.ran_none || said.ran_none,
        };
    }

    /// Whether the output alone shows that tests were run.
    pub fn counts_tests(&self) -> bool {
        self.tally.passed.is_some() || self.tally.total.is_some()
    }

    pub fn counts(&self) -> Option<Counts> {
        let Tally {
            passed,
            total,
            failed,
            skipped,
            ..
        } = self.tally;
        let rest = total.map(|total| total.saturating_sub(failed).saturating_sub(skipped));
        match passed
            .filter(|&passed| passed > 0)
            .or(rest.filter(|_| passed.is_none()))
            .or(passed)
        {
            Some(passed) => Some(Counts {
                passed,
                failed,
                skipped,
            }),
            None if failed > 0 || skipped > 0 => Some(Counts {
                passed: self.passes,
                failed,
                skipped,
            }),
            None if self.passes > 0 || self.skips > 0 => Some(Counts {
                passed: self.passes,
                failed: self.failing.len() as u64,
                skipped: self.skips,
            }),
            None => None,
        }
    }

    /// `exit_code` must be the check's own.
    pub fn result(
        &self,
        runs_tests: bool,
        exit_code: Option<i64>,
        crashed: impl Fn() -> bool,
    ) -> CheckResult {
        let all = &self.tally;
        let ran_none = match self.counts() {
            Some(counts) => counts.passed == 0,
            None => all.ran_none && !all.passes,
        };
        match exit_code {
            _ if all.fails || (!all.passes && !self.failing.is_empty()) => CheckResult::Failed,
            _ if runs_tests && ran_none => CheckResult::NothingRan,
            // The shell found no such program, or the command is still running.
            Some(127 | -1) if !all.passes => CheckResult::Unclear,
            Some(code) if code != 0 => CheckResult::Failed,
            _ if all.passes => CheckResult::Passed,
            Some(_) => CheckResult::Passed,
            None if crashed() => CheckResult::Failed,
            None if runs_tests && self.passes > 0 => CheckResult::Passed,
            None => CheckResult::Unclear,
        }
    }
}

/// What a line says of one test.
#[derive(Clone, Copy)]
enum Mark {
    Passed,
    Failed,
    Skipped,
}

impl Mark {
    /// The result opens the line, or closes it before any time or percentage.
    fn of(line: &str) -> Option<Self> {
        let opening = line.trim_start_matches(['-', '[', ' ']);
        let bare = match line.ends_with([']', ')']) {
            true => line
                .rsplit_once(['[', '('])
                .map_or(line, |(bare, _)| bare.trim_end()),
            false => line,
        };
        let (name, closing) = bare.rsplit_once(' ')?;
        let is_named = name.contains("::") || name.ends_with("..") || name.contains(" > ");
        let closing = if is_named { closing } else { "" };
        let marked = |list: &crate::WordList| {
            let opens = list
                .starts(opening)
                .is_some_and(|len| !opening[len..].starts_with(" to "));
            opens || list.has(closing)
        };
        let is_numbered = || {
            line.split_once(") ")
                .is_some_and(|(number, name)| is_number(number) && name.contains("::"))
        };
        let is_erring_test = || line.starts_with("error: test") || closing == "error";
        if marked(&FAILURE_MARKS)
            || line.starts_with("● ") && line.contains('›')
            || line.starts_with("rspec ./")
            || is_numbered()
            || is_erring_test()
        {
            Some(Self::Failed)
        } else if opening.starts_with("skip")
            || matches!(closing, "skipped" | "ignored")
            || (line.starts_with("ok ") && line.contains("# skip"))
        {
            Some(Self::Skipped)
        } else {
            marked(&PASS_MARKS).then_some(Self::Passed)
        }
    }
}

/// Whether the output has a traceback, or ends in an error of this program's or of the shell's.
pub(super) fn has_crashed(output: &Folded, program: &str) -> bool {
    let is_error = |line: &str| {
        let (speaker, rest) = line.split_once(": ").unwrap_or((line, ""));
        let speaks = speaker.ends_with(program) || speaker.ends_with("sh");
        let is_label = !speaker.contains(' ') && !rest.is_empty();
        let mut terms = failures(line);
        CRASHES.occurs_in(line)
            || terms
                .next()
                .is_some_and(|term| is_label && (speaks || term.start < speaker.len()))
    };
    let last_lines = (0..output.lines.len()).rev().take(LAST_LINES);
    let mut last_lines = last_lines.map(|line| head(output.line(line), 400));
    output.text.contains("traceback (most recent call last)")
        || last_lines.any(|line| is_error(line) && !line.ends_with("command not found"))
}
