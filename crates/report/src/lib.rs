//! The three decisions that a study serves: which sessions to label ([`Sample`]), which judge to
//! trust ([`Report`]) and which sessions to train on ([`Corpus`]).
//!
//! `analysis` computes figures, `wording` turns them into a [`Document`], and `render` draws a
//! document as a file. The terminal and the page draw the same document.
//!
//! ```
//! use groundsheet_report::{Report, Scope, Settings};
//! use groundsheet_study::Study;
//!
//! let study = Study::default();
//! let report = Report::new(&Scope::whole(&study), &Settings::default())?;
//! assert_eq!(report.document().answer, "No judge can be ranked: there are no sessions.");
//! # Ok::<(), groundsheet_report::SettingsError>(())
//! ```

mod analysis;
mod choices;
mod corpus;
mod document;
mod figure;
mod provenance;
mod render;
mod report;
mod sample;
mod scope;
mod settings;
mod wording;

pub use choices::Choices;
pub use corpus::{Corpus, CorpusSettings};
pub use document::{Block, Cell, CellAddress, Document, Plot, Section, Selection, Table, Tone};
pub use report::{Format, Report};
pub use sample::{Sample, SampleSettings};
pub use scope::Scope;
pub use settings::{Arm, HUMAN, Settings, SettingsError};
