//! What a harness's free-text outcome means.

use crate::lexicon::meaning::{
    FAILURES, HEDGES, NEGATIONS, OUTCOME_FAILURES, OUTCOME_SUCCESSES, OUTCOME_UNKNOWNS,
};
use crate::text::{fold, words};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Success,
    Failure,
    Unknown,
}

impl Outcome {
    /// Reads an outcome as people write it, erring toward a hold: any word of failure makes a
    /// failure, and a success must say nothing else. A number is a reward, and 1 is full marks.
    pub fn of(recorded: Option<&str>) -> Self {
        let recorded = fold(recorded.unwrap_or_default());
        if let Some(reward) = recorded
            .trim_start_matches("reward")
            .trim_matches([' ', ':', '='])
            .parse::<f64>()
            .ok()
            .filter(|reward| reward.is_finite())
        {
            return if reward >= 1.0 {
                Self::Success
            } else {
                Self::Failure
            };
        }
        let parted = recorded.replace('_', " ");
        let text = words(&parted)
            .map(|(_, word)| word)
            .collect::<Vec<_>>()
            .join(" ");
        let failed = [&FAILURES, &NEGATIONS, &HEDGES, &OUTCOME_FAILURES]
            .iter()
            .any(|list| list.occurs_in(&parted));
        if OUTCOME_SUCCESSES.has(&text) {
            Self::Success
        } else if OUTCOME_UNKNOWNS.has(&text) {
            Self::Unknown
        } else if failed || text.ends_with("error") || text.ends_with("exceeded") {
            Self::Failure
        } else {
            Self::Unknown
        }
    }
}
