//! The rows of a benchmark.

use super::{optional, outcome_beside, session_id};
use crate::file::Sink;
use crate::json::Json;
use crate::{BenchmarkRow, Record, Stratum};
use serde_json::Value;

/// Reads `{"benchmark": row}`. Returns whether the object is that.
pub fn read_benchmark(object: &Value, sink: &mut Sink) -> bool {
    let row = &object["benchmark"];
    if row.has("session_id") {
        let pair = |pair: &Value| (pair[0].text(), pair[1].text());
        let extra = row["extra"].list().iter().map(pair).collect();
        sink.record_or_error(benchmark_row(row, extra));
    }
    row.has("session_id")
}

pub fn benchmark_row(row: &Value, extra: Vec<(String, String)>) -> Result<Record, String> {
    let text = |key: &str| {
        Some(&row[key])
            .filter(|value| !value.is_null())
            .map(Json::text)
    };
    let weight = |value: &Value| value.number().filter(|weight| *weight >= 0.0);
    Ok(Record::Benchmark(BenchmarkRow {
        session_id: session_id(row)?,
        skill: text("skill"),
        outcome: outcome_beside(&evaluator_s_cells(row), text("outcome")),
        stratum: optional(row, "stratum", "representative or adversarial", stratum)?,
        weight: optional(row, "weight", "a number of 0 or more", weight)?,
        success_criterion: text("success_criterion"),
        extra,
    }))
}

/// A judge or a person may have filled in `passed`, so only its no counts.
fn evaluator_s_cells(row: &Value) -> Value {
    let passed = (row["passed"].boolean() == Some(false)).then_some("passed");
    let keys = ["success", "resolved", "is_resolved", "reward"]
        .into_iter()
        .chain(passed);
    let with_point = |cell: &Value| {
        cell.as_str()
            .map_or(cell.clone(), |it| it.replace(',', ".").into())
    };
    keys.map(|key| (key, with_point(&row[key]))).collect()
}

fn stratum(value: &Value) -> Option<Stratum> {
    match value.str().trim().to_ascii_lowercase().as_str() {
        "representative" => Some(Stratum::Representative),
        "adversarial" => Some(Stratum::Adversarial),
        _ => None,
    }
}
