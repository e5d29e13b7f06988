//! What reading yields.

use crate::Diagnostic;
use crate::table::holds_verdicts;
use groundsheet_labels::{Event, Label};
use groundsheet_verifier::{GateSettings, Meta, Session, Verdict, content_hash};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq)]
pub enum Item {
    Record(Origin, Box<Record>),
    Diagnostic(Diagnostic),
}

/// Where a record came from.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Origin {
    /// A path with `/` separators. A zip's member is `archive.zip/path/inside`.
    pub file: String,
    /// Such as `line 12`. `None` means the whole file.
    pub place: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Record {
    /// A session, with the verdicts that its log stores beside it. Those belong to this session
    /// even when its id collides with another's.
    Session(Session, Vec<Verdict>),
    /// More steps for the session of the same id. Parts follow it in the order of their number.
    Continuation(Session, u32),
    Outcome(Evaluation),
    Verdict(Verdict),
    Benchmark(BenchmarkRow),
    Event(Event),
    Answer(AnswerRecord),
    Grade(Grade),
    /// What the user told the gate when the file was written.
    Settings(GateSettings),
}

/// What an evaluator recorded of one session, in a file of its own.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Evaluation {
    /// The trial's folder, which holds the session's log.
    pub folder: Option<String>,
    /// The ids that the session may have, if it is in no such folder.
    pub ids: Vec<String>,
    pub outcome: Option<String>,
    pub meta: Meta,
    /// It gives way to another reward file of its trial, as `reward.txt` does to `reward.json`.
    pub is_fallback: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stratum {
    Representative,
    Adversarial,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct BenchmarkRow {
    pub session_id: String,
    pub skill: Option<String>,
    pub outcome: Option<String>,
    pub stratum: Option<Stratum>,
    pub weight: Option<f64>,
    pub success_criterion: Option<String>,
    /// The other columns, as header and cell, in the file's order.
    pub extra: Vec<(String, String)>,
}

/// How the header of an audit's column starts. The rest is the id of the draw.
pub const AUDIT_COLUMN: &str = "audit_draw_";

impl BenchmarkRow {
    /// The id and the terms of each audit that drew this session.
    pub fn audits(&self) -> impl Iterator<Item = (String, &str)> {
        let filled = self.extra.iter().filter(|(_, cell)| !cell.is_empty());
        filled.filter_map(|(header, cell)| {
            let header = header.trim().to_ascii_lowercase();
            Some((header.strip_prefix(AUDIT_COLUMN)?.to_owned(), cell.trim()))
        })
    }

    /// Whether the row puts its session in a benchmark. One of someone's verdicts has an id too.
    pub fn picks_its_session(&self) -> bool {
        let is_drawn = self.stratum.is_some() || self.weight.is_some() || self.skill.is_some();
        let is_judged = self.extra.iter().any(|(header, _)| holds_verdicts(header));
        !self.is_only_audited() && (is_drawn || !is_judged)
    }

    /// An audit's file is read like a benchmark, but puts no session in one.
    pub fn is_only_audited(&self) -> bool {
        let is_bare = self.stratum.is_none() && self.weight.is_none() && self.outcome.is_none();
        is_bare && self.audits().next().is_some()
    }
}

/// An answer, and the source text that it should stand on.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct AnswerRecord {
    pub id: String,
    pub question: String,
    pub answer: String,
    pub gold: String,
}

impl AnswerRecord {
    pub fn content_hash(&self) -> String {
        content_hash([self.question.as_str(), &self.answer, &self.gold])
    }
}

/// Another judge's verdict on an answer record.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Grade {
    pub id: String,
    pub judge: String,
    /// One of [`Label::FOR_ANSWERS`].
    pub verdict: Label,
    #[serde(default)]
    pub rationale: String,
}
