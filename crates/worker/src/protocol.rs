//! What the page and its worker say to each other.

use crate::encoding::as_json;
use crate::questions::AnyQuestion;
use groundsheet_desk::queue::SessionSummary;
use groundsheet_formats::{Diagnostic, Options};
use groundsheet_labels::Event;
use serde::{Deserialize, Serialize};

#[derive(Debug, Serialize, Deserialize)]
pub enum Request {
    /// Forgets the study. Later updates carry this number, so the page can drop older ones.
    Begin {
        study: u32,
    },
    /// Each file's bytes are attached.
    Load(Vec<FileInfo>),
    Remove {
        key: String,
    },
    SetOptions(#[serde(with = "as_json")] Options),
    Events(#[serde(with = "as_json")] Vec<Event>),
    Ask {
        ticket: u32,
        question: Box<AnyQuestion>,
    },
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Reply {
    /// Unless it failed, the [`EncodedAnswer`](crate::questions::EncodedAnswer) is attached.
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
        /// New and changed sessions, by position.
        rows: Vec<(usize, SessionSummary)>,
        total: usize,
        #[serde(with = "as_json")]
        events: Vec<Event>,
        /// What is still unread may make any of these rows blind.
        provisional: bool,
        progress: LoadProgress,
    },
    Finished(Contents),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LoadProgress {
    pub file: String,
    pub share: f64,
}

/// The browser stores this beside each file, so it only ever gains fields.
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
