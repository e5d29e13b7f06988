//! Real transcripts of every format, against the totals and probes in their `expected.json`.

use groundsheet_formats::{Item, Options, Record, read};
use groundsheet_verifier::{Outcome, Session};
use serde_json::{Value, json};
use std::fs;
use std::path::{Path, PathBuf};

/// A model wrote these tools' results, so they are prose.
const MODEL_TOOLS: [&str; 3] = ["Task", "WebFetch", "WebSearch"];

#[test]
#[ignore = "needs GROUNDSHEET_SHARED"]
fn every_transcript_meets_its_expectations() {
    let folder =
        PathBuf::from(std::env::var_os("GROUNDSHEET_SHARED").unwrap()).join("data/transcripts");
    let expected = read_json(&folder.join("expected.json"));
    let mut faults = Vec::new();
    for (name, want) in expected.as_object().unwrap() {
        let found = check(&folder.join(name), want);
        faults.extend(found.into_iter().map(|fault| format!("{name}: {fault}")));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

fn read_json(path: &Path) -> Value {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

fn check(path: &Path, want: &Value) -> Vec<String> {
    let (mut sessions, mut faults) = (Vec::new(), Vec::new());
    for item in items(path) {
        match item {
            Item::Diagnostic(diagnostic) => faults.push(diagnostic.to_string()),
            Item::Record(_, record) => match *record {
                Record::Session(session, _) | Record::Continuation(session, _) => {
                    sessions.push(session)
                }
                Record::Outcome(evaluation) => sessions[0].outcome = evaluation.outcome,
                other => faults.push(format!("unexpected {other:?}")),
            },
        }
    }
    let count = |outcome| {
        sessions
            .iter()
            .filter(|session| Outcome::of(session.outcome.as_deref()) == outcome)
            .count()
    };
    let totals = json!({
        "sessions": sessions.len(),
        "steps": sessions.iter().map(|session| session.steps.len()).sum::<usize>(),
        "outcomes": {"true": count(Outcome::Success), "false": count(Outcome::Failure), "none": count(Outcome::Unknown)},
    });
    let outcomes_are_elsewhere = want["outcome_from"] == "sidecar" && reward_file(path).is_none();
    for (key, found) in totals.as_object().unwrap() {
        if *found != want[key] && !(key == "outcomes" && outcomes_are_elsewhere) {
            faults.push(format!("{key} is {found}, not {}", want[key]));
        }
    }
    for probe in want["probes"].as_array().unwrap() {
        faults.extend(failed_keys(probe, &sessions).map(|key| format!("{key} of {probe}")));
    }
    faults
}

fn reward_file(path: &Path) -> Option<PathBuf> {
    Some(path.parent()?.parent()?.join("verifier/reward.txt")).filter(|reward| reward.exists())
}

fn items(path: &Path) -> Vec<Item> {
    let content = |path: &Path| match path.ends_with("steps.json") {
        true => as_atif(&read_json(path)).to_string().into_bytes(),
        false => fs::read(path).unwrap(),
    };
    let paths = [path.to_owned()].into_iter().chain(reward_file(path));
    paths
        .flat_map(|path| read(path.to_str().unwrap(), &content(&path), &Options::default()))
        .collect()
}

/// Terminus's raw responses and screens, which are no format of their own.
fn as_atif(turns: &Value) -> Value {
    let step = |turn: &Value| {
        let results = [json!({"content": turn["observation_ref"]["content"]})];
        json!({"source": "agent", "message": turn["action_ref"]["content"], "observation": {"results": results}})
    };
    json!({"schema_version": "ATIF-v1.6", "steps": turns.as_array().unwrap().iter().map(step).collect::<Vec<_>>()})
}

fn failed_keys(probe: &Value, sessions: &[Session]) -> impl Iterator<Item = &'static str> {
    let id = probe["session"].as_str().unwrap();
    let by_id = sessions.iter().find(|session| session.id == id);
    let session = by_id
        .or_else(|| sessions.get(id.parse().unwrap_or(0)))
        .unwrap();
    let step = session.steps.get(probe["step"].as_u64().unwrap() as usize);
    let in_any_output = |text: &str| {
        session
            .steps
            .iter()
            .any(|step| step.full_output.contains(text))
    };
    let in_any_command = |text: &str| session.steps.iter().any(|step| step.command.contains(text));
    let by_model = MODEL_TOOLS.iter().any(|tool| probe["tool"] == *tool);
    let holds = |key: &str, text: &str| match key {
        "only_in_output" if by_model => !in_any_output(text),
        "only_in_output" => step.is_some_and(|step| step.full_output.contains(text)),
        "only_in_command" => {
            step.is_some_and(|step| step.command.contains(text)) && !in_any_output(text)
        }
        _ => !in_any_command(text) && !in_any_output(text),
    };
    let keys = ["only_in_output", "only_in_command", "only_in_prose"].into_iter();
    let failed: Vec<_> = keys
        .filter(|key| probe[key].as_str().is_some_and(|text| !holds(key, text)))
        .collect();
    failed.into_iter()
}
