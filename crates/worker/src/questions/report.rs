//! The Report tab's questions, answered by the functions that the command line calls.

use super::{Download, Question};
use crate::OpenStudy;
use crate::encoding::as_json;
use groundsheet_exchange::{CorpusFormat, Keys, corpus};
use groundsheet_report::{
    AuditSample, AuditSettings, CellAddress, Choices, Corpus, CorpusSettings, Document, Format,
    Report, Sample, SampleSettings, Scope, Selection, Settings, SettingsError,
};
use groundsheet_study::Library;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// All that the tab's forms say.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct ReportForm {
    pub topic: Topic,
    #[serde(with = "as_json")]
    pub settings: ReportSettings,
    /// The sessions that are still blind to this rater.
    pub blind: BTreeSet<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Topic {
    #[default]
    Judges,
    Corpus,
    Sample,
}

/// The settings of every topic. They are stored with the study, so they only ever gain fields.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ReportSettings {
    #[serde(flatten)]
    pub judges: Settings,
    pub corpus: CorpusSettings,
    pub audit: AuditSettings,
    pub sample: SampleSettings,
}

impl ReportSettings {
    /// Resets one topic's own settings. Those that topics share decide what the corpus holds, so
    /// they are reset only when they are out of range.
    pub fn reset(&mut self, topic: Topic) {
        let (old, usual) = (self.judges.clone(), Settings::default());
        match topic {
            Topic::Sample => return self.sample = SampleSettings::default(),
            Topic::Corpus => self.corpus = CorpusSettings::default(),
            Topic::Judges => self.judges = usual.clone(),
        }
        let kept = |check: Result<(), _>| if check.is_ok() { &old } else { &usual };
        self.judges.limit_percent = kept(old.check_limit()).limit_percent;
        self.judges.false_pass_cost = kept(old.check_cost()).false_pass_cost;
        self.judges.clean_outcomes = old.clean_outcomes;
    }
}

impl ReportForm {
    fn run<T>(
        &self,
        open: &mut OpenStudy,
        work: impl FnOnce(&Scope, &Library) -> Result<T, SettingsError>,
    ) -> Result<T, String> {
        let study = open.with_input_hashes()?;
        // The same seed must draw the same sample, whoever draws it.
        let hides = self.topic != Topic::Sample;
        let scope = Scope::without(&study, |entry| hides && self.blind.contains(&entry.id));
        work(&scope, &open.library).map_err(|error| error.to_string())
    }

    fn document(&self, scope: &Scope, choices: &mut Choices) -> Result<Document, SettingsError> {
        Ok(match self.topic {
            Topic::Judges => {
                let report = self.report(scope)?;
                choices.follow(&report);
                report.document()
            }
            Topic::Corpus => self.corpus(scope)?.document(),
            Topic::Sample => self.sample(scope)?.document(),
        })
    }

    fn report(&self, scope: &Scope) -> Result<Report, SettingsError> {
        Report::new(scope, &self.settings.judges, &self.settings.corpus)
    }

    fn corpus(&self, scope: &Scope) -> Result<Corpus, SettingsError> {
        Corpus::new(scope, &self.settings.judges, &self.settings.corpus)
    }

    /// The page has one list of clean outcomes, for the report and the sampler alike.
    fn sample(&self, scope: &Scope) -> Result<Sample, SettingsError> {
        let settings = SampleSettings {
            clean_outcomes: self.settings.judges.clean_outcomes.clone(),
            ..self.settings.sample.clone()
        };
        Sample::new(scope, &settings)
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct GetReport(pub ReportForm);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ReportPage {
    /// Or what is wrong with the settings.
    pub document: Result<Document, String>,
    pub choices: Choices,
}

impl Question for GetReport {
    type Answer = ReportPage;

    fn answer(self, study: &mut OpenStudy) -> Result<Self::Answer, String> {
        self.0.run(study, |scope, _| {
            let mut choices = Choices::new(scope);
            let document = self.0.document(scope, &mut choices);
            let document = document.map_err(|error| error.to_string());
            Ok(ReportPage { document, choices })
        })
    }
}

/// The sessions behind a figure.
#[derive(Debug, Serialize, Deserialize)]
pub struct GetReportCell(pub ReportForm, pub CellAddress);

impl Question for GetReportCell {
    type Answer = Option<Selection>;

    fn answer(self, study: &mut OpenStudy) -> Result<Self::Answer, String> {
        let Self(form, at) = self;
        form.run(study, |scope, _| {
            Ok(form.document(scope, &mut Choices::default())?.selection(at))
        })
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct SaveReport(pub ReportForm, pub ReportFile);

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum ReportFile {
    Report(Format),
    Corpus(CorpusFormat),
    Manifest,
    Audit,
    Benchmark,
}

impl Question for SaveReport {
    type Answer = Download;

    fn answer(self, study: &mut OpenStudy) -> Result<Self::Answer, String> {
        let Self(form, file) = self;
        form.run(study, |scope, library| {
            Ok(match file {
                ReportFile::Report(format) => {
                    let text = form.report(scope)?.file(format);
                    Download::new(format!("report.{}", format.extension()), text)
                }
                ReportFile::Corpus(format) => {
                    let (fates, keys) = (form.corpus(scope)?, Keys::masked());
                    let lines = corpus(library, |id| fates.admits(id), format, &keys);
                    Download::new("corpus.jsonl", lines).with_masked(&keys)
                }
                ReportFile::Manifest => {
                    Download::new("corpus.manifest.json", form.corpus(scope)?.manifest())
                }
                ReportFile::Audit => {
                    let sample = AuditSample::new(scope, &form.corpus(scope)?, form.settings.audit);
                    Download::new("audit.csv", sample?.csv())
                }
                ReportFile::Benchmark => Download::new("benchmark.csv", form.sample(scope)?.csv()),
            })
        })
    }
}
