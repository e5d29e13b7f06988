//! What the content hash covers.

use groundsheet_formats::{Item, Options, Record, read};
use groundsheet_labels::same_content;
use groundsheet_verifier::{Session, Step, content_hash, mask};
use serde_json::{Value, json};

fn session_in(file: &Value) -> Session {
    let items = read("log.json", file.to_string().as_bytes(), &Options::default());
    let [Item::Record(_, record)] = &items[..] else {
        panic!("{items:?}")
    };
    let Record::Session(session, _) = &**record else {
        panic!()
    };
    session.clone()
}

fn log(output: &str) -> Value {
    let call = json!({"id": "c1", "function": {"name": "bash", "arguments": "{\"command\": \"atlas fr\"}"}});
    json!({"messages": [
        {"role": "system", "content": "Be brief."},
        {"role": "user", "content": "Name the capital."},
        {"role": "assistant", "content": "Looking it up.", "tool_calls": [call]},
        {"role": "tool", "tool_call_id": "c1", "content": output},
        {"role": "assistant", "content": "Paris"},
    ]})
}

/// Stored labels hold these values, so they are never to be made again.
#[test]
fn version_2_is_frozen_and_answers_to_version_1() {
    let step = Step {
        command: "atlas fr".into(),
        full_output: "capital: Paris".into(),
        exit_code: Some(0),
        prose: "Looking it up.".into(),
        user: "In France.".into(),
        after: "Found it.".into(),
        call: None,
    };
    let session = Session {
        objective: "Name the capital.".into(),
        system: Some("Be brief.".into()),
        submission: Some("Paris".into()),
        steps: vec![step],
        ..Session::default()
    };
    assert_eq!(
        session.content_hash(),
        "v2:b7e642df3a7cea753445a317c8da6cb7-2194ada8df171c437f2f5d6bd622ff97"
    );
    let old = content_hash(["Name the capital.", "atlas fr", "capital: Paris"]);
    assert!(same_content(&old, &session.content_hash()));
}

#[test]
fn every_message_counts() {
    let seen = session_in(&log("capital: Paris")).content_hash();
    for message in 0..5 {
        let mut changed = log("capital: Paris");
        changed["messages"][message]["content"] = json!("Lyon");
        assert!(
            !same_content(&seen, &session_in(&changed).content_hash()),
            "{message}"
        );
    }
}

#[test]
fn how_a_session_is_stored_does_not_count() {
    let session = session_in(&log("capital: Paris"));
    let imported = session_in(&json!(session));
    let mut bare = Session {
        id: "other".into(),
        outcome: Some("success".into()),
        turns: Vec::new(),
        ..session.clone()
    };
    bare.steps[0].call = None;
    assert_eq!(
        [imported, bare].map(|it| it.content_hash()),
        [(); 2].map(|()| session.content_hash())
    );
}

#[test]
fn a_masked_copy_is_the_same_content() {
    let output = format!("token: ghp_{}", "k4".repeat(18));
    let [plain, masked] = [&*output, &mask(&output)].map(|it| session_in(&log(it)).content_hash());
    assert_ne!(plain, masked);
    assert!(same_content(&masked, &plain) && same_content(&plain, &masked));
}
