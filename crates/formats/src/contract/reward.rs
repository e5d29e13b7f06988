//! What a reward says of the outcome.

use crate::json::Json;
use groundsheet_verifier::clip;
use serde_json::{Map, Value};

/// The metrics whose names say that they measure success. `tests_failed: 1` is no reward.
const REWARDS: [&str; 10] = [
    "reward",
    "score",
    "success",
    "resolved",
    "solved",
    "pass",
    "passed",
    "correct",
    "correctness",
    "accuracy",
];

/// `success` for a reward of 1 or more, and `failure` for 0 or less. Partial credit, and metrics
/// that do not amount to a reward, are kept as text, which is no success.
pub fn outcome_of(reward: &Value) -> Option<String> {
    if let Some(metrics) = reward.as_object() {
        return outcome_of(&reward["reward"]).or_else(|| of_metrics(metrics));
    }
    Some(match marks(reward)? {
        1.0.. => "success".to_owned(),
        ..=0.0 => "failure".to_owned(),
        partial => format!("reward {partial}"),
    })
}

fn marks(value: &Value) -> Option<f64> {
    value.as_bool().map(f64::from).or_else(|| value.number())
}

/// Nothing gives these metrics' scale, so only exactly 1 in all of them is a success.
fn of_metrics(metrics: &Map<String, Value>) -> Option<String> {
    let is_reward = |name: &str| {
        let name = name.to_ascii_lowercase();
        REWARDS.contains(&name.as_str()) || name.ends_with("_reward")
    };
    let rewards = metrics.iter().filter(|(name, _)| is_reward(name));
    let least = rewards
        .filter_map(|(_, value)| marks(value))
        .reduce(f64::min);
    Some(match least {
        _ if metrics.is_empty() => return None,
        Some(..=0.0) => "failure".to_owned(),
        Some(_) if metrics.values().all(|value| marks(value) == Some(1.0)) => "success".to_owned(),
        _ => {
            let named = metrics
                .iter()
                .map(|(name, value)| format!("{name} {}", value.text()));
            clip(
                &format!("no reward: {}", named.collect::<Vec<_>>().join(", ")),
                200,
            )
        }
    })
}
