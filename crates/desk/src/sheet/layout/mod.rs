//! Shows a text as what it is: Markdown, JSON, a patch or a tool's call.
//!
//! A layout never rewrites. It only says which ranges of the original stand on which row, so
//! highlights and selections keep their byte offsets, and no text can become markup.

mod call;
mod json;
mod markdown;
mod patch;

pub(super) use call::call;
pub(super) use markdown::{Tags, markdown};

use serde::{Deserialize, Serialize};
use std::ops::Range;
use strum::IntoStaticStr;

/// A layout reads its whole text, so a larger one is drawn plain, and only where it is in view.
const MOST_BYTES: usize = 256_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum LineKind {
    #[default]
    Plain,
    Blank,
    Heading,
    Bullet,
    Numbered,
    Quote,
    Code,
    /// Its cells are parted by [`Style::Bar`].
    TableRow,
    /// An HTML comment, as issue templates have.
    Comment,
    /// The first argument of an item in a list.
    Item,
    /// Lines of a patch, which have their own signs.
    FileHeader,
    Hunk,
    Added,
    Removed,
    /// Lines of an edit's two texts, which have none.
    New,
    Old,
    Same,
}

impl LineKind {
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub(super) fn is_change(self) -> bool {
        matches!(self, Self::Added | Self::Removed | Self::New | Self::Old)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Style {
    #[default]
    Plain,
    Strong,
    Emphasis,
    Code,
    Key,
    Bar,
}

#[derive(Clone, Default)]
pub(super) struct Row {
    pub kind: LineKind,
    pub indent: usize,
    /// The line of an output that starts here.
    pub number: Option<usize>,
    pub runs: Vec<(Range<usize>, Style)>,
    /// Stands in for runs, where the words come from outside the text.
    pub borrowed: String,
}

impl Row {
    fn of(kind: LineKind, bytes: Range<usize>) -> Self {
        Self {
            kind,
            runs: vec![(bytes, Style::Plain)],
            ..Self::default()
        }
    }

    /// From its first run to its last.
    pub fn bytes(&self) -> Range<usize> {
        let ends = self.runs.first().zip(self.runs.last());
        ends.map_or(0..0, |(first, last)| first.0.start..last.0.end)
    }

    pub fn shows(&self, bytes: &Range<usize>) -> bool {
        self.runs.iter().any(|(run, _)| overlap(run, bytes))
    }
}

/// A terminal's colour codes are a layout of their own, and a row must not end inside one.
pub(super) fn can_lay_out(text: &str) -> bool {
    text.len() <= MOST_BYTES && !text.contains('\x1b')
}

/// Line for line, with patches marked and JSON indented.
pub(super) fn verbatim(text: &str) -> Vec<Row> {
    let mut rows = Vec::new();
    for (row, number) in patch::marked(text, 0..text.len()).into_iter().zip(1..) {
        let first = rows.len();
        if row.kind == LineKind::Plain && json::is_crowded(&text[row.bytes()]) {
            json::indent(text, row.bytes(), &mut rows);
        } else {
            rows.push(row);
        }
        rows[first].number = Some(number);
    }
    rows
}

/// Whether an answer is data or a patch, in which Markdown's marks mean something else.
pub(super) fn is_data(text: &str) -> bool {
    let starts = ["diff ", "--- ", "*** Begin", "Index: ", "{", "[{", "[\""];
    starts
        .iter()
        .any(|start| text.trim_start().starts_with(start))
}

fn overlap(a: &Range<usize>, b: &Range<usize>) -> bool {
    a.start.max(b.start) < a.end.min(b.end)
}

/// Each line of a stretch of the text, without its ending.
fn lines(text: &str, within: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let mut at = within.start;
    text[within].split_inclusive('\n').map(move |line| {
        let start = at;
        at += line.len();
        start..start + line.trim_end_matches(['\n', '\r']).len()
    })
}
