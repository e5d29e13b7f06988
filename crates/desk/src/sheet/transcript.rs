//! A screenful or two of steps at a time.

use super::Quote;
use super::excerpt::{Excerpt, Part};
use groundsheet_verifier::{
    Authored, Field, Reason, Session, Span, Step, Verifier, clip, strip_ansi,
};
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// How many lines one request adds in each direction.
const PAGE_LINES: usize = 70;
/// Enough on each side of the cited step to fill a screen.
const FIRST_PAGE_LINES: usize = 25;
/// What a step costs before its first line: its heading and its margins.
const STEP_LINES: usize = 3;
const HEADING_BYTES: usize = 200;
const OUTPUT_EDGE_LINES: usize = 20;
const TYPED_EDGE_LINES: usize = 8;
const UNFOLDED_EDGE_LINES: usize = 150;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StepView {
    pub number: usize,
    /// The command's first line, which stays pinned.
    pub heading: String,
    pub heading_highlighted: bool,
    pub exit_code: Option<i64>,
    pub user: Vec<Part>,
    pub prose: Vec<Part>,
    /// What the heading does not show of the command.
    pub command: Vec<Part>,
    pub output: Vec<Part>,
    pub after: Vec<Part>,
}

/// Which steps to fetch, by number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reach {
    Around(usize),
    Before(usize),
    After(usize),
}

pub struct Transcript<'a> {
    pub session: &'a Session,
    pub verifier: &'a Verifier<'a>,
    pub highlight: Option<&'a Span>,
    /// Whether to work out which parts of the output the agent wrote.
    pub traced: bool,
}

impl Transcript<'_> {
    pub fn steps(&self, reach: Reach) -> Vec<StepView> {
        match reach {
            Reach::After(number) => self.after(number, PAGE_LINES),
            Reach::Before(number) => self.before(number, PAGE_LINES),
            Reach::Around(number) => {
                let mut steps = self.before(number, FIRST_PAGE_LINES);
                let unspent = if steps.is_empty() {
                    FIRST_PAGE_LINES
                } else {
                    0
                };
                steps.extend(self.step(number));
                steps.extend(self.after(number, FIRST_PAGE_LINES + unspent));
                steps
            }
        }
    }

    /// The lines of a gap: all of them, or both ends around a smaller gap.
    pub fn unfold(&self, number: usize, field: Field, bytes: Range<usize>) -> Vec<Part> {
        self.parts(number, field, bytes, UNFOLDED_EDGE_LINES)
    }

    /// Checks the text that the reviewer selected.
    pub fn selected(&self, number: usize, field: Field, bytes: Range<usize>) -> Quote {
        let text = step_at(self.session, number).map_or("", |step| step.text(field));
        let bytes = text.floor_char_boundary(bytes.start)..text.floor_char_boundary(bytes.end);
        let quote = Quote::of(
            Some(self.verifier),
            &self.verifier.cite_selection(number, field, bytes),
        );
        Quote {
            text: strip_ansi(&quote.text).trim().to_owned(),
            ..quote
        }
    }

    fn after(&self, number: usize, budget: usize) -> Vec<StepView> {
        self.page(number + 1..=self.session.steps.len(), budget)
    }

    fn before(&self, number: usize, budget: usize) -> Vec<StepView> {
        let mut steps = self.page((1..number.min(self.session.steps.len() + 1)).rev(), budget);
        steps.reverse();
        steps
    }

    fn page(&self, numbers: impl Iterator<Item = usize>, budget: usize) -> Vec<StepView> {
        let (mut steps, mut lines) = (Vec::new(), 0);
        for step in numbers.filter_map(|number| self.step(number)) {
            lines += STEP_LINES
                + step.user.len()
                + step.prose.len()
                + step.command.len()
                + step.output.len()
                + step.after.len();
            steps.push(step);
            if lines >= budget {
                break;
            }
        }
        steps
    }

    fn step(&self, number: usize) -> Option<StepView> {
        let step = step_at(self.session, number)?;
        let first_line = step
            .command
            .split_inclusive('\n')
            .next()
            .unwrap_or_default();
        let shown_by_heading = if first_line.len() <= HEADING_BYTES {
            first_line.len()
        } else {
            0
        };
        let parts =
            |field, from, edge_lines| self.parts(number, field, from..usize::MAX, edge_lines);
        let highlight = self.highlight_in(number, Field::Command);
        Some(StepView {
            number,
            heading: clip(first_line.trim_end(), HEADING_BYTES),
            heading_highlighted: highlight.is_some_and(|bytes| bytes.start < shown_by_heading),
            exit_code: step.exit_code,
            user: parts(Field::User, 0, TYPED_EDGE_LINES),
            prose: parts(Field::Prose, 0, TYPED_EDGE_LINES),
            command: parts(Field::Command, shown_by_heading, TYPED_EDGE_LINES),
            output: parts(Field::Output, 0, OUTPUT_EDGE_LINES),
            after: parts(Field::After, 0, TYPED_EDGE_LINES),
        })
    }

    fn parts(
        &self,
        number: usize,
        field: Field,
        bytes: Range<usize>,
        edge_lines: usize,
    ) -> Vec<Part> {
        let Some(step) = step_at(self.session, number) else {
            return Vec::new();
        };
        let (text, highlight) = (step.text(field), self.highlight_in(number, field));
        let mut authored = if self.traced && field == Field::Output {
            self.verifier.authored(number)
        } else {
            Vec::new()
        };
        let is_cited = |span: &Authored| {
            highlight
                .as_ref()
                .is_some_and(|cited| span.bytes.contains(&cited.start))
        };
        authored.retain(|span| is_cited(span) || !is_passing_mention(text, span));
        let excerpt = Excerpt {
            text,
            authored: &authored,
            highlight,
        };
        excerpt.parts(bytes, edge_lines)
    }

    fn highlight_in(&self, number: usize, field: Field) -> Option<Range<usize>> {
        let span = self
            .highlight
            .filter(|span| span.step == number && span.field == field)?;
        Some(span.bytes.clone())
    }
}

pub(super) fn step_at(session: &Session, number: usize) -> Option<&Step> {
    session.steps.get(number.checked_sub(1)?)
}

pub(super) fn span_text<'a>(session: &'a Session, span: &Span) -> &'a str {
    let text = step_at(session, span.step).map(|step| step.text(span.field));
    text.and_then(|text| text.get(span.bytes.clone()))
        .unwrap_or_default()
}

/// One typed word within a line, such as the program's name in its error. A tint there is noise.
fn is_passing_mention(output: &str, span: &Authored) -> bool {
    let (before, after) = (&output[..span.bytes.start], &output[span.bytes.end..]);
    let fills_line = (before.is_empty() || before.ends_with('\n'))
        && (after.is_empty() || after.starts_with(['\r', '\n']));
    span.reason == Reason::InCommand
        && !fills_line
        && !output[span.bytes.clone()].contains(char::is_whitespace)
}
