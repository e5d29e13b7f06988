//! Which sessions may be trained on, and why each of the others may not.

use crate::analysis::{Admitter, Validation};
use crate::audit::Audit;
use crate::fate::{Fate, Reason, check_exclusions};
use crate::provenance::Provenance;
use crate::{Document, Scope, Settings, SettingsError, wording};
use groundsheet_verifier::Hold;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct CorpusSettings {
    /// The judge whose passes may enter. By default, the best of those that are validated.
    pub judge: Option<String>,
    pub allow_unvalidated: bool,
    /// Input that could not be read may hold a human's fail, so by default it stops the export.
    pub allow_unreadable: bool,
    /// Files, or folders above them.
    pub without_sources: Vec<String>,
    pub without_skills: Vec<String>,
    /// The holds that keep no session out.
    pub released: Vec<Hold>,
}

/// The decision on every session. As JSON, it is the manifest.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Corpus {
    pub(crate) judge: Option<Validation>,
    /// Whether any session entered on the word of a judge that is not validated.
    pub(crate) unvalidated_judge_admitted: bool,
    pub(crate) admitted: usize,
    pub(crate) audit: Option<Audit>,
    pub(crate) settings: Declared,
    #[serde(flatten)]
    pub(crate) provenance: Provenance,
    #[serde(skip)]
    passed_over: Option<String>,
    /// In order of id.
    pub(crate) sessions: Vec<Fate>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Declared {
    #[serde(flatten)]
    pub corpus: CorpusSettings,
    pub limit_percent: f64,
    pub false_pass_cost: f64,
}

/// A corpus in figures.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Tally {
    pub judge: Option<String>,
    pub judge_validated: bool,
    /// Whether the judge passes any session, and may admit it.
    pub judge_admits: bool,
    /// A validated judge with fewer errors, which was run on too little of the corpus.
    pub passed_over: Option<String>,
    pub admitted: usize,
    pub reasons: BTreeMap<Reason, usize>,
    /// How many sessions each released hold would have kept out.
    pub released: BTreeMap<Hold, usize>,
    pub audit: Option<Audit>,
}

impl Corpus {
    /// Of `settings`, only the validation limit and the false-pass cost matter here.
    pub fn new(
        scope: &Scope,
        settings: &Settings,
        corpus: &CorpusSettings,
    ) -> Result<Self, SettingsError> {
        settings.check_cost().and(settings.check_limit())?;
        check_exclusions(scope, corpus)?;
        let provenance = Provenance::of(scope);
        if let Some(first) = scope.study.unread().next()
            && !corpus.allow_unreadable
        {
            return Err(SettingsError::Unreadable(first.to_string()));
        }
        let admitter = Admitter::choose(scope, settings, corpus)?;
        let fate = |row| Fate::new(scope.study, row, admitter.as_ref(), corpus);
        let sessions: Vec<Fate> = scope.rows.iter().map(fate).collect();
        let is_unvalidated = |fate: &Fate| fate.reason == Reason::UnvalidatedJudgePass;
        Ok(Self {
            passed_over: admitter.as_ref().and_then(|it| it.passed_over.clone()),
            judge: admitter.map(|it| it.validation),
            audit: Audit::best(scope, |row| sessions[row.position].admitted),
            unvalidated_judge_admitted: sessions.iter().any(is_unvalidated),
            admitted: sessions.iter().filter(|fate| fate.admitted).count(),
            settings: Declared {
                corpus: corpus.clone(),
                limit_percent: settings.limit_percent,
                false_pass_cost: settings.false_pass_cost,
            },
            provenance,
            sessions,
        })
    }

    pub fn admits(&self, id: &str) -> bool {
        let position = self
            .sessions
            .binary_search_by(|it| (*it.session_id).cmp(id));
        position.is_ok_and(|position| self.sessions[position].admitted)
    }

    pub(crate) fn tally(&self) -> Tally {
        let (judge, settings) = (self.judge.as_ref(), &self.settings.corpus);
        let mut reasons = BTreeMap::new();
        let mut released = BTreeMap::from_iter(settings.released.iter().map(|&hold| (hold, 0)));
        for fate in &self.sessions {
            *reasons.entry(fate.reason).or_default() += 1;
            for (hold, count) in &mut released {
                *count += usize::from(fate.released.contains(hold));
            }
        }
        let may_admit = |it: &Validation| it.validated || settings.allow_unvalidated;
        Tally {
            judge: judge.map(|it| it.judge.clone()),
            judge_validated: judge.is_some_and(|it| it.validated),
            judge_admits: judge.is_some_and(|it| may_admit(it) && !it.passes_nothing),
            passed_over: self.passed_over.clone(),
            admitted: self.admitted,
            reasons,
            released,
            audit: self.audit.clone(),
        }
    }

    /// How many sessions met each fate.
    pub fn document(&self) -> Document {
        wording::corpus(self)
    }

    pub fn manifest(&self) -> String {
        serde_json::to_string_pretty(self).expect("every key is text") + "\n"
    }
}
