//! What the report tab asks the worker.

use groundsheet_report::{
    CellAddress, Choices, CorpusSettings, Document, Format, SampleSettings, Settings,
};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

#[derive(Debug, Serialize, Deserialize)]
pub struct Order {
    pub want: Want,
    pub topic: Topic,
    #[serde(with = "super::as_json")]
    pub settings: Settings,
    pub corpus: CorpusSettings,
    pub sample: SampleSettings,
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

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Want {
    /// [`Drawn`]
    Document,
    /// `Option<Selection>`
    Selection(CellAddress),
    /// This and the rest: `FileName`, with the file attached.
    Report(Format),
    Corpus,
    Manifest,
    Benchmark,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Drawn {
    /// Or what is wrong with the settings.
    pub document: Result<Document, String>,
    pub choices: Choices,
}
