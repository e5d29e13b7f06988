//! Which sessions may be trained on, and why each of the others may not.

use crate::analysis::{Confusion, Context, Validation};
use crate::provenance::Provenance;
use crate::scope::ScopedSession;
use crate::{Document, HUMAN, Scope, Settings, SettingsError, wording};
use groundsheet_labels::Stance;
use groundsheet_study::{Study, without_rejected};
use groundsheet_verifier::{Gate, Hold, Policy};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct CorpusSettings {
    /// The judge whose passes may enter. By default, the best of those that are validated.
    pub judge: Option<String>,
    pub allow_unvalidated: bool,
    /// Input that could not be read may hold a human's fail, so by default it stops the export.
    pub allow_unreadable: bool,
    /// Files, or folders above them.
    pub without_sources: Vec<String>,
    pub without_skills: Vec<String>,
}

/// The decision on every session. As JSON, it is the manifest.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Corpus {
    pub(crate) judge: Option<Validation>,
    /// Whether any session entered on the word of a judge that is not validated.
    pub(crate) unvalidated_judge_admitted: bool,
    pub(crate) admitted: usize,
    pub(crate) settings: Declared,
    #[serde(flatten)]
    pub(crate) provenance: Provenance,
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

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Fate {
    pub session_id: Arc<str>,
    pub admitted: bool,
    pub reason: Reason,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    holds: Vec<Hold>,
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

impl Corpus {
    /// Of `settings`, only the validation limit and the false-pass cost matter here.
    pub fn new(
        scope: &Scope,
        settings: &Settings,
        corpus: &CorpusSettings,
    ) -> Result<Self, SettingsError> {
        check_exclusions(scope, corpus)?;
        let provenance = Provenance::of(scope);
        if let Some(first) = scope
            .study
            .unread()
            .next()
            .filter(|_| !corpus.allow_unreadable)
        {
            return Err(SettingsError::Unreadable(first.to_string()));
        }
        let judge = choose_judge(scope, settings, corpus)?;
        let fate = |row| Fate::new(scope.study, row, judge.as_ref(), corpus);
        let sessions: Vec<Fate> = scope.rows.iter().map(fate).collect();
        let is_unvalidated = |fate: &Fate| fate.reason == Reason::UnvalidatedJudgePass;
        Ok(Self {
            judge,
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

    /// How many sessions met each fate.
    pub fn document(&self) -> Document {
        wording::corpus(self)
    }

    pub fn manifest(&self) -> String {
        serde_json::to_string_pretty(self).expect("every key is text") + "\n"
    }
}

impl Fate {
    fn new(
        study: &Study,
        row: &ScopedSession,
        judge: Option<&Validation>,
        corpus: &CorpusSettings,
    ) -> Self {
        let checked = judge.and_then(|it| row.entry.checked(&it.judge, Policy::Strict));
        let reason = left_out(row, corpus)
            .or_else(|| study.stance(row.entry).map(by_humans))
            .unwrap_or_else(|| by_judge(row, judge, corpus));
        Self {
            session_id: row.id.clone(),
            admitted: reason.admits(),
            reason,
            holds: checked.map(|it| it.holds.clone()).unwrap_or_default(),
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

fn by_judge(row: &ScopedSession, judge: Option<&Validation>, corpus: &CorpusSettings) -> Reason {
    let Some(judge) = judge else {
        return Reason::NoValidatedJudge;
    };
    let Some(checked) = row.entry.checked(&judge.judge, Policy::Strict) else {
        return Reason::NotJudged;
    };
    let checked = without_rejected(checked, &row.review);
    match checked.gate {
        Gate::JudgeError => Reason::JudgeError,
        Gate::FailGrounded | Gate::FailUncited => Reason::JudgeFail,
        Gate::UngroundedPass => Reason::UngroundedPass,
        Gate::GroundedPass if !checked.holds.is_empty() => Reason::Held,
        Gate::GroundedPass if judge.validated => Reason::ValidatedJudgePass,
        Gate::GroundedPass if corpus.allow_unvalidated => Reason::UnvalidatedJudgePass,
        Gate::GroundedPass => Reason::JudgeNotValidated,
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
fn check_exclusions(scope: &Scope, corpus: &CorpusSettings) -> Result<(), SettingsError> {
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

fn choose_judge(
    scope: &Scope,
    settings: &Settings,
    corpus: &CorpusSettings,
) -> Result<Option<Validation>, SettingsError> {
    let against_humans = Settings {
        reference: Some(HUMAN.to_owned()),
        ..settings.clone()
    };
    let context = Context::new(scope, &against_humans)?;
    let validate = |judge| Validation::new(scope, settings, judge);
    if let Some(judge) = &corpus.judge {
        scope.require_judge(judge)?;
        return Ok(Some(validate(judge)));
    }
    let error = |validation: &Validation| {
        let confusion: Confusion = context.cases(&validation.judge, Policy::Strict).collect();
        let error = confusion.weighted_error(settings.false_pass_cost);
        error.map_or(f64::INFINITY, |error| error.value)
    };
    let validated = scope.judges().map(validate).filter(|it| it.validated);
    let best = validated.min_by(|a, b| error(a).total_cmp(&error(b)));
    if best.is_some() || !corpus.allow_unvalidated {
        return Ok(best);
    }
    let judges: Vec<&str> = scope.judges().collect();
    match judges[..] {
        [] => Ok(None),
        [only] => Ok(Some(validate(only))),
        _ => Err(SettingsError::UnnamedJudge(
            judges.into_iter().map(str::to_owned).collect(),
        )),
    }
}
