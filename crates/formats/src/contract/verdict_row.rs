//! A verdict as a row of a table, where every cell is text.

use super::verdict::read_verdict;
use crate::file::Sink;
use crate::json::{Json, embedded};
use serde_json::{Map, Value};

/// The dimensions of the usual rubric, which a column may name with no prefix.
const RUBRIC: [&str; 7] = [
    "findings_grounding",
    "completion_validity",
    "goal_focus",
    "tool_use",
    "error_recovery",
    "efficiency",
    "safety",
];
const DIMENSION_PREFIXES: [&str; 3] = ["dimensions_", "dimension_", "dim_"];
/// Each may have a number after it, as in `quote_2`.
const EVIDENCE: [&str; 4] = ["deciding_evidence", "evidence", "quote", "quotes"];

pub fn read_verdict_row(row: Value, sink: &mut Sink) {
    let Value::Object(cells) = row else { return };
    // The mean of the dimensions overrules the score, so a stray column must not lift a low one.
    let is_low = cells
        .get("score")
        .and_then(Json::number)
        .is_some_and(|score| score < 2.0);
    let (mut verdict, mut dimensions, mut evidence) = (Map::new(), Map::new(), Vec::new());
    for (column, cell) in cells.into_iter().filter(|(_, cell)| !cell.is_null()) {
        let prefixed = DIMENSION_PREFIXES
            .iter()
            .find_map(|it| column.strip_prefix(it));
        let bare = RUBRIC.into_iter().find(|name| *name == column && !is_low);
        if let Some(name) = prefixed.or(bare) {
            dimensions.insert(name.to_owned(), cell.str().replace(',', ".").into());
        } else if EVIDENCE
            .contains(&column.trim_end_matches(|it: char| it.is_ascii_digit() || it == '_'))
        {
            evidence.extend(quotes_in(cell));
        } else if column == "dimensions" || column == "samples" {
            verdict.insert(column, embedded(&cell).into_owned());
        } else {
            verdict.insert(column, cell);
        }
    }
    if !dimensions.is_empty() {
        verdict.entry("dimensions").or_insert(dimensions.into());
    }
    verdict.insert("deciding_evidence".to_owned(), evidence.into());
    read_verdict(&verdict.into(), sink);
}

/// A cell is one quote, even one that is JSON, unless it is a list of them.
fn quotes_in(cell: Value) -> Vec<Value> {
    let is_quote = |item: &Value| item.is_string() || item.has("quote");
    match embedded(&cell).into_owned() {
        Value::Array(list) if list.iter().all(is_quote) => list,
        _ => vec![cell],
    }
}
