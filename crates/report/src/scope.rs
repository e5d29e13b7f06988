//! The sessions that may be reported on, indexed by judge.

use crate::settings::{GOLD, SUCCESS};
use crate::{HUMAN, SettingsError};
use groundsheet_formats::Stratum;
use groundsheet_labels::Review;
use groundsheet_study::{Entry, Study};
use groundsheet_verifier::{Checked, Policy};
use itertools::Itertools;
use serde::Serialize;
use std::collections::HashMap;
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
    judges: Vec<&'a str>,
    /// For each judge, the positions in `rows` of the sessions that it gave a verdict on.
    judged: HashMap<&'a str, Vec<usize>>,
}

pub(crate) struct ScopedSession<'a> {
    pub id: Arc<str>,
    pub entry: &'a Entry,
    pub review: Review,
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
        let row = |entry: &'a Entry| ScopedSession {
            id: entry.id.as_str().into(),
            entry,
            review: study.review(entry),
            weight: weighting.weight(entry),
        };
        let rows: Vec<ScopedSession> = entries.map(row).collect();
        let judged = index_by_judge(study, &rows);
        Self {
            study,
            blind: study.entries.len() - rows.len(),
            weighting,
            judges: judged.keys().copied().sorted().collect(),
            judged,
            rows,
        }
    }

    /// In order of name.
    pub fn judges(&self) -> impl Iterator<Item = &'a str> + '_ {
        self.judges.iter().copied()
    }

    pub(crate) fn has_judge(&self, name: &str) -> bool {
        self.judged.contains_key(name)
    }

    pub(crate) fn default_reference(&self) -> &'static str {
        if self.has_judge(GOLD) { GOLD } else { HUMAN }
    }

    pub(crate) fn require_judge(&self, name: &str) -> Result<(), SettingsError> {
        if self.has_judge(name) {
            return Ok(());
        }
        Err(SettingsError::UnknownJudge {
            name: name.to_owned(),
            judges: self.judges().map(str::to_owned).collect(),
        })
    }

    pub(crate) fn verdicts(
        &self,
        judge: &str,
        policy: Policy,
    ) -> impl Iterator<Item = (&ScopedSession<'a>, &'a Checked)> {
        let positions = self.judged.get(judge).into_iter().flatten();
        let rows = positions.map(|&position| &self.rows[position]);
        rows.filter_map(move |row| Some((row, row.entry.checked(judge, policy)?)))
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

fn index_by_judge<'a>(
    study: &'a Study,
    rows: &[ScopedSession<'a>],
) -> HashMap<&'a str, Vec<usize>> {
    // A judge's name is no secret, so it is known even if all of its sessions are blind.
    let mut index = HashMap::<&str, Vec<usize>>::new();
    for judged in study.entries.iter().flat_map(|entry| &entry.judged) {
        index.entry(&judged.judge).or_default();
    }
    for (position, row) in rows.iter().enumerate() {
        for judged in &row.entry.judged {
            index.entry(&judged.judge).or_default().push(position);
        }
    }
    index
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
            (Self::Benchmark, Some(row)) => row.weight.unwrap_or(1.0).clamp(0.0, HEAVIEST),
            (Self::Benchmark, None) => 0.0,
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

    /// A missing outcome is unknown, not unclean.
    pub fn is_unclean(&self, clean_outcomes: &[String]) -> bool {
        self.outcome().is_some_and(|outcome| {
            let listed = |clean: &String| clean.trim().to_lowercase() == outcome;
            outcome != SUCCESS && !clean_outcomes.iter().any(listed)
        })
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
