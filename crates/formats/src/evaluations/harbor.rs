//! A Harbor trial's `result.json`, and the reward files that its verifier writes.

use super::{despite, meta, split, within};
use crate::contract::outcome_of;
use crate::file::Sink;
use crate::json::{Json, brief, decode};
use crate::{Evaluation, Record, Severity};
use serde_json::Value;

/// The folder of the trial that a file such as `<trial>/verifier/reward.txt` belongs to.
pub fn trial_of_reward(path: &str) -> Option<&str> {
    let (folder, name) = split(path);
    let (trial, folder) = split(folder);
    (folder == "verifier" && matches!(name, "reward.txt" | "reward.json")).then_some(trial)
}

pub fn read_reward(trial: &str, bytes: &[u8], sink: &mut Sink) {
    let outcome = match decode::<Value>(bytes) {
        Ok(reward) => outcome_of(&reward).ok_or_else(|| {
            let cause = format!("gives no outcome: {} is no reward", brief(&reward));
            sink.report(Severity::Warning, cause);
        }),
        Err(_) if bytes.trim_ascii().is_empty() => {
            sink.report(Severity::Warning, "the reward file is empty".to_owned());
            Err(())
        }
        Err(fault) => {
            sink.error(format!("the reward is not a number: {}", fault.cause));
            Err(())
        }
    };
    sink.record(Record::Outcome(Evaluation {
        folder: Some(trial.to_owned()),
        // Harbor too counts this as the verifier's error.
        outcome: despite(
            outcome.is_err().then_some("unreadable reward"),
            outcome.ok(),
        ),
        meta: meta([("task", &task_of(trial).into())]),
        is_fallback: !sink.file.has_extension(&["json"]),
        ..Evaluation::default()
    }));
}

/// Harbor names a trial's folder for its task, and adds seven random characters.
fn task_of(trial: &str) -> &str {
    let name = split(trial.rsplit_once("/steps/").map_or(trial, |parts| parts.0)).1;
    let is_random = |end: &str| end.len() == 7 && end.bytes().all(|it| it.is_ascii_alphanumeric());
    let parts = name.rsplit_once("__").filter(|(_, end)| is_random(end));
    parts.map_or("", |(task, _)| task)
}

/// Reads one trial's result, or a job's list of them.
pub fn read_result(result: &Value, sink: &mut Sink) -> bool {
    let file = sink.file;
    let folder = split(&file.name).0;
    let of_job = |trial: &Value| within(folder, trial["trial_name"].str());
    match result["trial_results"].as_array() {
        Some(trials) => trials
            .iter()
            .for_each(|trial| read_trial(trial, of_job(trial), sink)),
        None if sink.position.is_none() && file.stem().starts_with("result") => {
            read_trial(result, folder.to_owned(), sink);
        }
        None => read_trial(result, of_job(result), sink),
    }
    result.has("trial_name") || !result["trial_results"].list().is_empty()
}

fn read_trial(trial: &Value, folder: String, sink: &mut Sink) {
    let outcome = |result: &Value| {
        let exception = &result["exception_info"];
        let error = exception["exception_type"].as_str().unwrap_or("unknown");
        let rewards = outcome_of(&result["verifier_result"]["rewards"]);
        despite(exception.is_object().then_some(error), rewards)
    };
    // A step that went wrong is the trial's failure, though the trial's own record may not show it.
    let steps = trial["step_results"].list().iter().filter_map(outcome);
    let outcomes = outcome(trial).into_iter().chain(steps);
    let (agent, config) = (&trial["agent_info"], &trial["config"]);
    let job = split(config["trials_dir"].str()).1.into();
    sink.record(Record::Outcome(Evaluation {
        folder: Some(folder),
        ids: Vec::from_iter(trial["trial_name"].id()),
        outcome: outcomes.min_by_key(|outcome| outcome == "success"),
        meta: meta([
            ("task", &trial["task_name"]),
            ("trial", &trial["trial_name"]),
            ("dataset", &trial["source"]),
            ("agent", &agent["name"]),
            ("model", &agent["model_info"]["name"]),
            ("run", &job),
        ]),
        is_fallback: false,
    }));
}
