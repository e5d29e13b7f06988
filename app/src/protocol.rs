//! What the page and its worker say to each other.
//!
//! A message is an array: one JSON text, then any attachments, which cross without a copy.

pub mod report;

use groundsheet_answers::{Judgement, Piece};
use groundsheet_desk::queue::Row;
use groundsheet_desk::sheet::{Reach, Viewing};
use groundsheet_exchange::{Choice, Export};
use groundsheet_formats::{Diagnostic, Options};
use groundsheet_labels::Event;
use groundsheet_verifier::{Field, Span};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::ops::Range;
use wasm_bindgen::prelude::*;
use web_sys::js_sys::Array;

#[derive(Debug, Serialize, Deserialize)]
pub enum Request {
    /// Forgets the study. Later updates carry this number, so the page can drop older ones.
    Begin {
        study: u32,
    },
    /// Each file's blob is attached.
    Load(Vec<FileInfo>),
    Remove {
        key: String,
    },
    SetOptions(Options),
    Events(Vec<Event>),
    Ask {
        ticket: u32,
        question: Question,
    },
}

/// Each variant names the type of its answer.
#[derive(Debug, Serialize, Deserialize)]
pub enum Question {
    /// `Option<Worksheet>`
    Worksheet {
        position: usize,
        viewing: Viewing,
        patient: bool,
    },
    /// `Vec<StepView>`
    Steps { at: Spot, reach: Reach },
    /// `Vec<Part>`
    Unfold { at: Spot, stretch: Stretch },
    /// `Quote`
    Selection { at: Spot, stretch: Stretch },
    /// [`AnswerRows`]
    AnswerRows { from: usize },
    /// `Vec<Grade>`
    Grades,
    /// `Option<AnswerRecord>`
    AnswerRecord {
        position: usize,
        content_hash: String,
    },
    /// `Option<AnswerSheet>`
    AnswerSheet {
        position: usize,
        content_hash: String,
        by_model: Option<Judgement>,
    },
    /// [`FileName`], with the file attached. Each position comes with why it is undecided.
    Residue(Vec<(usize, String)>),
    /// [`Hits`]
    Search { needle: String, from: usize },
    /// [`FileName`], with the file attached.
    Export(Export),
    /// [`Shared`]
    Link { choice: Choice, base: String },
    /// [`FileName`], with the file attached. The app's own HTML is attached to the question.
    Pack(Choice),
    /// What the order wants.
    Report(Box<report::Order>),
}

/// A session, and the text highlighted in it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Spot {
    pub position: usize,
    pub highlight: Option<Span>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct AnswerRows {
    pub rows: Vec<groundsheet_answers::Row>,
    pub is_last: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct AnswerSheet {
    pub id: String,
    pub question: String,
    pub answer: Vec<Piece>,
    pub source: Vec<Piece>,
}

/// Some bytes of one step's text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stretch {
    pub step: usize,
    pub field: Field,
    pub bytes: Range<usize>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Hits {
    pub positions: Vec<usize>,
    /// Where to go on from, if sessions are left.
    pub next: Option<usize>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct FileName(pub String);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Shared {
    /// What it holds, in words.
    pub holds: String,
    /// The link, unless it would be too long.
    pub url: Option<String>,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Reply {
    /// Unless it failed, the answer's JSON is attached, then any file.
    Answer {
        ticket: u32,
        failure: Option<String>,
    },
    Update {
        study: u32,
        update: Update,
    },
    Crashed(String),
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Update {
    Read {
        rows: Vec<(usize, Row)>,
        total: usize,
        events: Vec<Event>,
        /// What is still unread may make any of these rows blind.
        provisional: bool,
        progress: Progress,
    },
    Finished(Contents),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    pub file: String,
    pub share: f64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FileInfo {
    pub key: String,
    pub name: String,
    pub in_folder: bool,
    /// When it was added, and its place among the files added with it. A source's files have 0.
    pub added: (u64, usize),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct FileSummary {
    pub key: String,
    pub name: String,
    /// What it held, in words. Empty if nothing in it was part of a study.
    pub holds: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Contents {
    pub files: Vec<FileSummary>,
    /// Files that a newer one of the same name has just replaced.
    pub replaced: Vec<FileInfo>,
    pub diagnostics: Vec<Diagnostic>,
    pub answers: usize,
}

pub fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect_throw("the page's own types serialise")
}

pub fn from_json<T: DeserializeOwned>(json: &JsValue) -> Result<T, String> {
    serde_json::from_str(&json.as_string().unwrap_or_default()).map_err(|error| error.to_string())
}

pub fn wrap(message: &impl Serialize, attachments: impl IntoIterator<Item = JsValue>) -> Array {
    [to_json(message).into()]
        .into_iter()
        .chain(attachments)
        .collect()
}

pub fn unwrap<T: DeserializeOwned>(data: JsValue) -> Result<(T, Vec<JsValue>), String> {
    let mut parts = data.unchecked_into::<Array>().into_iter();
    Ok((
        from_json(&parts.next().unwrap_or_default())?,
        parts.collect(),
    ))
}
