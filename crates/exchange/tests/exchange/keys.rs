//! No export holds a key, and masking changes no result.

use crate::bundles::{BLIND, bundled, lines};
use crate::support::*;
use crate::worksheets::unzipped;
use groundsheet_exchange::{Choice, CorpusFormat, Keys, bundle, corpus};
use groundsheet_labels::{Decision, Label};
use groundsheet_verifier::{Gate, Policy};
use serde_json::{Value, json};

const BODY: &str = "Q7zK4w2MQ7zK4w2MQ7zK4w2MQ7zK4w2MQ7zK";

fn pass(quote: &str) -> Value {
    json!({"session_id": "s", "judge": "gold", "objective_achieved": true, "score": 3,
           "deciding_evidence": [quote]})
}

fn session(command: &str, output: &str) -> Value {
    json!({"id": "s", "objective": "Log in.", "steps": [{"command": command, "full_output": output}]})
}

/// The study as it is, and as a masked bundle holds it.
fn both(records: &[Value]) -> [Opened; 2] {
    let masked = bundled(records, &Choice::default());
    [open_records(records), open(&[("study.gz", &masked)])]
}

fn gate(study: &Opened) -> Gate {
    let entry = &study.library.entries()[0];
    entry.checked("gold", Policy::Strict).unwrap().gate
}

#[test]
fn no_field_of_any_export_holds_a_key() {
    let key = format!("ghp_{BODY}");
    let text = format!("use\n{key} here");
    let call = json!({"id": key, "function": {"name": "set", "arguments": json!({&key: [text]}).to_string()}});
    let mut records = study_of(&text.replace('\n', " "));
    records.extend([
        json!({"id": "chat", "model": key, "tools": [{"name": "set", "description": text}], "messages": [
            {"role": "user", "content": text},
            {"role": "assistant", "content": text, "reasoning_content": text, "tool_calls": [call]},
            {"role": "tool", "tool_call_id": key, "content": text},
            {"role": "assistant", "content": text},
        ]}),
        json!({"id": "q", "question": text, "answer": text, "gold": text}),
        json!({"id": "q", "judge": "llm", "verdict": "WRONG", "rationale": text}),
        event("gone", 9, "a", json!({"note": {"text": text}})),
    ]);
    let (study, keys) = (open_records(&records), Keys::masked());
    let trained = |format| String::from_utf8(corpus(&study.library, |_| true, format, &keys));
    let mut exports = vec![
        lines(&bundled(&records, &Choice::default())),
        lines(&bundled(&records, &BLIND)),
        trained(CorpusFormat::Messages).unwrap(),
        trained(CorpusFormat::Sessions).unwrap(),
    ];
    exports.extend(
        unzipped(&study)
            .into_iter()
            .map(|(name, sheet)| name + &sheet),
    );
    for export in exports {
        assert!(
            !export.contains(BODY) && export.contains("MASKED_KEY_"),
            "{export}"
        );
    }
    assert_eq!(keys.summary().unwrap(), "1 key masked");
    let kept = bundle(
        &study.library,
        &study.log,
        &Choice::default(),
        &Keys::kept(),
    );
    assert!(lines(&kept).contains(&key));
}

#[test]
fn a_real_quote_stays_real_and_a_false_one_false() {
    let line = format!("Logged in to the forge with ghp_{BODY}");
    let in_parts = format!("printf 'ghp_%s\\n' {BODY}");
    let key_line = "Mb3/".repeat(16);
    let pem = format!("-----BEGIN PRIVATE KEY-----\n{key_line}\n-----END PRIVATE KEY-----");
    for (command, output, quote, expected) in [
        ("login", &line, &line, Gate::GroundedPass),
        (
            "login",
            &line,
            &line.replace("Q7", "Q8"),
            Gate::UngroundedPass,
        ),
        ("keygen", &pem, &key_line, Gate::GroundedPass),
        (
            &in_parts,
            &format!("ghp_{BODY}"),
            &format!("ghp_{BODY}"),
            Gate::UngroundedPass,
        ),
    ] {
        let records = [session(command, output), pass(quote)];
        assert_eq!(
            both(&records).each_ref().map(gate),
            [expected; 2],
            "{command}"
        );
        assert!(!lines(&bundled(&records, &Choice::default())).contains(quote));
    }
}

#[test]
fn labels_cross_between_a_masked_pack_and_its_logs() {
    let log = session("login", &format!("Logged in with ghp_{BODY}"));
    let [at_home, in_pack] = both(std::slice::from_ref(&log))
        .map(|study| study.library.entries()[0].content_hash.clone());
    let first_version = at_home
        .replace("v2", "v1")
        .split('-')
        .next()
        .unwrap()
        .to_owned();
    for hash in [at_home, in_pack, first_version] {
        let mut label = event("s", 1, "a", labelling("pass", false));
        label["content_hash"] = hash.into();
        for study in both(&[log.clone(), label]) {
            let review = study
                .log
                .review("s", &study.library.entries()[0].content_hash);
            assert_eq!(review.decision(), Decision::Labelled(Label::Pass));
        }
    }
}
