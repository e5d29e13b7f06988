//! Rewards: a number in a transcript, or the file that Harbor's verifier writes beside one.

use crate::file::Sink;
use crate::json::{Json, brief, decode};
use crate::{Record, Severity};
use serde_json::Value;

/// `success` for a reward of 1 or more, and `failure` for 0 or less. Partial credit is neither.
pub fn outcome_of(reward: &Value) -> Option<String> {
    let reward = reward
        .as_bool()
        .map(f64::from)
        .or_else(|| reward.number())?;
    Some(match reward {
        1.0.. => "success".to_owned(),
        ..=0.0 => "failure".to_owned(),
        partial => format!("reward {partial}"),
    })
}

/// The folder of the trial that a file such as `<trial>/verifier/reward.txt` belongs to.
pub fn trial_of_reward(path: &str) -> Option<&str> {
    let names = ["verifier/reward.txt", "verifier/reward.json"];
    match names.iter().find_map(|name| path.strip_suffix(name))? {
        "" => Some(""),
        folder => folder.strip_suffix('/'),
    }
}

pub fn read_reward(trial: &str, bytes: &[u8], sink: &mut Sink) {
    let value: Value = match decode(bytes) {
        Ok(value) => value,
        Err(_) if bytes.trim_ascii().is_empty() => {
            return sink.report(Severity::Warning, "the reward file is empty".to_owned());
        }
        Err(fault) => return sink.error(format!("the reward is not a number: {}", fault.cause)),
    };
    let reward = match value.as_object() {
        Some(metrics) if metrics.len() == 1 => metrics.values().next().unwrap_or(&value),
        Some(_) => &value["reward"],
        None => &value,
    };
    let Some(outcome) = outcome_of(reward) else {
        let cause = format!("gives no outcome: {} has no single reward", brief(&value));
        return sink.report(Severity::Warning, cause);
    };
    sink.record(Record::Reward {
        trial: trial.to_owned(),
        outcome,
        from_json: sink.file.has_extension(&["json"]),
    });
}
