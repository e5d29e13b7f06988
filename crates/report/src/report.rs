//! Every figure of the report, computed once.

use crate::analysis::{
    Context, Governance, Holds, JudgeResult, Quotes, Ranking, Reference, Reliability, Trial,
    default_arms,
};
use crate::corpus::Tally;
use crate::figure::Figure;
use crate::provenance::{Provenance, json};
use crate::scope::Weighting;
use crate::{
    Corpus, CorpusSettings, Document, NextStep, Scope, Settings, SettingsError, render, wording,
};
use groundsheet_study::{RiskStanding, Risks};
use groundsheet_verifier::Policy;
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Report {
    pub(crate) answer: String,
    pub(crate) next_step: Option<NextStep>,
    pub(crate) reference: Reference,
    /// Whether the figures against the reference rest on a part that may be biased.
    pub(crate) provisional: bool,
    /// Benchmark sessions that the reference still has to label.
    pub(crate) unlabelled: usize,
    #[serde(skip)]
    pub(crate) has_benchmark: bool,
    pub(crate) weighting: Weighting,
    /// Each judge under each policy.
    pub(crate) judges: Vec<JudgeResult>,
    pub(crate) ranking: Ranking,
    pub(crate) quotes: Vec<Quotes>,
    pub(crate) holds: Vec<Holds>,
    pub(crate) risk: RiskStanding,
    pub(crate) ab: Trial,
    pub(crate) reliability: Reliability,
    pub(crate) governance: Governance,
    /// What an export would hold, or what would stop it.
    pub(crate) corpus: Figure<Tally>,
    pub(crate) settings: Settings,
    #[serde(flatten)]
    pub(crate) provenance: Provenance,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, VariantArray)]
pub enum Format {
    Markdown,
    Json,
    Html,
}

impl Format {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Markdown => "md",
            Self::Json => "json",
            Self::Html => "html",
        }
    }
}

impl Report {
    /// The study must have been checked under every policy.
    pub fn new(
        scope: &Scope,
        settings: &Settings,
        corpus: &CorpusSettings,
    ) -> Result<Self, SettingsError> {
        let context = Context::new(scope, settings)?;
        for name in &settings.candidates {
            scope.judges.require(name)?;
        }
        let ranking = Ranking::new(&context);
        let arms = match &settings.arms[..] {
            [] => default_arms(&context, &ranking),
            [_] => return Err(SettingsError::OneArm),
            arms => arms.to_vec(),
        };
        let judges = || scope.judges.all.iter();
        let results = judges().cartesian_product(Policy::VARIANTS);
        let results = results.map(|(judge, &policy)| JudgeResult::new(&context, judge, policy));
        let quotes = judges().map(|judge| Quotes::new(scope, judge));
        let holds = context.candidates().map(|it| Holds::new(&context, it));
        let mut report = Self {
            answer: String::new(),
            next_step: None,
            reference: context.reference.clone(),
            provisional: context.is_provisional(),
            unlabelled: context.unlabelled,
            has_benchmark: scope.has_benchmark,
            weighting: scope.weighting,
            judges: results.collect(),
            ranking,
            quotes: quotes.collect(),
            holds: holds.collect(),
            risk: Risks::learn(
                &scope.rows.iter().map(|row| row.entry).collect_vec(),
                &scope.study.log,
            )
            .standing,
            ab: Trial::new(&context, &arms)?,
            reliability: Reliability::new(scope),
            governance: Governance::new(&context),
            corpus: match Corpus::new(scope, settings, corpus) {
                Ok(corpus) => Figure::Known(corpus.tally()),
                Err(error) => Figure::Missing(error.to_string()),
            },
            settings: settings.clone(),
            provenance: Provenance::of(scope),
        };
        report.answer = [wording::answer(&report), wording::finding(&report)].join(" ");
        report.next_step = Some(wording::next_step(&report));
        Ok(report)
    }

    /// The report for a screen.
    pub fn document(&self) -> Document {
        wording::report(self)
    }

    /// The report as a file, with its settings, its version and its inputs' hashes.
    pub fn file(&self, format: Format) -> String {
        let document = || {
            let mut document = self.document();
            document.sections.push(wording::provenance(self));
            document
        };
        match format {
            Format::Markdown => render::markdown(&document()),
            Format::Json => json(self),
            Format::Html => render::html(&document()),
        }
    }

    /// A name that stands for several judges is validated only if they all are.
    pub fn is_validated(&self, name: &str) -> Result<bool, SettingsError> {
        let mut shared = self.provenance.shared_names.iter();
        if let Some(shared) = shared.find(|it| it.name == name) {
            return Ok(shared
                .judges
                .iter()
                .all(|it| self.is_validated(it) == Ok(true)));
        }
        let validation = &self.governance.validation;
        match validation.binary_search_by(|it| (*it.judge).cmp(name)) {
            Ok(at) => Ok(validation[at].validated),
            Err(_) => Err(SettingsError::UnknownJudge {
                name: name.to_owned(),
                judges: validation.iter().map(|it| it.judge.clone()).collect(),
            }),
        }
    }
}
