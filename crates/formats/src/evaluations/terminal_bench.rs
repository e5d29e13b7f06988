//! Terminal-Bench's `results.json`: one in each trial's folder, and one for the whole run.

use super::{despite, meta, split, within};
use crate::contract::outcome_of;
use crate::file::Sink;
use crate::json::Json;
use crate::{Evaluation, Record};
use serde_json::Value;

pub fn read(results: &Value, sink: &mut Sink) -> bool {
    let file = sink.file;
    let folder = split(&file.name).0;
    let is_trial = |trial: &&Value| trial.has("is_resolved");
    if is_trial(&results) && sink.position.is_none() {
        record(results, folder.to_owned(), sink);
        return true;
    }
    let mut has_any = false;
    for trial in results["results"]
        .list()
        .iter()
        .chain([results])
        .filter(is_trial)
    {
        let path = format!("{}/{}", trial["task_id"].text(), trial["trial_name"].str());
        record(trial, within(folder, &path), sink);
        has_any = true;
    }
    has_any
}

fn record(trial: &Value, folder: String, sink: &mut Sink) {
    let error = trial["failure_mode"].as_str();
    let error = error.filter(|mode| !matches!(*mode, "unset" | "none"));
    // Terminal-Bench counts a trial with no result as unresolved.
    let outcome = despite(error, outcome_of(&trial["is_resolved"])).or(Some("failure".to_owned()));
    let (name, task) = (&trial["trial_name"], &trial["task_id"]);
    sink.record(Record::Outcome(Evaluation {
        folder: Some(folder),
        ids: [name, task].into_iter().filter_map(Json::id).collect(),
        outcome,
        meta: meta([("task", task)]),
        is_fallback: false,
    }));
}
