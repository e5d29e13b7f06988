//! Outcomes that an evaluator records in files of its own.

pub mod harbor;
pub mod swe_bench;
pub mod terminal_bench;

use crate::json::Json;
use groundsheet_verifier::Meta;
use serde_json::Value;

/// A path's folder and its last part.
fn split(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or(("", path))
}

fn within(folder: &str, path: &str) -> String {
    match folder {
        "" => path.to_owned(),
        _ => format!("{folder}/{path}"),
    }
}

/// The facts that are stated.
fn meta<const N: usize>(facts: [(&str, &Value); N]) -> Meta {
    let stated = facts.into_iter().filter(|(_, value)| value.id().is_some());
    stated
        .map(|(key, value)| (key.to_owned(), value.clone()))
        .collect()
}

/// An error stands even beside a success: the run did not end as it was meant to.
fn despite(error: Option<&str>, outcome: Option<String>) -> Option<String> {
    match (error, outcome.as_deref()) {
        (Some(error), None) => Some(format!("error: {error}")),
        (Some(error), Some("success")) => Some(format!("error: {error}, with full marks")),
        _ => outcome,
    }
}
