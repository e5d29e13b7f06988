//! Our own records. Those that are also rows of a table are read from a JSON object either way.

mod about;
mod answer;
mod batch;
mod benchmark;
mod decision;
mod label;
mod quoting;
mod reply;
mod reward;
mod run;
mod session;
mod thinking;
mod verdict;
mod verdict_row;

pub use about::{fact, facts, outcome_beside, shallow, stated_outcome, tool_schemas};
pub use answer::{LABEL_JUDGE, WRONG_OR_FABRICATED, read_answer, read_grade};
pub use benchmark::{benchmark_row, read_benchmark};
pub use label::{
    ADJUDICATION_FORMAT, ADJUDICATION_VERSION, label, read_adjudication, read_event, read_label,
};
pub use reply::{is_reply, parse_verdict_reply, read_reply};
pub use reward::outcome_of;
pub use session::{Fields, looks_like_session};
pub use verdict::{quotes, read_verdict};
pub use verdict_row::read_verdict_row;

use crate::json::{Json, brief};
use serde_json::Value;

/// Reads a field that may be absent. One that is there but unreadable is an error, never absent.
fn optional<T>(
    object: &Value,
    key: &str,
    expected: &str,
    read: impl Fn(&Value) -> Option<T>,
) -> Result<Option<T>, String> {
    let value = &object[key];
    if value.is_null() {
        return Ok(None);
    }
    let unreadable = || format!("{key} is {}, not {expected}", brief(value));
    read(value).map(Some).ok_or_else(unreadable)
}

fn required<T>(
    object: &Value,
    key: &str,
    expected: &str,
    read: impl Fn(&Value) -> Option<T>,
) -> Result<T, String> {
    optional(object, key, expected, read)?.ok_or_else(|| format!("{key} is missing"))
}

fn session_id(object: &Value) -> Result<String, String> {
    let id = object.get("session_id").unwrap_or(&object["id"]).id();
    id.ok_or_else(|| "session_id is missing".to_owned())
}
