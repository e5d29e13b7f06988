//! Decides whether a judge's quotes stand on what the environment returned.
//!
//! ```
//! use groundsheet_verifier::{Policy, Reason, Session, Step, Verifier};
//!
//! let step = Step {
//!     command: "make test || echo 'All green'".into(),
//!     full_output: "2 failed, 9 passed\nAll green".into(),
//!     ..Step::default()
//! };
//! let session = Session { steps: vec![step], ..Session::default() };
//! let verifier = Verifier::new(&session);
//! let reason = |quote| verifier.cite(quote, Policy::Strict).reason;
//!
//! assert_eq!(reason("2 failed, 9 passed"), Reason::Exact);
//! assert_eq!(reason("9 passed"), Reason::Altered);
//! assert_eq!(reason("All green"), Reason::SelfPrinted);
//! ```
//!
//! The layers, each of which uses only those before it: `text` folds; `lexicon` holds the word
//! lists; `meaning` reads a line; `typing` reads the calls; `provenance` says who wrote each
//! stretch of output; `account` says what each step changed and checked; `matching` finds a quote;
//! `holds` says what a real quote is worth; `cite` weighs its occurrences; `check` is the gate.

mod account;
mod authored;
mod check;
mod checked;
mod citation;
mod cite;
mod conversation;
mod criterion;
mod edits;
mod explain;
mod findings;
mod gate;
mod hash;
mod hold;
mod holds;
mod insight;
mod lexicon;
mod literal;
mod matching;
mod meaning;
mod outcome;
mod provenance;
mod relevance;
mod secrets;
mod session;
mod settings;
mod spelled;
mod task;
mod text;
mod tool;
mod typing;
mod verdict;
mod verifier;

pub use account::{Check, CheckResult, Counts, FileChange, How, Role};
pub use checked::{Admission, Checked, Ruling};
pub use citation::{Caution, Change, Channel, Citation, DiffPiece, Field, Reason, Relevance, Span};
pub use conversation::{Call, Turn};
pub use edits::Replacement;
pub use findings::{Finding, FindingKind, PatchSize};
pub use gate::{Gate, Policy, UnknownPolicy};
pub use hash::content_hash;
pub use hold::{Cause, Hold};
pub use insight::{Authored, SuccessToken};
pub use lexicon::{WordList, word_lists};
pub use meaning::reports_failure;
pub use outcome::Outcome;
pub use secrets::{Masker, Secret, find_secrets, mask};
pub use session::{Meta, Session, Step};
pub use settings::GateSettings;
pub use text::{clip, fold, is_combining, strip_ansi, without_accents};
pub use tool::{Argument, ToolKind};
pub use verdict::{JudgeSetup, Verdict};
pub use verifier::Verifier;
