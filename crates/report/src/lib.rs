//! The three decisions that a study serves: which sessions to label ([`Sample`]), which judge to
//! trust ([`Report`]) and which sessions to train on ([`Corpus`], checked by an
//! [`AuditSample`]).
//!
//! `analysis` computes figures, `wording` turns them into a [`Document`], and `render` draws a
//! document as a file. The terminal and the page draw the same document.
//!
//! ```
//! use groundsheet_report::{CorpusSettings, Report, Scope, Settings};
//! use groundsheet_study::Study;
//!
//! let study = Study::default();
//! let (settings, corpus) = (Settings::default(), CorpusSettings::default());
//! let report = Report::new(&Scope::whole(&study), &settings, &corpus)?;
//! assert_eq!(report.document().answer, "There is nothing to report on yet.");
//! # Ok::<(), groundsheet_report::SettingsError>(())
//! ```

mod analysis;
mod audit;
mod choices;
mod corpus;
mod document;
mod fate;
mod figure;
mod judges;
mod picture;
mod provenance;
mod render;
mod report;
mod sample;
mod scope;
mod settings;
mod wording;

pub use audit::{AuditSample, AuditSettings};
pub use choices::Choices;
pub use corpus::{Corpus, CorpusSettings};
pub use document::{
    Block, Cell, CellAddress, Document, NextStep, Plot, Section, Selection, Table, Tone,
};
pub use picture::{Axis, Chart, Mark, Picture};
pub use report::{Format, Report};
pub use sample::{Sample, SampleSettings};
pub use scope::Scope;
pub use settings::{Arm, HUMAN, OUTCOME, Settings, SettingsError};
