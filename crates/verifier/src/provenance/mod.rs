//! Which stretches of a step's output the environment did not write, and who did.
//!
//! This is the one model of provenance: matching, relevance, cautions and the page's tints all ask
//! it. It works a line at a time, so its cost follows the lines that quotes touch.

mod complaint;
mod fit;
mod harness;
mod line_authors;
mod phrase_matcher;
mod prefix;
mod terminal;
mod typed;
mod view;

pub(crate) use harness::{is_notice_line, mentions_cut};
pub(crate) use terminal::is_bare_prompt;
pub(crate) use view::View;

use crate::text::Folded;
use crate::typing::Ledger;
use crate::{Reason, ToolKind, Verifier};
use line_authors::LineAuthors;
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Author {
    /// An echo reason, `HarnessText` or `AgentProse`.
    pub reason: Reason,
    /// The index of the step that typed the text.
    pub typed_at: Option<usize>,
}

impl Author {
    const HARNESS: Self = Self {
        reason: Reason::HarnessText,
        typed_at: None,
    };

    fn agent(reason: Reason, step: usize) -> Self {
        Self {
            reason,
            typed_at: Some(step),
        }
    }
}

/// Folded text that the environment did not write.
#[derive(Clone, Debug)]
pub(crate) struct Mark {
    pub range: Range<usize>,
    pub author: Author,
}

/// One step's output, with all that is needed to trace it.
struct Screen<'s> {
    /// Any step's folded command.
    command: &'s dyn Fn(usize) -> &'s Folded<'s>,
    step: usize,
    output: &'s Folded<'s>,
    ledger: &'s Ledger,
    view: &'s View,
}

impl Verifier<'_> {
    /// The marks on a line of a step's output, in order.
    pub(crate) fn marks(&self, step: usize, line: usize) -> Vec<Mark> {
        let (output, view) = (self.output(step), self.view(step));
        let run = wrapped_run(output, line);
        let marks = view.marks[run.start].get_or_init(|| trace(self, step, view, run).into());
        let line = &output.lines[line].folded;
        let from = marks.partition_point(|mark| mark.range.end <= line.start);
        let clipped = |mark: &Mark| Mark {
            range: mark.range.start.max(line.start)..mark.range.end.min(line.end),
            author: mark.author,
        };
        marks[from..]
            .iter()
            .take_while(|mark| mark.range.start < line.end)
            .map(clipped)
            .collect()
    }

    /// Who wrote these ranges of a step's output, unless the environment wrote a letter of them.
    pub(crate) fn sole_author(&self, step: usize, ranges: &[Range<usize>]) -> Option<Author> {
        let output = self.output(step);
        let mut chief: Option<(usize, Author)> = None;
        for range in ranges {
            let mut traced = range.start;
            for mark in output
                .lines_of(range)
                .flat_map(|line| self.marks(step, line))
            {
                let overlap = mark.range.start.max(range.start)..mark.range.end.min(range.end);
                if overlap.is_empty() {
                    continue;
                }
                if is_substantial(&output.text[traced..overlap.start]) {
                    return None;
                }
                traced = overlap.end;
                // The agent's hand matters more than the harness's, however little it wrote.
                let weight = if mark.author.typed_at.is_some() {
                    overlap.len()
                } else {
                    0
                };
                chief = chief
                    .filter(|&(most, _)| most >= weight)
                    .or(Some((weight, mark.author)));
            }
            if is_substantial(&output.text[traced..range.end]) {
                return None;
            }
        }
        chief.map(|(_, author)| author)
    }

    /// Whether a range is all that its line has before a prompt, and so cuts no word.
    pub(crate) fn ends_at_prompt(&self, step: usize, range: &Range<usize>) -> bool {
        let output = self.output(step);
        let is_prompt = |mark: &Mark| {
            mark.range.start == range.end
                && terminal::shell_prompt(&output.text[mark.range.clone()])
                    .is_some_and(|prompt| prompt.start == 0)
        };
        output.starts_line(range.start)
            && self
                .marks(step, output.line_at(range.end))
                .iter()
                .any(is_prompt)
    }

    /// Whether the environment wrote any of a line.
    pub(crate) fn is_real_line(&self, step: usize, line: usize) -> bool {
        self.sole_author(
            step,
            std::slice::from_ref(&self.output(step).lines[line].folded),
        )
        .is_none()
    }
}

fn is_substantial(text: &str) -> bool {
    text.contains(char::is_alphanumeric)
}

/// The lines that a terminal may have made of one, in bounded pieces.
fn wrapped_run(output: &Folded, line: usize) -> Range<usize> {
    const LONGEST_RUN: usize = 64;
    let could_wrap = |line: usize| {
        output.lines[line].raw.len() >= 80
            && !(line + 1).is_multiple_of(LONGEST_RUN)
            && output.joined().wraps_after(line)
    };
    let start = line
        - (0..line)
            .rev()
            .take_while(|&earlier| could_wrap(earlier))
            .count();
    start..line + 1 + (line..).take_while(|&later| could_wrap(later)).count()
}

fn trace(verifier: &Verifier, step: usize, view: &View, run: Range<usize>) -> Vec<Mark> {
    let screen = Screen {
        command: &|step| verifier.command(step),
        step,
        output: verifier.output(step),
        ledger: verifier.ledger(),
        view,
    };
    if run.len() == 1 {
        return screen.paint(run).marks();
    }
    let lines = &screen.output.lines[run.clone()];
    let whole = lines[0].folded.start..lines[lines.len() - 1].folded.end;
    let mut line_authors = LineAuthors::new(screen.output, whole);
    for line in run.clone() {
        line_authors.merge(screen.paint(line..line + 1));
    }
    line_authors.merge(screen.paint(run));
    line_authors.marks()
}

impl Screen<'_> {
    /// Earlier painters win, so the order goes from the surest cause to the least sure.
    fn paint(&self, lines: Range<usize>) -> LineAuthors<'_> {
        let range = self.output.lines[lines.start].folded.start
            ..self.output.lines[lines.end - 1].folded.end;
        let mut line_authors = LineAuthors::new(self.output, range);
        if self.ledger.action(self.step).is_of_kind(ToolKind::Model) {
            line_authors.paint_all(Author {
                reason: Reason::AgentProse,
                typed_at: None,
            });
        }
        self.paint_harness(&mut line_authors);
        self.paint_terminal_echo(&mut line_authors, lines.start);
        self.paint_complaint(&mut line_authors);
        self.paint_typed(&mut line_authors, lines.start);
        if self.ledger.action(self.step).is_of_kind(ToolKind::Notes) {
            line_authors.paint_all(Author::HARNESS);
        }
        line_authors
    }
}
