//! Agreement, intervals and paired tests: numbers in, numbers out.
//!
//! A figure that has no value, or one that would mislead, is an [`Undefined`] that gives the
//! reason. It is never 0 or NaN.
//!
//! ```
//! use groundsheet_stats::{Share, Undefined};
//!
//! let rate = Share::counted(3, 40).wilson(0.95)?;
//! assert!(rate.low < 0.075 && 0.075 < rate.high);
//! assert_eq!(Share::counted(0, 0).wilson(0.95), Err(Undefined::NoRows));
//! # Ok::<(), Undefined>(())
//! ```

mod correction;
mod cost;
mod estimate;
mod many_raters;
mod paired;
mod ranking;
mod share;
mod solve;
mod two_raters;

pub use correction::rogan_gladen;
pub use cost::weighted_error;
pub use estimate::{Estimate, Undefined};
pub use many_raters::{Level, fleiss_kappa, krippendorff_alpha};
pub use paired::{Paired, mcnemar_exact};
pub use ranking::auroc;
pub use share::{Share, Weights, rows_needed};
pub use two_raters::{Agreement, Credit, cohen_kappa, gwet_ac1};
