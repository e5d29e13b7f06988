//! A screenful or two of steps at a time.

use super::excerpt::{Excerpt, Gap, Part, Stretch};
use super::layout::{self, Row, Tags};
use super::passage::{self, Said};
use super::{Quote, Source, Speaker};
use groundsheet_verifier::{
    Authored, Field, Reason, Session, Span, Step, ToolKind, Verifier, clip, strip_ansi,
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
const OUTPUT_EDGE_LINES: usize = 14;
/// For a file on view, an editor's replay or a to-do list: none is a result.
const GLIMPSE_EDGE_LINES: usize = 3;
const TYPED_EDGE_LINES: usize = 8;
const SAID_EDGE_LINES: usize = 20;
const UNFOLDED_EDGE_LINES: usize = 150;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct StepView {
    pub number: usize,
    /// The command's first line, which stays pinned.
    pub heading: String,
    pub heading_highlighted: bool,
    pub exit_code: Option<i64>,
    pub before: Vec<Passage>,
    /// What the heading does not show of the command.
    pub command: Vec<Part>,
    pub output: Vec<Part>,
    pub after: Vec<Passage>,
}

/// One turn of the conversation.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Passage {
    pub speaker: Speaker,
    pub source: Source,
    pub parts: Vec<Part>,
    /// A submission that is data or a patch.
    pub is_verbatim: bool,
    /// The last that the agent said.
    pub is_answer: bool,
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
            Reach::Around(_) if self.session.steps.is_empty() => vec![StepView {
                after: self.passages(0, passage::without_calls(self.session), true),
                ..StepView::default()
            }],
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
    pub fn unfold(&self, gap: &Gap) -> Vec<Part> {
        let excerpt = self.excerpt(&gap.stretch);
        match gap.is_laid_out.then(|| self.rows(&excerpt)).flatten() {
            Some(rows) => excerpt.row_parts(&rows, gap.hidden.clone(), UNFOLDED_EDGE_LINES),
            None => excerpt.parts(gap.hidden.clone(), UNFOLDED_EDGE_LINES),
        }
    }

    /// Checks the text that the reviewer selected.
    pub fn selected(&self, number: usize, field: Field, bytes: Range<usize>) -> Quote {
        let text = Source::Step(field).text(self.session, number);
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
            let said = step.before.iter().chain(&step.after);
            lines += STEP_LINES + step.command.len() + step.output.len();
            lines += said.map(|passage| passage.parts.len()).sum::<usize>();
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
        let parts = |field, start, edge_lines| {
            let (source, bytes) = (Source::Step(field), start..step.text(field).len());
            self.parts(
                &Stretch {
                    step: number,
                    source,
                    bytes,
                },
                edge_lines,
            )
        };
        let (typed_edge_lines, output_edge_lines) = match step.kind() {
            ToolKind::View | ToolKind::Edit => (TYPED_EDGE_LINES, GLIMPSE_EDGE_LINES),
            ToolKind::Notes => (GLIMPSE_EDGE_LINES, OUTPUT_EDGE_LINES),
            _ => (TYPED_EDGE_LINES, OUTPUT_EDGE_LINES),
        };
        let is_last = number == self.session.steps.len();
        let highlight = self.highlight_in(number, Field::Command);
        Some(StepView {
            number,
            heading: clip(first_line.trim_end(), HEADING_BYTES),
            heading_highlighted: highlight.is_some_and(|bytes| bytes.start < shown_by_heading),
            exit_code: step.exit_code,
            before: self.passages(number, passage::before_call(self.session, number), false),
            command: parts(Field::Command, shown_by_heading, typed_edge_lines),
            output: parts(Field::Output, 0, output_edge_lines),
            after: self.passages(number, passage::after_call(self.session, number), is_last),
        })
    }

    fn passages(&self, step: usize, said: Vec<Said>, are_last: bool) -> Vec<Passage> {
        let may_answer = |said: &Said| !matches!(said.speaker, Speaker::User | Speaker::Harness);
        let answer = said.iter().rposition(may_answer).filter(|_| are_last);
        let passage = |(
            index,
            Said {
                speaker,
                source,
                bytes,
            },
        )| Passage {
            speaker,
            source,
            parts: self.parts(
                &Stretch {
                    step,
                    source,
                    bytes,
                },
                SAID_EDGE_LINES,
            ),
            is_verbatim: source == Source::Submission
                && layout::is_data(source.text(self.session, step)),
            is_answer: answer == Some(index),
        };
        said.into_iter().enumerate().map(passage).collect()
    }

    fn parts(&self, stretch: &Stretch, edge_lines: usize) -> Vec<Part> {
        if stretch.bytes.is_empty() {
            return Vec::new();
        }
        let excerpt = self.excerpt(stretch);
        match self.rows(&excerpt).filter(|rows| excerpt.can_show(rows)) {
            Some(rows) => excerpt.row_parts(&rows, 0..rows.len(), edge_lines),
            None => excerpt.parts(stretch.bytes.clone(), edge_lines),
        }
    }

    fn rows(&self, excerpt: &Excerpt<'_>) -> Option<Vec<Row>> {
        let (
            text,
            Stretch {
                step,
                source,
                bytes,
            },
        ) = (excerpt.text, excerpt.stretch.clone());
        text.get(bytes.clone())
            .filter(|text| !text.is_empty() && layout::can_lay_out(text))?;
        Some(match source {
            Source::Step(Field::Output) => layout::verbatim(text),
            Source::Step(Field::Command) => {
                layout::call(self.session, step, bytes, excerpt.highlight.as_ref())
            }
            Source::Submission if layout::is_data(text) => layout::verbatim(text),
            Source::Submission => layout::markdown(text, bytes, Tags::Keep),
            _ => layout::markdown(text, bytes, Tags::Drop),
        })
    }

    fn excerpt<'a>(&'a self, stretch: &'a Stretch) -> Excerpt<'a> {
        let (number, field) = (stretch.step, stretch.source.field());
        let text = stretch.source.text(self.session, number);
        let highlight = field.and_then(|field| self.highlight_in(number, field));
        let mut authored = if self.traced && field == Some(Field::Output) {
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
        Excerpt {
            text,
            stretch,
            authored,
            highlight,
        }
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
