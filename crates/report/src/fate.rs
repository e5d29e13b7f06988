//! Whether one session enters the corpus, and why.

use crate::analysis::Admitter;
use crate::scope::ScopedSession;
use crate::{CorpusSettings, Scope, SettingsError};
use groundsheet_labels::Stance;
use groundsheet_study::{Study, without_rejected};
use groundsheet_verifier::{Checked, Gate, Hold, Policy};
use serde::Serialize;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Fate {
    pub session_id: Arc<str>,
    pub admitted: bool,
    pub reason: Reason,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    holds: Vec<Hold>,
    /// The holds that would have kept it out, had they not been released.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub released: Vec<Hold>,
    source: String,
    content_hash: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Reason {
    HumanPass,
    ValidatedJudgePass,
    UnvalidatedJudgePass,
    SourceLeftOut,
    SkillLeftOut,
    HumanFail,
    KeepOut,
    HumanAmbiguous,
    Disputed,
    NoValidatedJudge,
    NotJudged,
    JudgeError,
    JudgeFail,
    UngroundedPass,
    Held,
    JudgeNotValidated,
}

impl Reason {
    pub fn admits(self) -> bool {
        matches!(
            self,
            Self::HumanPass | Self::ValidatedJudgePass | Self::UnvalidatedJudgePass
        )
    }
}

impl Fate {
    pub fn new(
        study: &Study,
        row: &ScopedSession,
        admitter: Option<&Admitter>,
        corpus: &CorpusSettings,
    ) -> Self {
        let checked = admitter.and_then(|it| it.judge.on(row, Policy::Strict));
        let checked = checked.map(|it| without_rejected(it, &row.review));
        let by_judge = || match (admitter, &checked) {
            (None, _) => Reason::NoValidatedJudge,
            (_, None) => Reason::NotJudged,
            (Some(admitter), Some(checked)) => by_judge(checked, admitter, corpus),
        };
        let reason = left_out(row, corpus)
            .or_else(|| study.stance(row.entry).map(by_humans))
            .unwrap_or_else(by_judge);
        let holds = checked.map(|it| it.holds.clone()).unwrap_or_default();
        let by_release = reason.admits() && reason != Reason::HumanPass;
        let released = corpus.released.iter().copied();
        Self {
            session_id: row.id.clone(),
            admitted: reason.admits(),
            reason,
            released: released
                .filter(|hold| by_release && holds.contains(hold))
                .collect(),
            holds,
            source: row.entry.source.clone(),
            content_hash: row.entry.content_hash.clone(),
        }
    }
}

fn left_out(row: &ScopedSession, corpus: &CorpusSettings) -> Option<Reason> {
    let (source, skill) = (&row.entry.source, row.entry.skill.as_deref());
    if corpus.without_sources.iter().any(|it| is_under(source, it)) {
        Some(Reason::SourceLeftOut)
    } else if corpus.without_skills.iter().any(|it| is_skill(skill, it)) {
        Some(Reason::SkillLeftOut)
    } else {
        None
    }
}

fn by_humans(stance: Stance) -> Reason {
    match stance {
        Stance::Pass => Reason::HumanPass,
        Stance::Fail => Reason::HumanFail,
        Stance::KeepOut => Reason::KeepOut,
        Stance::Ambiguous => Reason::HumanAmbiguous,
        Stance::Disputed => Reason::Disputed,
    }
}

fn by_judge(checked: &Checked, admitter: &Admitter, corpus: &CorpusSettings) -> Reason {
    let released = (!corpus.released.is_empty()).then(|| checked.releasing(&corpus.released));
    let checked = released.as_ref().unwrap_or(checked);
    match (checked.admission(), checked.gate) {
        (Some(_), _) if admitter.validation.validated => Reason::ValidatedJudgePass,
        (Some(_), _) if corpus.allow_unvalidated => Reason::UnvalidatedJudgePass,
        (Some(_), _) => Reason::JudgeNotValidated,
        (None, Gate::JudgeError) => Reason::JudgeError,
        (None, Gate::FailGrounded | Gate::FailUncited) => Reason::JudgeFail,
        (None, Gate::UngroundedPass) => Reason::UngroundedPass,
        (None, Gate::GroundedPass) => Reason::Held,
    }
}

/// Whether `name` is the file or a folder above it: whole parts of its path, in a row.
fn is_under(source: &str, name: &str) -> bool {
    fn parts(path: &str) -> Vec<&str> {
        let parts = path.split(['/', '\\']);
        parts.filter(|part| !matches!(*part, "" | ".")).collect()
    }
    let name = parts(name);
    !name.is_empty() && parts(source).windows(name.len()).any(|run| run == name)
}

fn is_skill(skill: Option<&str>, name: &str) -> bool {
    skill.is_some_and(|skill| skill.trim().to_lowercase() == name.trim().to_lowercase())
}

/// A misspelt name would let in exactly what the user meant to leave out.
pub fn check_exclusions(scope: &Scope, corpus: &CorpusSettings) -> Result<(), SettingsError> {
    let entries = || scope.study.entries.iter();
    let no_source = |name: &&String| !entries().any(|it| is_under(&it.source, name));
    let no_skill = |name: &&String| !entries().any(|it| is_skill(it.skill.as_deref(), name));
    let source = corpus.without_sources.iter().find(no_source);
    let skill = corpus.without_skills.iter().find(no_skill);
    let (kind, name) = match (source, skill) {
        (Some(name), _) => ("source", name.clone()),
        (_, Some(name)) => ("skill", name.clone()),
        _ => return Ok(()),
    };
    Err(SettingsError::NothingToLeaveOut { kind, name })
}
