//! Whether real lines bear on the success criterion.

use crate::lexicon::meaning::SUCCESS_WORDS;
use crate::meaning::{failures, has_term, test_result};
use crate::provenance::Author;
use crate::text::fold;
use crate::{CheckResult, Field, Reason, Relevance, Span, SuccessToken, Verifier};
use std::ops::Range;

const MOST_ANCHOR_LINES: usize = 20;
/// Lines with an anchor that are traced in search of those.
const MOST_TRACED: usize = 2000;

impl Verifier<'_> {
    /// The session's anchors, or else those drawn from its criterion.
    pub fn anchors(&self) -> &[String] {
        &self.criterion().anchors
    }

    pub fn holds_anchor(&self, line: &str) -> bool {
        !self.anchors().is_empty() && self.criterion().anchors_in(&fold(line)).next().is_some()
    }

    /// The last few real lines that would ground a pass, in order.
    pub fn anchor_lines(&self) -> Vec<Span> {
        let criterion = self.criterion();
        if criterion.anchors.is_empty() && !criterion.asks_for_passing_tests {
            return Vec::new();
        }
        let lines = self.steps().rev().flat_map(|step| {
            (0..self.output(step).lines.len())
                .rev()
                .map(move |line| (step, line))
        });
        let candidates = lines
            .filter(|&(step, line)| self.bears_on_criterion(step, line, |_| true))
            .take(MOST_TRACED);
        let real = candidates
            .filter(|&(step, _)| !self.ran_nothing(step))
            .filter(|&(step, line)| self.line_relevance(step, line) == Some(Relevance::Relevant));
        let mut spans: Vec<_> = real
            .take(MOST_ANCHOR_LINES)
            .map(|(step, line)| {
                self.span(step, Field::Output, &self.output(step).lines[line].folded)
            })
            .collect();
        spans.reverse();
        spans
    }

    /// Where an anchor shows, whoever wrote it; in a session with no anchors, a word of success.
    pub fn success_token(&self) -> SuccessToken {
        let shows = |text: &str| match self.anchors() {
            [] => has_term(&SUCCESS_WORDS, text),
            _ => self.criterion().anchors_in(text).next().is_some(),
        };
        // The harness's `[Success: No output]` says nothing about the task.
        let in_output = self.steps().rev().any(|step| {
            self.output(step)
                .text
                .split("[success: no output]")
                .any(shows)
        });
        SuccessToken {
            in_output,
            in_command: self
                .steps()
                .rev()
                .any(|step| shows(&self.command(step).text)),
        }
    }

    /// One relevant line is enough. Without one, a line that reports a failure speaks for the rest.
    pub(crate) fn relevance(&self, step: usize, pieces: &[Range<usize>]) -> Relevance {
        if self.ran_nothing(step) {
            return Relevance::NothingRan;
        }
        let lines = pieces
            .iter()
            .flat_map(|piece| self.output(step).lines_of(piece));
        let found: Vec<_> = lines
            .filter_map(|line| self.line_relevance(step, line))
            .collect();
        let decisive = [Relevance::Relevant, Relevance::ReportsFailure]
            .into_iter()
            .find(|relevance| found.contains(relevance));
        decisive.unwrap_or_else(|| self.without_anchor())
    }

    /// The anchors alone decide, and nobody asks who printed them.
    pub(crate) fn literal_relevance(&self, step: usize, range: &Range<usize>) -> Relevance {
        let mut lines = self.output(step).lines_of(range);
        if lines.any(|line| self.bears_on_criterion(step, line, |_| true)) {
            Relevance::Relevant
        } else {
            self.without_anchor()
        }
    }

    fn ran_nothing(&self, step: usize) -> bool {
        let check = self.account().check_at(step);
        check.is_some_and(|check| check.result == CheckResult::NothingRan)
    }

    pub(crate) fn reports_unasked_failure(&self, line: &str) -> bool {
        self.criterion().rejects(line) && !self.task().asks_for_failure(line)
    }

    fn without_anchor(&self) -> Relevance {
        if self.anchors().is_empty() {
            Relevance::Unchecked
        } else {
            Relevance::NoAnchor
        }
    }

    /// `None` for a line that is not the environment's, or says nothing either way.
    fn line_relevance(&self, step: usize, line: usize) -> Option<Relevance> {
        if !self.is_real_line(step, line) {
            None
        } else if self.reports_unasked_failure(self.output(step).line(line)) {
            Some(Relevance::ReportsFailure)
        } else {
            // A failure that the criterion asks for names the anchor because the command did.
            let may_repeat = |author: Author| {
                author.reason == Reason::InCommand
                    && failures(self.output(step).line(line)).next().is_some()
            };
            let is_real =
                |range: Range<usize>| self.sole_author(step, &[range]).is_none_or(may_repeat);
            self.bears_on_criterion(step, line, is_real)
                .then_some(Relevance::Relevant)
        }
    }

    /// Whether a line holds an anchor that `counts`, or sums up the passing tests that are asked for.
    fn bears_on_criterion(
        &self,
        step: usize,
        line: usize,
        counts: impl Fn(Range<usize>) -> bool,
    ) -> bool {
        let (criterion, output) = (self.criterion(), self.output(step));
        let body = output.body(line);
        let text = &output.text[body.clone()];
        let whole = &output.lines[line].folded;
        let is_line_number = |anchor: &Range<usize>| whole.start + anchor.end <= body.start;
        let mut anchors = criterion
            .anchors_in(output.line(line))
            .filter(|anchor| !is_line_number(anchor));
        let verdict_word = || {
            crate::text::words(text)
                .find(|(_, word)| word.starts_with("pass") || *word == "ok")
                .map_or(body.clone(), |(at, word)| {
                    body.start + at..body.start + at + word.len()
                })
        };
        anchors.any(|anchor| counts(whole.start + anchor.start..whole.start + anchor.end))
            || (criterion.asks_for_passing_tests
                && test_result(text) == Some(true)
                && counts(verdict_word()))
    }
}
