//! Finished wording and layout, for a terminal, a file or the page to draw.
//!
//! Every string is plain text, and may hold names from the user's files.

use crate::Picture;
use groundsheet_stats::Estimate;
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;
use std::sync::Arc;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Document {
    pub title: String,
    /// One sentence.
    pub answer: String,
    /// One more, on what the answer stands on.
    pub finding: Option<String>,
    pub next_step: Option<NextStep>,
    pub pictures: Vec<Picture>,
    /// What a reader has to know before trusting the answer.
    pub caveats: Vec<String>,
    pub sections: Vec<Section>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct NextStep {
    pub text: String,
    /// With `…` for the parts that only the user knows.
    pub command: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Section {
    pub title: String,
    /// What it holds, for a reader who sees it folded. Neither this nor the title has users' text.
    pub gist: String,
    /// Only what the reader asked for starts unfolded.
    pub is_open: bool,
    pub blocks: Vec<Block>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Block {
    Text(String),
    /// How to read the figures.
    Note(String),
    Verdict {
        tone: Tone,
        headline: String,
        text: String,
    },
    Table(Table),
}

/// A tint. The words always say the same thing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tone {
    #[default]
    Plain,
    Good,
    Doubtful,
    Bad,
    Faint,
}

impl Tone {
    /// The class that a stylesheet knows it by.
    pub fn class(self) -> &'static str {
        match self {
            Self::Plain => "tone-plain",
            Self::Good => "tone-good",
            Self::Doubtful => "tone-doubtful",
            Self::Bad => "tone-bad",
            Self::Faint => "tone-faint",
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Table {
    pub caption: String,
    pub columns: Vec<Cell>,
    /// How many cells at the start of each row name it.
    pub row_headers: usize,
    pub rows: Vec<Vec<Cell>>,
    /// A confusion matrix: small, and set beside its neighbours.
    pub is_matrix: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cell {
    pub text: String,
    /// An interval, a definition, or the reason for a dash.
    pub detail: Option<String>,
    pub plot: Option<Plot>,
    pub tone: Tone,
    /// How many sessions the cell opens.
    pub opens: usize,
    /// They stay where the document was made; a reader elsewhere asks for a [`Selection`].
    #[serde(skip)]
    pub sessions: Vec<Arc<str>>,
}

/// An interval on a track. Each position is a percentage of the track's length.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plot {
    pub low: f32,
    pub value: f32,
    pub high: f32,
    /// A line to compare the interval with.
    pub mark: Option<f32>,
}

impl Section {
    pub(crate) fn open_if(self, is_open: bool) -> Self {
        Self { is_open, ..self }
    }
}

impl Plot {
    pub(crate) fn new(estimate: &Estimate, track: RangeInclusive<f64>, mark: Option<f64>) -> Self {
        let place = |value: f64| {
            let share = (value - track.start()) / (track.end() - track.start());
            (1000.0 * share.clamp(0.0, 1.0)).round() as f32 / 10.0
        };
        Self {
            low: place(estimate.low),
            value: place(estimate.value),
            high: place(estimate.high),
            mark: mark.map(place),
        }
    }

    /// The positions as CSS custom properties.
    pub fn style(&self) -> String {
        let (low, value, high) = (self.low, self.value, self.high);
        let mark = self.mark.unwrap_or_default();
        format!("--low:{low}%;--value:{value}%;--high:{high}%;--mark:{mark}%")
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct CellAddress {
    pub section: usize,
    pub block: usize,
    pub row: usize,
    pub column: usize,
}

/// The sessions behind a cell.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Selection {
    pub title: String,
    pub ids: Vec<String>,
}

impl Document {
    pub fn selection(&self, at: CellAddress) -> Option<Selection> {
        let Block::Table(table) = self.sections.get(at.section)?.blocks.get(at.block)? else {
            return None;
        };
        let cell = table.rows.get(at.row)?.get(at.column)?;
        Some(Selection {
            title: table.name_of(at.row, at.column),
            ids: cell.sessions.iter().map(ToString::to_string).collect(),
        })
    }
}

impl Table {
    /// What a cell is, out of its table.
    fn name_of(&self, row: usize, column: usize) -> String {
        let headers = self.rows[row].iter().take(self.row_headers);
        let names = headers.chain(self.columns.get(column));
        let names: Vec<&str> = names.map(|cell| cell.text.as_str()).collect();
        format!("{}: {}", self.caption, names.join(", "))
    }
}
