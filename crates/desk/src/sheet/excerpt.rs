//! The lines of a text that are worth drawing: its head, its tail, and the context of each cited span.
//!
//! The cost is that of the lines shown, plus one count of the newlines in the gaps.

use super::paint::{Painter, Segment};
use super::{LineKind, Source};
use crate::words::{self, count};
use groundsheet_verifier::Authored;
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// A longer line is drawn in pieces, so that one huge line is windowed like many short ones.
const PIECE_BYTES: usize = 1000;
/// A piece gives up this much to end between two tokens.
const TOKEN_BYTES: usize = 200;
/// A gap of no more lines than this would take as much room as it saves.
pub(super) const SMALLEST_GAP: usize = 8;
pub(super) const CONTEXT_LINES: usize = 10;
pub(super) const MOST_CITED_LINES: usize = 100;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Part {
    Line(Line),
    Gap(Gap),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Line {
    /// `None` for the later pieces of a long line.
    pub number: Option<usize>,
    pub kind: LineKind,
    pub indent: usize,
    pub segments: Vec<Segment>,
    /// Words from outside the text, such as a line that an edit replaces. They follow the segments.
    pub borrowed: String,
}

impl Line {
    /// Says so, if the highlighted text is not all the environment's.
    pub fn byline(&self) -> Option<String> {
        let mut cited = self
            .segments
            .iter()
            .filter(|run| run.highlighted && !run.text.trim().is_empty());
        let (reason, typed_at) = cited.clone().rev().find_map(|run| run.author)?;
        let share = if cited.all(|run| run.author.is_some()) {
            ""
        } else {
            "partly "
        };
        let step = typed_at
            .map(|step| format!(", step {step}"))
            .unwrap_or_default();
        Some(format!(
            "{share}{}{step}",
            words::reason(reason).to_lowercase()
        ))
    }
}

/// Some bytes of one text, which are laid out together.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Stretch {
    pub step: usize,
    pub source: Source,
    pub bytes: Range<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Gap {
    pub(super) stretch: Stretch,
    /// Rows of a laid-out text, or else bytes.
    pub(super) hidden: Range<usize>,
    pub(super) is_laid_out: bool,
    lines: usize,
}

impl Gap {
    /// Such as `40 more lines`.
    pub fn size(&self) -> String {
        match self.lines {
            0 | 1 => count(self.hidden.len(), "more byte"),
            lines => count(lines, "more line"),
        }
    }
}

pub(super) struct Excerpt<'a> {
    pub text: &'a str,
    pub stretch: &'a Stretch,
    pub authored: Vec<Authored>,
    pub highlight: Option<Range<usize>>,
}

impl Excerpt<'_> {
    pub fn painter(&self) -> Painter<'_> {
        Painter::new(
            self.text,
            &self.authored,
            self.highlight.clone().unwrap_or_default(),
        )
    }

    pub fn gap(&self, hidden: Range<usize>, is_laid_out: bool, lines: usize) -> Part {
        Part::Gap(Gap {
            stretch: self.stretch.clone(),
            hidden,
            is_laid_out,
            lines,
        })
    }

    /// The parts of `within`, with `edge_lines` shown at each end.
    pub fn parts(&self, within: Range<usize>, edge_lines: usize) -> Vec<Part> {
        let within =
            self.text.floor_char_boundary(within.start)..self.text.floor_char_boundary(within.end);
        let mut painter = self.painter();
        let mut parts = Vec::new();
        let (mut at, mut number) = (within.start, 1 + self.newlines(0..within.start));
        for window in self.windows(&within, edge_lines) {
            if window.start > self.forward(at, SMALLEST_GAP) {
                let lines = self.newlines(at..window.start);
                parts.push(self.gap(at..window.start, false, lines));
                (at, number) = (window.start, number + lines);
            }
            while at < window.end.min(within.end) {
                let end = self.forward(at, 1).min(within.end);
                let shown = self.text[at..end].trim_end_matches(['\n', '\r']);
                let starts_line = at == 0 || self.text.as_bytes()[at - 1] == b'\n';
                let segments = painter.paint(at..at + shown.len());
                parts.push(Part::Line(Line {
                    number: starts_line.then_some(number),
                    segments,
                    ..Line::default()
                }));
                (at, number) = (end, number + self.newlines(at..end));
            }
        }
        parts
    }

    fn windows(&self, within: &Range<usize>, edge_lines: usize) -> Vec<Range<usize>> {
        let mut windows = vec![
            within.start..self.forward(within.start, edge_lines),
            self.back(within.end, edge_lines)..within.end,
        ];
        if let Some(cited) = self
            .highlight
            .as_ref()
            .filter(|cited| within.contains(&cited.start))
        {
            let start = self.text.floor_char_boundary(cited.start);
            let end = self
                .text
                .floor_char_boundary(cited.end)
                .min(self.forward(start, MOST_CITED_LINES));
            windows.push(self.back(start, CONTEXT_LINES)..self.forward(end, CONTEXT_LINES));
        }
        windows.sort_by_key(|window| window.start);
        windows
    }

    fn newlines(&self, bytes: Range<usize>) -> usize {
        memchr::memchr_iter(b'\n', &self.text.as_bytes()[bytes]).count()
    }

    fn forward(&self, from: usize, lines: usize) -> usize {
        (0..lines).fold(from, |at, _| {
            let limit = self.text.floor_char_boundary(at + PIECE_BYTES);
            self.text[at..limit]
                .find('\n')
                .map_or_else(|| self.token_start(limit), |newline| at + newline + 1)
        })
    }

    fn back(&self, from: usize, lines: usize) -> usize {
        (0..lines).fold(from, |at, _| {
            let limit = self.text.ceil_char_boundary(at.saturating_sub(PIECE_BYTES));
            let before = &self.text[limit..at];
            let before = before.strip_suffix('\n').unwrap_or(before);
            before
                .rfind('\n')
                .map_or_else(|| self.token_start(limit), |newline| limit + newline + 1)
        })
    }

    /// Moves a cut back to just after a space or a comma, if there is one near.
    fn token_start(&self, cut: usize) -> usize {
        if cut == self.text.len() {
            return cut;
        }
        let from = cut.saturating_sub(TOKEN_BYTES);
        let near = &self.text.as_bytes()[from..cut];
        let ends_token = |&byte: &u8| byte.is_ascii_whitespace() || byte == b',';
        near.iter()
            .rposition(ends_token)
            .map_or(cut, |at| from + at + 1)
    }
}
