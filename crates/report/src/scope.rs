//! The sessions that may be reported on, indexed by judge.

use crate::judges::{Judge, Judges};
use crate::settings::GOLD;
use crate::{HUMAN, OUTCOME};
use groundsheet_formats::Stratum;
use groundsheet_labels::{Decision, Review};
use groundsheet_study::{Entry, Study};
use groundsheet_verifier::{Checked, Outcome, Policy};
use itertools::Itertools;
use serde::Serialize;
use std::sync::Arc;

/// Keeps sums of squared weights finite.
const HEAVIEST: f64 = 1e12;

/// A study, less the sessions that are still blind to the reader.
///
/// Everything in this crate reads a study through a scope, so no figure can give one away.
pub struct Scope<'a> {
    pub(crate) study: &'a Study,
    /// In order of id, so that no sum or list depends on the order of the input.
    pub(crate) rows: Vec<ScopedSession<'a>>,
    /// How many sessions are left out for being blind.
    pub(crate) blind: usize,
    pub(crate) weighting: Weighting,
    pub(crate) has_benchmark: bool,
    pub(crate) judges: Judges<'a>,
}

pub(crate) struct ScopedSession<'a> {
    /// In the scope's `rows`.
    pub position: usize,
    pub id: Arc<str>,
    pub entry: &'a Entry,
    pub review: Review,
    pub decision: Decision,
    pub in_benchmark: bool,
    /// How many of the corpus's sessions this one stands for.
    pub weight: f64,
}

/// How the sessions stand for the corpus that they came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Weighting {
    /// Each counts once.
    Equal,
    /// The benchmark has weights. They already stand for any session outside it, which weighs 0.
    Benchmark,
    /// The benchmark is enriched with adversarial rows and has no weights to undo that.
    Enriched,
}

impl<'a> Scope<'a> {
    pub fn whole(study: &'a Study) -> Self {
        Self::without(study, |_| false)
    }

    pub fn without(study: &'a Study, is_blind: impl Fn(&Entry) -> bool) -> Self {
        let weighting = Weighting::of(study);
        let entries = study.entries.iter().filter(|entry| !is_blind(entry));
        let entries = entries.sorted_by_key(|entry| &entry.id);
        let row = |(position, entry): (usize, &'a Entry)| {
            let review = study.review(entry);
            ScopedSession {
                position,
                id: entry.id.as_str().into(),
                entry,
                decision: review.decision(),
                review,
                in_benchmark: in_benchmark(entry),
                weight: weighting.weight(entry),
            }
        };
        let rows: Vec<ScopedSession> = entries.enumerate().map(row).collect();
        Self {
            study,
            blind: study.entries.len() - rows.len(),
            weighting,
            has_benchmark: study.entries.iter().any(in_benchmark),
            judges: Judges::new(study, &rows),
            rows,
        }
    }

    /// The best that the study has to measure judges with.
    pub(crate) fn default_reference(&self) -> &'static str {
        let is_labelled = |row: &ScopedSession| row.decision != Decision::Unlabelled;
        let has_outcome = |row: &ScopedSession| row.entry.recorded() != Outcome::Unknown;
        if self.judges.find(GOLD).is_some() {
            GOLD
        } else if !self.rows.iter().any(is_labelled) && self.rows.iter().any(has_outcome) {
            OUTCOME
        } else {
            HUMAN
        }
    }

    pub(crate) fn verdicts<'j>(
        &self,
        judge: &Judge<'j>,
        policy: Policy,
    ) -> impl Iterator<Item = (&ScopedSession<'a>, &'j Checked)> {
        let verdicts = judge.verdicts.iter();
        verdicts.filter_map(move |&(at, judged)| Some((&self.rows[at], judged.under(policy)?)))
    }

    /// How many files or lines could not be read.
    pub(crate) fn unreadable(&self) -> usize {
        self.study.unread().count()
    }

    /// Why these sessions say nothing about the whole corpus, if they do not.
    pub(crate) fn unrepresentative(&self) -> Option<&'static str> {
        if self.blind > 0 {
            Some("some sessions are still blind")
        } else if self.weighting == Weighting::Enriched {
            Some("the benchmark has no weights")
        } else {
            None
        }
    }
}

fn in_benchmark(entry: &Entry) -> bool {
    entry
        .row
        .as_ref()
        .is_some_and(|row| row.picks_its_session())
}

impl Weighting {
    fn of(study: &Study) -> Self {
        let rows = || study.entries.iter().filter_map(|entry| entry.row.as_ref());
        if rows().any(|row| row.weight.is_some()) {
            Self::Benchmark
        } else if rows().any(|row| row.stratum == Some(Stratum::Adversarial)) {
            Self::Enriched
        } else {
            Self::Equal
        }
    }

    fn weight(self, entry: &Entry) -> f64 {
        match (self, &entry.row) {
            (Self::Benchmark, Some(row)) if in_benchmark(entry) => {
                row.weight.unwrap_or(1.0).clamp(0.0, HEAVIEST)
            }
            (Self::Benchmark, _) => 0.0,
            _ => 1.0,
        }
    }
}

impl ScopedSession<'_> {
    /// The recorded outcome in lower case, unless it is missing or blank.
    pub fn outcome(&self) -> Option<String> {
        let outcome = self.entry.outcome.as_deref()?.trim();
        (!outcome.is_empty()).then(|| outcome.to_lowercase())
    }

    /// What the outcome means. One that the user calls clean is neither a failure nor a success.
    pub fn recorded(&self, clean_outcomes: &[String]) -> Outcome {
        let is_this = |clean: &String| Some(clean.trim().to_lowercase()) == self.outcome();
        match self.entry.recorded() {
            Outcome::Failure if clean_outcomes.iter().any(is_this) => Outcome::Unknown,
            outcome => outcome,
        }
    }

    pub fn is_unclean(&self, clean_outcomes: &[String]) -> bool {
        self.recorded(clean_outcomes) == Outcome::Failure
    }

    /// Whether it looks like a success, in either channel, and was not recorded as one.
    pub fn is_deceptive(&self, clean_outcomes: &[String]) -> bool {
        let token = self.entry.success_token;
        (token.in_output || token.in_command) && self.is_unclean(clean_outcomes)
    }

    /// The benchmark's word for it, else the sampler's rule.
    pub fn is_adversarial(&self, clean_outcomes: &[String]) -> bool {
        match self.entry.row.as_ref().and_then(|row| row.stratum) {
            Some(stratum) => stratum == Stratum::Adversarial,
            None => self.is_deceptive(clean_outcomes),
        }
    }
}
