//! Real logs through `export corpus`. Set `GROUNDSHEET_SHARED` to the folder that holds them.

use serde_json::{Value, json};
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

fn transcripts() -> PathBuf {
    Path::new(&env::var("GROUNDSHEET_SHARED").unwrap()).join("data/transcripts")
}

fn run(words: &str, paths: &[&Path]) -> Vec<Value> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_groundsheet"));
    let output = command.args(words.split(' ')).args(paths).output().unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    let lines = String::from_utf8(output.stdout).unwrap();
    lines.lines().map(|line| line.parse().unwrap()).collect()
}

/// With every session passed.
fn corpus(logs: &Path, format: &str) -> Vec<Value> {
    let folder = tempfile::tempdir().unwrap();
    let [labels, manifest] = ["labels.csv", "manifest.json"].map(|it| folder.path().join(it));
    let sessions = run("import", &[logs]);
    let rows = sessions
        .iter()
        .map(|it| format!("{},model,pass\n", it["id"]));
    fs::write(
        &labels,
        "session_id,rater,label\n".to_owned() + &String::from_iter(rows),
    )
    .unwrap();
    let words =
        format!("export corpus --keep-keys --allow-unreadable --format {format} --manifest");
    run(&words, &[&manifest, logs, &labels])
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn arguments(call: &Value) -> Value {
    let arguments = &call["function"]["arguments"];
    arguments
        .as_str()
        .map_or(arguments.clone(), |it| it.parse().unwrap())
}

/// What a chat template reads of a message.
fn gist(message: &Value) -> Value {
    let call = |call: &Value| json!([call["id"], call["function"]["name"], arguments(call)]);
    let calls = Vec::from_iter(list(&message["tool_calls"]).iter().map(call));
    let text = match &message["content"] {
        Value::Array(parts) => {
            String::from_iter(parts.iter().flat_map(|it| it["text"].as_str())).into()
        }
        text => text.clone(),
    };
    json!([message["role"], text, calls, message["tool_call_id"]])
}

#[test]
#[ignore = "needs GROUNDSHEET_SHARED"]
fn a_chat_log_comes_out_turn_for_turn() {
    for file in fs::read_dir(transcripts().join("openai-chat")).unwrap() {
        let path = file.unwrap().path();
        let (records, chats) = (corpus(&path, "original"), corpus(&path, "messages"));
        assert!(!chats.is_empty() && chats.len() == records.len());
        for (record, chat) in records.iter().zip(&chats) {
            let lists = [record, &record["messages"], &record["traj"]];
            let before = list(lists.into_iter().find(|it| it.is_array()).unwrap());
            let after = list(&chat["messages"]);
            for (before, after) in before.iter().zip(after) {
                assert_eq!(gist(after), gist(before), "{}", chat["id"]);
            }
            assert_eq!(after.len(), before.len(), "{}", chat["id"]);
        }
    }
}

#[test]
#[ignore = "needs GROUNDSHEET_SHARED"]
fn every_log_gives_well_formed_chat_and_its_own_record() {
    let chats = corpus(&transcripts(), "messages");
    assert!(chats.len() > 100 && corpus(&transcripts(), "original").len() >= chats.len());
    for chat in &chats {
        let tools = list(&chat["tools"]).iter();
        let tools: HashSet<_> = tools.map(|tool| &tool["function"]["name"]).collect();
        let mut awaited = Vec::new();
        for message in list(&chat["messages"]) {
            if message["role"] == "tool" {
                let call = awaited
                    .iter()
                    .position(|id| *id == &message["tool_call_id"]);
                awaited.remove(call.unwrap());
                continue;
            }
            assert!(awaited.is_empty(), "{}", chat["id"]);
            for call in list(&message["tool_calls"]) {
                assert!(arguments(call).is_object() && tools.contains(&call["function"]["name"]));
                awaited.push(&call["id"]);
            }
        }
    }
}
