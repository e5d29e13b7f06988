//! What a file cannot say about itself.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Options {
    /// The user did not pick this very file, so it is no error if it is unrelated.
    pub found_in_folder: bool,
    /// The Inspect scorer that gives the outcome, in place of the first rule-based one.
    pub outcome_scorer: Option<String>,
    /// The maximum of each Inspect scorer that does not score from 0 to 1.
    pub scales: BTreeMap<String, f64>,
}
