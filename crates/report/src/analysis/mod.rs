//! The figures, with no wording beyond the reasons for missing ones.

mod confusion;
mod context;
mod governance;
mod judge;
mod quotes;
mod ranking;
mod reliability;
mod trial;
mod validation;

pub use confusion::{Confusion, ErrorRates};
pub use context::{Context, Reference, admits};
pub use governance::Governance;
pub use judge::JudgeResult;
pub use quotes::Quotes;
pub use ranking::{Lack, Ranking, Standing};
pub use reliability::Reliability;
pub use trial::{Change, Comparison, Finding, Gap, Trial, Verdict};
pub use validation::Validation;
