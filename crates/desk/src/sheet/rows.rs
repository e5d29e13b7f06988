//! The rows of a laid-out text that are worth drawing: its ends, its first changes and what is cited.

use super::excerpt::{CONTEXT_LINES, Excerpt, Line, MOST_CITED_LINES, Part, SMALLEST_GAP};
use super::layout::Row;
use super::paint::{Painter, Segment};
use std::ops::Range;

const MOST_CHANGED_LINES: usize = 24;
const CHANGE_CONTEXT_LINES: usize = 2;
/// A longer row cannot be windowed, so its text is drawn plain.
const LONGEST_ROW: usize = 4000;

impl Row {
    pub(super) fn painted(&self, painter: &mut Painter<'_>) -> Line {
        let mut segments = Vec::new();
        for (run, style) in &self.runs {
            let painted = painter.paint(run.clone()).into_iter();
            segments.extend(painted.map(|segment| Segment {
                style: *style,
                ..segment
            }));
        }
        Line {
            number: self.number,
            kind: self.kind,
            indent: self.indent,
            segments,
            borrowed: self.borrowed.clone(),
        }
    }
}

impl Excerpt<'_> {
    /// A highlight may lie wholly in marks that the rows leave out, and must still be seen.
    pub fn can_show(&self, rows: &[Row]) -> bool {
        let cited = self
            .highlight
            .as_ref()
            .filter(|cited| self.stretch.bytes.contains(&cited.start));
        cited.is_none_or(|cited| rows.iter().any(|row| row.shows(cited)))
            && rows
                .iter()
                .all(|row| row.bytes().len() + row.borrowed.len() <= LONGEST_ROW)
    }

    /// The parts of the rows `within`, with `edge_lines` shown at each end.
    pub fn row_parts(&self, rows: &[Row], within: Range<usize>, edge_lines: usize) -> Vec<Part> {
        let first = within.start.min(rows.len());
        let rows = &rows[first..within.end.clamp(first, rows.len())];
        let mut shown = vec![false; rows.len()];
        let mut show = |around: usize, reach: usize| {
            shown[around.saturating_sub(reach)..rows.len().min(around + reach + 1)].fill(true);
        };
        let (mut changed, mut cited) = (0..MOST_CHANGED_LINES, 0..MOST_CITED_LINES);
        for (at, row) in rows.iter().enumerate() {
            let is_cited = self
                .highlight
                .as_ref()
                .is_some_and(|bytes| row.shows(bytes));
            if is_cited && cited.next().is_some() {
                show(at, CONTEXT_LINES);
            } else if row.kind.is_change() && changed.next().is_some() {
                show(at, CHANGE_CONTEXT_LINES);
            } else if at < edge_lines || rows.len() - at <= edge_lines {
                show(at, 0);
            }
        }
        let (mut painter, mut parts, mut at) = (self.painter(), Vec::new(), 0);
        for alike in shown.chunk_by(|a, b| a == b) {
            let end = at + alike.len();
            if alike[0] || alike.len() <= SMALLEST_GAP {
                parts.extend(
                    rows[at..end]
                        .iter()
                        .map(|row| Part::Line(row.painted(&mut painter))),
                );
            } else {
                parts.push(self.gap(first + at..first + end, true, alike.len()));
            }
            at = end;
        }
        parts
    }
}
