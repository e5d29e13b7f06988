//! Reads a check's result from the shape of its output: counts, failing names and the exit code.

use super::{CheckResult, Counts};
use crate::Verifier;
use crate::lexicon::meaning::PASS_MARKS;
use crate::lexicon::work::{CRASHES, FAILURE_MARKS};
use crate::meaning::{Tally, failures, tally};
use crate::text::{Escapes, Folded, head, is_number, tail};
use crate::typing::Target;

/// Any program may end in a summary, but only a runner's whole output is read for one.
const CLOSING_LINES: usize = 12;
/// An error that ended a program is this near the end.
const LAST_LINES: usize = 3;
/// Those lines are within this many bytes of the end.
const CLOSING_BYTES: usize = 1024;
/// An output of no more lines than this is a status, and not a log.
const STATUS_LINES: usize = 6;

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
    pub fn read(verifier: &Verifier, step: usize, closing: &Closing, is_runner: bool) -> Self {
        let is_result = |line: &str| Mark::of(line).is_some() || tally(line).is_some();
        if !is_runner && !closing.last_lines().take(CLOSING_LINES).any(is_result) {
            return Self::default();
        }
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
        if !is_runner && closing > 0 && report.tells_of_tests() {
            read(0)
        } else {
            report
        }
    }

    fn add(&mut self, line: usize, text: &str, is_real: impl Fn() -> bool) {
        let mark = Mark::of(text);
        let may_sum_up = mark.is_none() || !text.contains("::");
        let said = may_sum_up.then(|| tally(text)).flatten();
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

    /// Whether the output alone shows that this was a run of tests.
    pub fn tells_of_tests(&self) -> bool {
        self.tally.passed.is_some() || self.tally.total.is_some() || self.tally.ran_none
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
        (closing, program): (&Closing, &str),
    ) -> CheckResult {
        let all = &self.tally;
        let ran_none = match self.counts() {
            Some(counts) => counts.passed == 0,
            None => all.ran_none && !all.passes,
        };
        match exit_code {
            // A test that failed and passed on a retry is marked, but only a count can overrule that.
            _ if all.fails || !(self.failing.is_empty() || all.passes && self.tells_of_tests()) => {
                CheckResult::Failed
            }
            _ if runs_tests && ran_none => CheckResult::NothingRan,
            // The shell found no such program, or the command is still running.
            Some(127 | -1) if !all.passes => CheckResult::Unclear,
            Some(code) if code != 0 => CheckResult::Failed,
            Some(_) => CheckResult::Passed,
            None if all.passes && closing.ends_in_error(program) => CheckResult::Failed,
            None if all.passes => CheckResult::Passed,
            None if closing.has_traceback() || closing.ends_in_error(program) => {
                CheckResult::Failed
            }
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
            line.split_once(") ").is_some_and(|(number, name)| {
                is_number(number) && (name.contains("::") || name.starts_with("test "))
            })
        };
        let is_erring_test = || {
            let name = line
                .strip_prefix("[error] ")
                .and_then(|rest| rest.split(' ').next());
            line.starts_with("error: test")
                || closing == "error"
                || name.is_some_and(|name| name.contains("test.") && !name.contains('/'))
        };
        if marked(&FAILURE_MARKS)
            // Jest's `● cart › adds`, whose `›` folds to a quote mark.
            || line.starts_with("● ") && line.contains(" ' ")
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

/// The end of a step's output. Most results show there, so the rest need not be folded.
pub(super) struct Closing<'a> {
    raw: &'a str,
    end: Folded<'a>,
}

impl<'a> Closing<'a> {
    pub fn new(verifier: &Verifier<'a>, step: usize) -> Self {
        let raw = &verifier.session.steps[step].full_output;
        // JSON cannot be decoded from its middle.
        let end = if raw.starts_with('{') {
            raw
        } else {
            tail(raw, CLOSING_BYTES)
        };
        Self {
            raw,
            end: Folded::new(end, Escapes::InJson),
        }
    }

    /// The last first.
    fn last_lines(&self) -> impl Iterator<Item = &str> {
        (0..self.end.lines.len())
            .rev()
            .map(|line| head(self.end.line(line), 400))
    }

    fn has_traceback(&self) -> bool {
        self.raw.contains("Traceback (most recent call last)")
    }

    /// An error of this program's, or of the shell's.
    fn ends_in_error(&self, program: &str) -> bool {
        let is_error = |line: &str| {
            let (speaker, rest) = line.split_once(": ").unwrap_or((line, ""));
            let speaks =
                (!program.is_empty() && speaker.ends_with(program)) || speaker.ends_with("sh");
            let is_label = !speaker.contains(' ') && !rest.is_empty();
            let names_failure = || {
                failures(line)
                    .next()
                    .is_some_and(|term| speaks || term.start < speaker.len())
            };
            CRASHES.occurs_in(line) || (is_label && names_failure())
        };
        let after_summary = self
            .last_lines()
            .take(LAST_LINES)
            .take_while(|line| tally(line).is_none_or(|said| !said.passes));
        after_summary
            .filter(|line| !line.ends_with("command not found"))
            .any(is_error)
    }

    /// For a runner whose summary has no known shape: whether its last lines say that all went well.
    pub fn verdict(&self) -> Option<CheckResult> {
        self.last_lines()
            .take(STATUS_LINES)
            .find_map(|line| match line {
                _ if line.ends_with("command not found") || line.contains("warning") => None,
                _ if line.contains("build success") => Some(CheckResult::Passed),
                _ => failures(line).next().map(|_| CheckResult::Failed),
            })
    }

    /// A few lines, of which one reports a failure that the task does not ask for.
    pub fn is_bad_status(&self, verifier: &Verifier) -> bool {
        let is_bad = |line: &str| {
            !line.contains("warn")
                && !line.ends_with("command not found")
                && verifier.reports_unasked_failure(line)
        };
        self.raw.len() < CLOSING_BYTES
            && self.end.lines.len() <= STATUS_LINES
            && self.last_lines().any(is_bad)
    }
}
