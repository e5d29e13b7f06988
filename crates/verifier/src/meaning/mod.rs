//! What a line says: whether it denies, hedges or fails, and what a crop of it would hide.

mod count;
mod crop;
mod polarity;
mod summary;

pub(crate) use crop::{crop_misleads, follows_zero, gap_misleads};
pub use polarity::reports_failure;
pub(crate) use polarity::{failures, has_term, negates};
pub(crate) use summary::{Tally, tally, test_result};
