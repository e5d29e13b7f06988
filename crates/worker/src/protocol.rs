//! What the page and its worker say to each other.

use crate::encoding::as_json;
use crate::questions::{AnyQuestion, LearntRisk};
use groundsheet_desk::queue::SessionSummary;
use groundsheet_desk::words::count;
use groundsheet_formats::{Diagnostic, Options};
use groundsheet_labels::{Event, same_rater};
use groundsheet_verifier::GateSettings;
use serde::{Deserialize, Serialize};

#[derive(Debug, Serialize, Deserialize)]
pub enum Request {
    /// Forgets the study. Later updates carry this number, so the page can drop older ones.
    Begin {
        study: u32,
    },
    /// Each file's bytes are attached.
    Load(Vec<FileInfo>),
    /// Changes how a file's labels are merged.
    Amend(FileInfo),
    Remove {
        key: String,
    },
    SetOptions(#[serde(with = "as_json")] Options),
    /// What the user has told the gate in this browser.
    SetGate(#[serde(with = "as_json")] GateSettings),
    /// Grades the answers by the rules alone again.
    ForgetModel,
    /// Work done in this browser.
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

        /// What is still unread may make any of these rows blind.
        provisional: bool,
        progress: LoadProgress,
    },
    /// The file that is about to be read asks to be labelled blind.
    BlindPack {
        key: String,
    },
    /// What the files have changed in the log.
    Labels {
        #[serde(with = "as_json")]
        added: Vec<Event>,
        #[serde(with = "as_json")]
        removed: Vec<Event>,
    },
    /// Comes before the last rows, so that the list is put in order once.
    Risk(LearntRisk),
    /// Every answer record.
    Answers(Vec<SessionSummary>),
    Finished(Contents),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LoadProgress {
    pub file: String,
    pub share: f64,
}

/// The browser stores this beside each file, so it only ever gains fields.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct FileInfo {
    pub key: String,
    pub name: String,
    pub in_folder: bool,
    /// When it was added, and its place among the files added with it. A source's files have 0.
    pub added: (u64, usize),
    /// What to do if it is another version of an earlier file. `None` asks, unless nothing is lost.
    pub on_clash: Option<ClashChoice>,
    /// Pairs of a rater's name and the name to use in its place.
    pub renames: Vec<(String, String)>,
    /// Whether labels that an earlier version had, and this one lacks, are withdrawn.
    pub withdraws: Option<bool>,
}

impl FileInfo {
    /// Whether the page's address brought it, and will again.
    pub fn is_from_address(&self) -> bool {
        self.added.0 == 0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ClashChoice {
    Replace,
    KeepBoth,
}

/// Two versions of one file, by their keys.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Clash {
    pub old: String,
    pub new: String,
    /// How many of the old one's records the new one leaves out, cuts short or contradicts.
    pub lost: usize,
    /// If not, the new one was left out.
    pub is_replaced: bool,
}

/// What one file did to one rater's labels.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct RaterMerge {
    pub rater: String,
    /// How many were new.
    pub labels: usize,
    pub annotations: usize,
    /// On how many sessions it replaced what the rater had said.
    pub corrected: usize,
    /// How many sessions an earlier version had and this one lacks, and whether that withdraws them.
    pub lacking: usize,
    pub withdraws: bool,
    /// Whether the study had work under this name, and whether the file shares an act with it.
    pub is_known: bool,
    pub continues: bool,
}

impl RaterMerge {
    /// Whether the file may be by another person of the same name. `me` is who is labelling here.
    pub fn may_be_namesake(&self, me: &str) -> bool {
        self.labels > 0 && !self.continues && (self.is_known || same_rater(&self.rater, me))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct FileSummary {
    pub key: String,
    pub name: String,
    /// What it held, in words. Empty if nothing in it was part of a study.
    pub holds: String,
    pub merges: Vec<RaterMerge>,
}

impl FileSummary {
    /// What merging it did, such as `3 new labels by ann, 1 session corrected`.
    pub fn merged(&self) -> String {
        let words = |merge: &RaterMerge| {
            let news = [
                (merge.labels, "new label"),
                (merge.annotations, "new annotation"),
            ];
            let news = news.into_iter().filter(|&(number, _)| number > 0);
            let mut words =
                Vec::from_iter(news.map(|(number, noun)| count(number, noun))).join(" and ");
            if words.is_empty() {
                words += "nothing new";
            }
            words += &format!(" by {}", merge.rater);
            if merge.corrected > 0 {
                words += &format!(", {} corrected", count(merge.corrected, "session"));
            }
            words
        };
        Vec::from_iter(self.merges.iter().map(words)).join("; ")
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Contents {
    pub files: Vec<FileSummary>,
    /// Among the files that have just been added.
    pub clashes: Vec<Clash>,
    pub diagnostics: Vec<Diagnostic>,
    pub answers: usize,
    /// What the gate was told, by the files and by the user.
    #[serde(with = "as_json")]
    pub gate: GateSettings,
}
