//! The pictures at the head of a document. Each mark also says its figures in words.

use crate::{Plot, Tone};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Picture {
    pub title: String,
    /// How to read it or, with no marks, what it waits for.
    pub caption: String,
    pub chart: Chart,
    pub marks: Vec<Mark>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Chart {
    /// A lettered point for each mark.
    Scatter {
        across: Axis,
        up: Axis,
        points: Vec<[Plot; 2]>,
    },
    /// A bar for each mark, filled to this percentage.
    Progress(Vec<f32>),
    /// One bar, in which each mark has this many sessions.
    Stack(Vec<usize>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Axis {
    pub name: String,
    /// It runs from 0 to this percentage.
    pub end: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    pub name: String,
    pub text: String,
    pub tone: Tone,
}

impl Axis {
    pub(crate) fn ticks(&self) -> [String; 3] {
        [0, self.end / 2, self.end].map(|tick| format!("{tick}%"))
    }
}

/// What stands for a point on the chart and in its key. Numbers would read as ranks.
pub(crate) fn letter(point: usize) -> char {
    ('A'..='Z').nth(point).unwrap_or('?')
}
