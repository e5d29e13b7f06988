//! A folded text with its lines. Positions are offsets into the folded text until a result is
//! reported, when [`Folded::raw_ranges`] takes them back to the original.

use super::fold::{Escapes, fold_lines};
use super::joined::Joined;
use super::word_index::WordIndex;
use std::cell::OnceCell;
use std::ops::Range;

/// A line that is not blank. `\r` and a decoded `\n` end a line too.
pub(crate) struct Line {
    pub folded: Range<usize>,
    pub raw: Range<usize>,
    pub decoded: bool,
}

pub(crate) struct Folded<'a> {
    pub raw: &'a str,
    pub text: String,
    pub lines: Vec<Line>,
    pub word_index: WordIndex,
    joined: OnceCell<Joined>,
}

impl<'a> Folded<'a> {
    pub fn new(raw: &'a str, escapes: Escapes) -> Self {
        let (text, lines) = fold_lines(raw, escapes, |_, _| {});
        Self {
            raw,
            text,
            lines,
            word_index: WordIndex::default(),
            joined: OnceCell::new(),
        }
    }

    pub fn line(&self, index: usize) -> &str {
        &self.text[self.lines[index].folded.clone()]
    }

    pub fn line_at(&self, offset: usize) -> usize {
        self.lines
            .partition_point(|line| line.folded.start <= offset)
            .saturating_sub(1)
    }

    /// The lines that a range, which is not empty, touches.
    pub fn lines_of(&self, range: &Range<usize>) -> Range<usize> {
        let first = self.line_at(range.start);
        let is_within = self
            .lines
            .get(first)
            .is_some_and(|line| range.end <= line.folded.end);
        first..1 + if is_within {
            first
        } else {
            self.line_at(range.end - 1)
        }
    }

    /// The range, grown to whole lines.
    pub fn whole_lines(&self, range: &Range<usize>) -> Range<usize> {
        let lines = self.lines_of(range);
        self.lines[lines.start].folded.start..self.lines[lines.end - 1].folded.end
    }

    /// Whether a line starts here, or its text after a viewer's line number.
    pub fn starts_line(&self, offset: usize) -> bool {
        let index = self.line_at(offset);
        offset == self.lines[index].folded.start || offset == self.body(index).start
    }

    pub fn is_whole(&self, range: &Range<usize>) -> bool {
        self.whole_lines(range).end == range.end && self.starts_line(range.start)
    }

    /// The line without a viewer's line number.
    pub fn body(&self, index: usize) -> Range<usize> {
        let line = &self.lines[index].folded;
        line.start + super::joined::number_len(self, index)..line.end
    }

    /// The text with line numbers and hard wraps taken out.
    pub fn joined(&self) -> &Joined {
        self.joined.get_or_init(|| Joined::new(self))
    }

    /// The original bytes of a folded range that is not empty.
    pub fn raw_range(&self, range: &Range<usize>) -> Range<usize> {
        self.raw_ranges(std::slice::from_ref(range)).swap_remove(0)
    }

    /// The same for sorted ranges, folding each line again at most once.
    pub fn raw_ranges(&self, ranges: &[Range<usize>]) -> Vec<Range<usize>> {
        let mut known = (usize::MAX, Vec::new());
        let mut origin = |offset: usize| {
            let index = self.line_at(offset);
            if known.0 != index {
                known = (index, self.origins(index));
            }
            let line = &self.lines[index];
            let within = known.1.get(offset - line.folded.start);
            within.cloned().unwrap_or(line.raw.end..line.raw.end)
        };
        let raw = |range: &Range<usize>| {
            let start = origin(range.start).start;
            start..origin(range.end - 1).end.max(start)
        };
        ranges.iter().map(raw).collect()
    }

    /// The folded text that came from these original bytes, if any did.
    pub fn folded_range(&self, raw: &Range<usize>) -> Option<Range<usize>> {
        let offset = |at: usize| {
            let index = self.lines.partition_point(|line| line.raw.end <= at);
            self.lines.get(index).map_or(self.text.len(), |line| {
                line.folded.start
                    + self
                        .origins(index)
                        .partition_point(|origin| origin.end <= at)
            })
        };
        let start = offset(raw.start);
        let text = self.text.get(start..offset(raw.end))?;
        let start = start + text.len() - text.trim_start().len();
        Some(start..start + text.trim().len()).filter(|range| !range.is_empty())
    }

    /// For each folded byte of a line, the original bytes that it came from.
    fn origins(&self, index: usize) -> Vec<Range<usize>> {
        let line = &self.lines[index];
        let escapes = if line.decoded {
            Escapes::Decode
        } else {
            Escapes::Keep
        };
        let mut origins = Vec::with_capacity(line.folded.len() + 1);
        fold_lines(&self.raw[line.raw.clone()], escapes, |offset, raw| {
            origins.truncate(offset);
            origins.push(line.raw.start + raw.start..line.raw.start + raw.end);
        });
        origins.truncate(line.folded.len());
        origins
    }
}
