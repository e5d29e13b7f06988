//! A study without its transcripts: small enough to keep whole.

use crate::Traits;
use crate::{Identity, Trail};
use groundsheet_formats::{AnswerRecord, BenchmarkRow, Diagnostic, Grade};
use groundsheet_labels::{Log, Review, Stance};
use groundsheet_verifier::{
    Checked, Finding, JudgeSetup, Meta, Outcome, Policy, SuccessToken, fold, mask,
};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use std::borrow::Cow;
use std::collections::{BTreeSet, HashSet};
use std::io;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Study {
    /// In input order.
    pub entries: Vec<Entry>,
    pub answers: Vec<AnswerRecord>,
    pub grades: Vec<Grade>,
    pub log: Log,
    pub inputs: Vec<InputFile>,
    pub diagnostics: Vec<Diagnostic>,
    /// The ids of the sessions that a no may be about, although it did not join them.
    pub suspects: BTreeSet<String>,
}

impl Study {
    pub fn review(&self, entry: &Entry) -> Review {
        self.log.review_session(&entry.id, &entry.content_hash)
    }

    /// What the humans' work means for the corpus. `None` leaves the session to the judge.
    pub fn stance(&self, entry: &Entry) -> Option<Stance> {
        let suspected = || {
            self.suspects
                .contains(&entry.id)
                .then_some(Stance::Disputed)
        };
        self.review(entry).stance().or_else(suspected)
    }

    /// What was not understood, and so may hold a human's no. It stops the export of a corpus.
    pub fn unread(&self) -> impl Iterator<Item = &Diagnostic> {
        self.diagnostics
            .iter()
            .filter(|it| it.severity.stops_export())
    }
}

/// A verdict as it stands once the quotes that raters rejected ground nothing.
pub fn without_rejected<'a>(checked: &'a Checked, review: &Review) -> Cow<'a, Checked> {
    let key = |quote: &str| fold(&mask(quote)).to_string();
    let rejected: HashSet<String> = review.rejected_quotes().map(key).collect();
    match rejected.is_empty() {
        true => Cow::Borrowed(checked),
        false => Cow::Owned(checked.without_quotes(|it| rejected.contains(&key(&it.quote)))),
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct InputFile {
    pub name: String,
    /// Of the file's bytes, in hexadecimal.
    pub sha256: String,
}

impl InputFile {
    /// Hashes a file as it streams by.
    pub fn hash(name: impl Into<String>, mut bytes: impl io::Read) -> io::Result<Self> {
        let mut hasher = Sha256::new();
        io::copy(&mut bytes, &mut hasher)?;
        Ok(Self {
            name: name.into(),
            sha256: format!("{:x}", hasher.finalize()),
        })
    }
}

/// One session and all that joined it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Entry {
    /// Unique in the study: qualified by path if it collided.
    pub id: String,
    /// The file that the session came from.
    pub source: String,
    pub trail: Trail,
    pub content_hash: String,
    /// The start of the objective.
    pub title: String,
    /// The session's own, else the benchmark row's.
    pub skill: Option<String>,
    /// The session's own, else a reward file's, else the benchmark row's. A failure from any of
    /// them wins.
    pub outcome: Option<String>,
    /// The user has said that `outcome` is no failure.
    pub is_outcome_clean: bool,
    pub meta: Meta,
    pub steps: usize,
    /// Looked for only where the outcome is a failure.
    pub success_token: SuccessToken,
    /// The gravest first.
    pub findings: Vec<Finding>,
    pub traits: Traits,
    pub row: Option<BenchmarkRow>,
    /// By the judge's name. A name that was run with several setups has a verdict for each.
    pub judged: Vec<Judged>,
}

impl Entry {
    pub fn identity(&self) -> Identity<'_> {
        Identity {
            id: &self.id,
            content_hash: &self.content_hash,
            trail: &self.trail,
        }
    }

    /// What `outcome` means, under the study's settings.
    pub fn recorded(&self) -> Outcome {
        Outcome::of(self.outcome.as_deref().filter(|_| !self.is_outcome_clean))
    }

    pub fn checked(&self, judge: &str, policy: Policy) -> Option<&Checked> {
        let judged = self.judged.iter().find(|judged| judged.judge == judge)?;
        judged.under(policy)
    }
}

/// One judge's verdict, under each policy that was asked for.
#[derive(Clone, Debug, PartialEq)]
pub struct Judged {
    pub judge: String,
    pub setup: JudgeSetup,
    pub results: Vec<Checked>,
}

impl Judged {
    pub fn under(&self, policy: Policy) -> Option<&Checked> {
        self.results.iter().find(|checked| checked.policy == policy)
    }
}
