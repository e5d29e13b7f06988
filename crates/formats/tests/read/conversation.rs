//! Turns: their order, their pairing, and their way through `import` and back.

use crate::support::*;
use groundsheet_verifier::Session;
use serde_json::{Value, json};

fn call(id: &str, room: u32) -> Value {
    let arguments = json!({"room": room}).to_string();
    json!({"id": id, "type": "function", "function": {"name": "book", "arguments": arguments}})
}

fn booking() -> Session {
    let log = json!({"id": "b", "model": "m1", "tools": [{"name": "book", "input_schema": {}}], "messages": [
        {"role": "developer", "content": "Be brief."},
        {"role": "user", "content": "Two rooms."},
        {"role": "assistant", "content": ""},
        {"role": "assistant", "content": null, "reasoning_content": "Both at once.", "tool_calls": [call("c", 1), call("c", 2)]},
        {"role": "tool", "tool_call_id": "c", "content": "room 1 held"},
        {"role": "tool", "tool_call_id": "c", "content": r#"{"output": "room 2 held", "exit_code": 0}"#},
        {"role": "assistant", "content": "Both are yours. "},
        {"role": "user", "content": "Thanks."},
    ]});
    session("x", log.to_string())
}

#[test]
fn every_turn_is_kept_in_order() {
    let session = booking();
    let want = json!([
        {"role": "developer", "content": "Be brief."},
        {"role": "user", "content": "Two rooms."},
        {"role": "assistant", "content": ""},
        {"role": "assistant", "reasoning": "Both at once.", "steps": [1, 2]},
        {"role": "tool", "step": 1},
        {"role": "tool", "step": 2, "content": r#"{"output": "room 2 held", "exit_code": 0}"#},
        {"role": "assistant", "content": "Both are yours. "},
        {"role": "user", "content": "Thanks."},
    ]);
    assert_eq!(json!(session.conversation()), want);
    assert_steps(
        &session,
        &[
            ("book\nroom: 1", "room 1 held", None),
            ("book\nroom: 2", "room 2 held", Some(0)),
        ],
    );
    let last = &session.steps[1];
    assert_eq!(
        json!(last.call),
        json!({"id": "c", "tool": "book", "arguments": {"room": 2}})
    );
    assert_eq!(
        [&last.user, &last.prose, &last.after],
        ["", "", "Agent: Both are yours.\n\nUser: Thanks."]
    );
    let schema = json!({"type": "function", "function": {"name": "book", "parameters": {}}});
    assert_eq!(
        json!([session.meta, session.tools]),
        json!([{"model": "m1"}, [schema]])
    );
}

#[test]
fn what_import_prints_reads_back_the_same() {
    assert_eq!(session("x", json!(booking()).to_string()), booking());
}

#[test]
fn keys_of_another_shape_are_passed_over() {
    let plain = json!({"objective": "Look.", "steps": [{"command": "ls", "full_output": "a"}]});
    let asks = json!({"role": "assistant", "steps": [1]});
    for foreign in [
        json!(7),
        json!("many"),
        json!({"reward_model": "r", "nested": {}}),
        json!(["bash"]),
        json!([{"role": "critic"}]),
        json!([{"role": "tool", "step": 0}]),
        json!([asks, {"role": "tool", "step": 9}]),
        json!([asks]),
        json!([asks, asks, {"role": "tool", "step": 1}]),
    ] {
        let mut odd = plain.clone();
        for key in ["meta", "tools", "turns"] {
            odd[key] = foreign.clone();
        }
        odd["steps"][0]["call"] = foreign.clone();
        assert_eq!(
            session("x", odd.to_string()),
            session("x", plain.to_string()),
            "{foreign}"
        );
    }
}

#[test]
fn a_continuation_is_renumbered_even_if_it_came_as_steps() {
    let next = json!({"objective": "Two rooms.", "submission": "Paid.", "steps": [{"command": "pay", "full_output": "ok", "user": "Pay."}]});
    let mut whole = booking();
    whole.continue_with([session("x", next.to_string())]);
    let want = json!([
        {"role": "user", "content": "Pay."},
        {"role": "assistant", "steps": [3]},
        {"role": "tool", "step": 3},
        {"role": "assistant", "content": "Paid."},
    ]);
    assert_eq!(json!(whole.conversation()[8..]), want);
}
