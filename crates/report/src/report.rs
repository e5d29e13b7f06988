//! Every figure of the report, computed once.

use crate::analysis::{
    Context, Governance, JudgeResult, Quotes, Ranking, Reference, Reliability, Trial,
};
use crate::provenance::{Provenance, json};
use crate::scope::Weighting;
use crate::{Arm, Document, Scope, Settings, SettingsError, render, wording};
use groundsheet_verifier::Policy;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Report {
    pub(crate) answer: String,
    pub(crate) reference: Reference,
    /// Whether the figures against the reference rest on a part that may be biased.
    pub(crate) provisional: bool,
    /// Benchmark sessions that the reference still has to label.
    pub(crate) unlabelled: usize,
    pub(crate) weighting: Weighting,
    /// Each judge under each policy.
    pub(crate) judges: Vec<JudgeResult>,
    pub(crate) ranking: Ranking,
    pub(crate) quotes: Vec<Quotes>,
    pub(crate) ab: Trial,
    pub(crate) reliability: Reliability,
    pub(crate) governance: Governance,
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
    pub fn new(scope: &Scope, settings: &Settings) -> Result<Self, SettingsError> {
        let context = Context::new(scope, settings)?;
        let ranking = Ranking::new(&context);
        let arms = match (&settings.arms[..], ranking.leading_candidate()) {
            ([], Some(judge)) => Arm::each_policy(judge),
            (arms, _) => arms.to_vec(),
        };
        let under_each_policy = |judge| {
            Policy::VARIANTS
                .iter()
                .map(|&p| JudgeResult::new(&context, judge, p))
                .collect::<Vec<_>>()
        };
        let quotes = scope.judges().map(|judge| Quotes::new(scope, judge));
        let mut report = Self {
            answer: String::new(),
            reference: context.reference.clone(),
            provisional: context.is_provisional(),
            unlabelled: context.unlabelled,
            weighting: scope.weighting,
            judges: scope.judges().flat_map(under_each_policy).collect(),
            ranking,
            quotes: quotes.collect(),
            ab: Trial::new(&context, arms),
            reliability: Reliability::new(scope),
            governance: Governance::new(&context),
            settings: settings.clone(),
            provenance: Provenance::of(scope),
        };
        report.answer = wording::answer(&report);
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

    pub fn is_validated(&self, judge: &str) -> Result<bool, SettingsError> {
        let validation = &self.governance.validation;
        let unknown = || SettingsError::UnknownJudge {
            name: judge.to_owned(),
            judges: validation.iter().map(|it| it.judge.clone()).collect(),
        };
        let found = validation.iter().find(|it| it.judge == judge);
        found.map(|it| it.validated).ok_or_else(unknown)
    }
}
