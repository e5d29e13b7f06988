//! What the page and its worker say to each other.
//!
//! A message is an array: one value in postcard's encoding, then any attachments, which cross
//! without a copy. That encoding names no fields, so a type that may leave one out when it is
//! written (`skip_serializing_if`, `flatten`) has to cross [`as_json`].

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
use web_sys::js_sys::{Array, Uint8Array};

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
    SetOptions(#[serde(with = "as_json")] Options),
    Events(#[serde(with = "as_json")] Vec<Event>),
    Ask {
        ticket: u32,
        question: Question,
    },
}

/// Each variant names the type of its answer.
#[derive(Debug, Serialize, Deserialize)]
pub enum Question {
    /// `Vec<Heading>`. The first bytes of the file are attached to the question.
    Headings { file: String },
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

/// A session of a file that is still on its way.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Heading {
    pub id: String,
    pub title: String,
}

/// A session, and the text highlighted in it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Spot {
    pub position: usize,
    pub highlight: Option<Span>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct AnswerRows {
    pub rows: Vec<groundsheet_answers::GradedAnswer>,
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
    /// Unless it failed, the encoded answer is attached, then any file.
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
        #[serde(with = "as_json")]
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

pub fn encode(value: &impl Serialize) -> JsValue {
    let bytes = postcard::to_allocvec(value).expect_throw("the page's own types serialise");
    Uint8Array::from(bytes.as_slice()).into()
}

pub fn decode<T: DeserializeOwned>(bytes: &JsValue) -> Result<T, String> {
    postcard::from_bytes(&Uint8Array::new(bytes).to_vec()).map_err(|error| error.to_string())
}

pub fn wrap(message: &impl Serialize, attachments: impl IntoIterator<Item = JsValue>) -> Array {
    [encode(message)].into_iter().chain(attachments).collect()
}

pub fn unwrap<T: DeserializeOwned>(data: JsValue) -> Result<(T, Vec<JsValue>), String> {
    let parts: Array = data.unchecked_into();
    Ok((decode(&parts.shift())?, parts.to_vec()))
}

pub mod as_json {
    use crate::json::{from_json, to_json};
    use serde::de::{DeserializeOwned, Error};
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<S: Serializer>(value: &impl Serialize, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(&to_json(value))
    }

    pub fn deserialize<'de, D: Deserializer<'de>, T: DeserializeOwned>(
        from: D,
    ) -> Result<T, D::Error> {
        from_json(<&str>::deserialize(from)?).map_err(Error::custom)
    }
}
