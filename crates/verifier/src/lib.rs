//! Decides whether a judge's quotes stand on what the environment returned.

mod citation;
mod gate;
mod insight;
mod session;
mod verdict;

pub use citation::{Caution, Change, Channel, Citation, DiffPiece, Field, Reason, Relevance, Span};
pub use gate::{Checked, Gate, Hold, Policy};
pub use insight::{Authored, Moment, MomentKind, SuccessToken};
pub use session::{Outcome, Session, Step, content_hash};
pub use verdict::Verdict;
