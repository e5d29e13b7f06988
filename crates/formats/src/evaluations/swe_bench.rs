//! SWE-bench's reports: one for each instance, and one for a whole run.

use crate::contract::outcome_of;
use crate::file::Sink;
use crate::json::Json;
use crate::{Evaluation, Record};
use serde_json::Value;
use std::collections::BTreeMap;

/// The lists of a run's report, in the evaluator's spelling and in the leaderboard's. Of those that
/// name an instance, the last counts.
const LISTS: [(&str, &str); 9] = [
    ("generated", "failure"),
    ("completed_ids", "failure"),
    ("resolved", "success"),
    ("resolved_ids", "success"),
    ("no_logs", "error: not evaluated"),
    ("error_ids", "error: not evaluated"),
    ("no_generation", "failure"),
    ("empty_patch_ids", "failure"),
    ("unresolved_ids", "failure"),
];

pub fn read_run(report: &Value, sink: &mut Sink) -> bool {
    let mut outcomes = BTreeMap::new();
    for (list, outcome) in LISTS {
        outcomes.extend(
            report[list]
                .list()
                .iter()
                .filter_map(Json::id)
                .map(|id| (id, outcome)),
        );
    }
    let has_any = !outcomes.is_empty();
    for (id, outcome) in outcomes {
        record(id, Some(outcome.to_owned()), sink);
    }
    has_any
}

pub fn read_instances(report: &Value, sink: &mut Sink) -> bool {
    let is_report = |instance: &Value| instance["resolved"].is_boolean();
    let Some(instances) = report.as_object().filter(|it| it.values().all(is_report)) else {
        return false;
    };
    for (id, instance) in instances {
        record(id.clone(), outcome_of(&instance["resolved"]), sink);
    }
    !instances.is_empty()
}

fn record(id: String, outcome: Option<String>, sink: &mut Sink) {
    sink.record(Record::Outcome(Evaluation {
        // A `.traj.json` that states no id keeps that much of its name.
        ids: vec![id.clone(), id + ".traj"],
        outcome,
        ..Evaluation::default()
    }));
}
