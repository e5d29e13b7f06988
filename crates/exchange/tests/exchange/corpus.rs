//! What a line of the corpus holds.

use groundsheet_exchange::{CorpusFormat, Keys, corpus};
use groundsheet_formats::{Options, read};
use groundsheet_study::Library;
use serde_json::{Value, json};

fn line(record: Value, format: CorpusFormat) -> Value {
    let mut library = Library::new();
    for item in read(
        "log.json",
        record.to_string().as_bytes(),
        &Options::default(),
    ) {
        library.add(item);
    }
    library.verify_pending(usize::MAX);
    serde_json::from_slice(&corpus(&library, |_| true, format, &Keys::masked())).unwrap()
}

fn call(id: &str, name: &str, arguments: Value) -> Value {
    let function = json!({"name": name, "arguments": arguments.to_string()});
    json!({"id": id, "type": "function", "function": function})
}

fn result(id: &str, name: &str, content: &str) -> Value {
    json!({"role": "tool", "tool_call_id": id, "name": name, "content": content})
}

#[test]
fn a_chat_log_comes_out_as_it_went_in() {
    let schema = |name| json!({"type": "function", "function": {"name": name, "parameters": {}}});
    let log = json!({"id": "seats", "messages": [
        {"role": "system", "content": "Book seats."},
        {"role": "user", "content": "Two, please. "},
        {"role": "assistant", "content": "For when?\n"},
        {"role": "user", "content": "Friday."},
        {"role": "assistant", "content": null, "reasoning_content": "Look first.", "tool_calls": [
            call("a", "find", json!({"day": "fri", "count": 2})),
            call("b", "price", json!({})),
        ]},
        result("b", "price", r#"{"output": "9 each", "exit_code": 0}"#),
        result("a", "find", ""),
        {"role": "assistant", "content": "None left."},
        {"role": "user", "content": "Cancel, then."},
        {"role": "assistant", "content": "", "tool_calls": [call("a", "find", json!({}))]},
    ], "tools": [schema("find"), schema("price")]});
    assert_eq!(line(log.clone(), CorpusFormat::Messages), log);
}

#[test]
fn bare_steps_become_calls_of_a_shell() {
    let session = json!({"id": "up", "objective": "Start it.", "submission": "It runs.",
        "steps": [{"prose": "Checking.", "command": "status", "full_output": "ready"}]});
    let chat = line(session, CorpusFormat::Messages);
    let status = call("call00001", "bash", json!({"command": "status"}));
    let expected = json!([
        {"role": "user", "content": "Start it."},
        {"role": "assistant", "content": "Checking.", "tool_calls": [status]},
        result("call00001", "bash", "ready"),
        {"role": "assistant", "content": "It runs."},
    ]);
    assert_eq!(chat["messages"], expected);
    let shell = &chat["tools"][0]["function"];
    assert_eq!(shell["name"], "bash");
    assert_eq!(
        shell["parameters"]["properties"],
        json!({"command": {"type": "string"}})
    );
}

#[test]
fn each_call_is_answered_before_the_next_message() {
    let log = json!({"id": "late", "messages": [
        {"role": "user", "content": "Go."},
        {"role": "assistant", "tool_calls": [call("a", "slow", json!({})), call("b", "lost", json!({}))]},
        {"role": "user", "content": "Hurry."},
        result("a", "slow", "done"),
    ]});
    let chat = line(log, CorpusFormat::Messages);
    let hurry = json!({"role": "user", "content": "Hurry."});
    let expected = [result("a", "slow", "done"), result("b", "lost", ""), hurry];
    assert_eq!(chat["messages"].as_array().unwrap()[2..], expected);
}

#[test]
fn the_answer_key_stays_out() {
    let session = json!({"id": "sum", "objective": "Add them.", "expected": "forty-two",
        "meta": {"model": "small", "ground_truth": "forty-two"}, "steps": []});
    for format in [CorpusFormat::Messages, CorpusFormat::Sessions] {
        assert!(!line(session.clone(), format).to_string().contains("forty"));
    }
    assert_eq!(
        line(session, CorpusFormat::Sessions)["meta"],
        json!({"model": "small"})
    );
}
