//! A log that was read only in part says so.

use crate::support::*;
use crate::training_data::dialogue;
use groundsheet_formats::Severity::{Error, Warning};
use serde_json::{Value, json};

fn call_then(rest: &[Value]) -> String {
    let call = json!({"type": "tool_use", "id": "c", "name": "probe", "input": {}});
    let opening = [
        json!({"role": "user", "content": "Probe."}),
        json!({"role": "assistant", "content": [call]}),
    ];
    json!([&opening, rest].concat()).to_string()
}

#[test]
fn turns_but_no_steps() {
    for turns in [
        &["RUN probe", "fine", "Done."][..],
        &["<invoke name=\"probe\"/>"],
    ] {
        read("x", dialogue(turns).to_string()).says(Warning, "turns but no steps");
    }
    read("x", dialogue(&["It is fine."]).to_string()).clean();
    let declined =
        json!({"messages": dialogue(&["Which?", "Any.", "No."]), "tools": [{"name": "probe"}]});
    read("x", declined.to_string()).clean();
}

#[test]
fn calls_with_no_answers() {
    let unmarked = json!({"role": "user", "content": "probe => fine"});
    read("x", call_then(&[unmarked])).says(Error, "1 of 1 calls have no answer");
    read("x", call_then(&[])).clean();
}

#[test]
fn text_that_went_nowhere() {
    let result = json!({"type": "tool_result", "tool_use_id": "c", "payload": "all is fine"});
    read(
        "x",
        call_then(&[json!({"role": "user", "content": [result]})]),
    )
    .says(Error, "11 bytes of text");
    let parts = json!({"messages": [{"role": "user", "content": "Hi."}, {"role": "model", "body": [{"text": "Good day."}]}]});
    read("x", parts.to_string()).says(Warning, "9 bytes of text");
}
