//! The figures, with no wording beyond the reasons for missing ones.

mod admitter;
mod arms;
mod confusion;
mod context;
mod governance;
mod holds;
mod judge;
mod quotes;
mod ranking;
mod reliability;
mod scorecard;
mod trial;
mod validation;

pub use admitter::Admitter;
pub use arms::default_arms;
pub use confusion::{Confusion, ErrorRates};
pub use context::{Context, Reference, passes};
pub use governance::Governance;
pub use holds::{Holds, Split};
pub use judge::JudgeResult;
pub use quotes::Quotes;
pub use ranking::{Lack, Ranking, Standing};
pub use reliability::Reliability;
pub use trial::{Change, Comparison, Finding, Gap, Trial, Verdict};
pub use validation::Validation;
