//! What a harness's free-text outcome means.

use crate::lexicon::meaning::{OUTCOME_SUCCESSES, OUTCOME_UNKNOWNS};
use crate::text::{fold, words};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Success,
    Failure,
    Unknown,
}

impl Outcome {
    /// Fails closed: whatever is not a word of success, full marks or a word for unknown is a
    /// failure. [`GateSettings::outcome`](crate::GateSettings::outcome) knows the user's exceptions.
    pub fn of(recorded: Option<&str>) -> Self {
        let recorded = fold(recorded.unwrap_or_default()).replace('_', " ");
        let text = words(&recorded).map(|(_, word)| word).join(" ");
        if OUTCOME_SUCCESSES.has(&text) || is_full_marks(&recorded) == Some(true) {
            Self::Success
        } else if text.is_empty() || OUTCOME_UNKNOWNS.has(&text) {
            Self::Unknown
        } else {
            Self::Failure
        }
    }
}

/// `1`, `reward: 1.0`, `8/8` or `100%`.
fn is_full_marks(recorded: &str) -> Option<bool> {
    let number = |text: &str| text.trim().parse::<f64>().ok().filter(|it| it.is_finite());
    let marks = recorded.trim_start_matches("reward");
    let marks = marks.trim_matches([' ', ':', '=']);
    let (got, most) = match marks.strip_suffix('%') {
        Some(share) => (share, "100"),
        None => marks.split_once('/').unwrap_or((marks, "1")),
    };
    Some(number(got)? >= number(most).filter(|&most| most > 0.0)?)
}
