//! Decides whether a judge's quotes stand on what the environment returned.

mod check;
mod citation;
mod gate;
mod insight;
mod session;
mod verdict;
mod verifier;

pub use citation::{Caution, Change, Channel, Citation, DiffPiece, Field, Reason, Relevance, Span};
pub use gate::{Checked, Gate, Hold, Policy, UnknownPolicy};
pub use insight::{Authored, Moment, MomentKind, SuccessToken};
pub use session::{Outcome, Session, Step, content_hash};
pub use verdict::Verdict;
pub use verifier::{Verifier, fold, reports_failure, strip_ansi};
