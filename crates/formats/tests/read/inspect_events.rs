//! What an Inspect sample holds outside its messages: more calls, why it stopped, and people's edits.

use crate::inspect::json_log;
use crate::support::*;
use groundsheet_formats::Record;
use groundsheet_labels::Action;
use serde_json::{Value, json};

fn read_sample(members: Value) -> Found {
    let mut sample = json!({"id": "s", "epoch": 1, "input": "Fire it.", "messages": []});
    sample
        .as_object_mut()
        .unwrap()
        .extend(members.as_object().unwrap().clone());
    read("log", json_log(&[sample])).clean()
}

fn span(id: &str, kind: &str, parent: &str) -> Value {
    json!({"span_id": id, "event": "span_begin", "id": id, "type": kind, "parent_id": parent})
}

fn ran(span: &str, id: &str, command: &str, result: &str) -> Value {
    json!({"span_id": span, "event": "tool", "id": id, "function": "bash", "arguments": {"cmd": command}, "result": result})
}

fn asks(id: &str, tool: &str, arguments: Value) -> Value {
    json!({"role": "assistant", "content": "", "tool_calls": [{"id": id, "function": tool, "arguments": arguments}]})
}

fn answers(id: &str, text: &str) -> Value {
    json!({"role": "tool", "tool_call_id": id, "content": text})
}

#[test]
fn calls_that_a_full_context_pushed_out() {
    let found = read_sample(json!({
        "messages": [
            {"role": "user", "content": "Fire it."},
            {"role": "user", "content": "So far, so good.", "metadata": {"summary": true}},
            asks("c", "bash", json!({"cmd": "fire"})), answers("c", "lit"),
        ],
        "events": [
            {"span_id": "a", "event": "model", "tools": [{"name": "bash"}], "output": {"choices": [{"message": {"content": "Loading."}}]}},
            span("t1", "tool", "a"), ran("a", "c", "load", "attachment://1"),
            {"span_id": "t1", "event": "sandbox", "action": "exec", "result": 2},
            span("t2", "tool", "a"), ran("a", "c", "fire", "lit"),
            {"span_id": "a", "event": "tool", "id": "d", "function": "hand_in", "arguments": {"answer": "ok"}, "result": "ok"},
            span("s", "scorer", ""), span("t3", "tool", "s"), ran("s", "e", "grade", "fine"),
        ],
        "attachments": {"1": "door stuck"},
    }));
    let session = &found.sessions()[0];
    assert_steps(
        session,
        &[("load", "door stuck", Some(2)), ("fire", "lit", None)],
    );
    assert_eq!(
        json!([
            session.steps[0].prose,
            session.steps[1].user,
            session.tools.len()
        ]),
        json!(["Loading.", "", 1])
    );
}

#[test]
fn a_handoffs_calls_are_steps_once_and_a_models_reply_is_no_output() {
    let found = read_sample(json!({
        "messages": [
            asks("h", "transfer_to_potter", json!({})), answers("h", "Transferred."),
            {"role": "assistant", "content": [{"type": "text", "text": "bash(cmd='fire')"}]},
            {"role": "user", "content": "lit"},
            asks("q", "consult", json!({})), answers("q", "It must be done."),
        ],
        "events": [
            span("t1", "tool", "a"), {"event": "tool", "id": "h"}, span("b", "agent", "t1"),
            span("t2", "tool", "b"), ran("b", "c", "fire", "lit"),
            span("t3", "tool", "a"), {"event": "tool", "id": "q"}, {"span_id": "t3", "event": "model"},
        ],
    }));
    let session = &found.sessions()[0];
    assert_steps(
        session,
        &[
            ("transfer_to_potter", "", None),
            ("fire", "lit", None),
            ("consult", "", None),
        ],
    );
    assert_eq!([&session.steps[2].user, &session.steps[2].prose], ["", ""]);
}

#[test]
fn outcomes() {
    for (key, value, score, want) in [
        (
            "invalidation",
            json!({"author": "ana"}),
            json!("C"),
            "failure: invalidated",
        ),
        (
            "error",
            json!({"message": "crash"}),
            json!("C"),
            "failure: error",
        ),
        (
            "limit",
            json!({"type": "token"}),
            json!("C"),
            "failure: token limit",
        ),
        ("limit", json!({"type": "token"}), json!("I"), "failure"),
        (
            "limit",
            json!(null),
            json!({"correct": "I", "style": 1}),
            "failure",
        ),
        ("limit", json!(null), json!({"correct": "C"}), "success"),
        ("limit", json!(null), json!([1, 0]), "failure"),
    ] {
        let found = read_sample(json!({key: value, "scores": {"match": {"value": score}}}));
        assert_eq!(found.sessions()[0].outcome.as_deref(), Some(want));
    }
}

#[test]
fn an_edit_is_a_label_and_the_judge_keeps_its_verdict() {
    let by_ana = |value| json!({"value": value, "provenance": {"author": "ana"}});
    for (history, judged, labels) in [
        (
            json!([{"value": "C"}, by_ana("I"), by_ana("UNCHANGED")]),
            json!([true]),
            json!([["ana", "fail"]]),
        ),
        (
            json!([{"value": "I"}, by_ana("C")]),
            json!([false]),
            json!([["ana", "pass"]]),
        ),
        (
            json!([{"value": "I"}, {"value": "C"}]),
            json!([false]),
            json!([]),
        ),
        (
            json!([{"value": "C"}, by_ana("UNCHANGED")]),
            json!([true]),
            json!([]),
        ),
        (json!([by_ana("I")]), json!([]), json!([["ana", "fail"]])),
    ] {
        let found = read_sample(json!({"scores": {"critic": {"value": "P", "history": history}}}));
        let verdicts = found.verdicts().into_iter().map(|it| it.objective_achieved);
        let found = found.records.iter().filter_map(|record| match record {
            Record::Event(event) => match event.action {
                Action::Label { label, .. } => Some(json!([event.rater, label])),
                _ => None,
            },
            _ => None,
        });
        assert_eq!(
            (Value::from_iter(verdicts), Value::from_iter(found)),
            (judged, labels),
            "{history}"
        );
    }
}
