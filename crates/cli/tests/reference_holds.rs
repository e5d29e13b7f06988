//! What the holds stop among real coding sessions, all of which a program has passed.

use serde_json::Value;
use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;
use std::process::Command;

fn runs(file: &str) -> PathBuf {
    let shared = PathBuf::from(std::env::var_os("GROUNDSHEET_SHARED").unwrap());
    shared.join("data/runs").join(file)
}

/// For `all`, `ungrounded`, `admitted` and each hold: how many failed and how many succeeded.
fn counts(more_files: &[&str]) -> BTreeMap<String, [usize; 2]> {
    let outcomes = std::fs::read_to_string(runs("outcomes.csv")).unwrap();
    let successes: HashSet<_> = outcomes
        .lines()
        .filter_map(|row| row.strip_suffix(",success"))
        .collect();
    let files = ["sessions.jsonl.zst", "verdicts.jsonl"]
        .iter()
        .chain(more_files);
    let mut verify = Command::new(env!("CARGO_BIN_EXE_groundsheet"));
    let printed = verify
        .args(["verify", "--json"])
        .args(files.map(|file| runs(file)))
        .output()
        .unwrap()
        .stdout;

    let mut counts = BTreeMap::<String, [usize; 2]>::new();
    let rows = serde_json::Deserializer::from_slice(&printed).into_iter::<Value>();
    for row in rows
        .map(Result::unwrap)
        .filter(|row| row["judge"] == "robot")
    {
        let holds = row["holds"].as_array().unwrap();
        let mut names = Vec::from_iter(holds.iter().filter_map(Value::as_str));
        if names.is_empty() {
            names.push(if row["gate"] == "GROUNDED_PASS" {
                "admitted"
            } else {
                "ungrounded"
            });
        }
        let succeeded = successes.contains(row["session_id"].as_str().unwrap());
        for name in names.into_iter().chain(["all"]) {
            counts.entry(name.to_owned()).or_default()[usize::from(succeeded)] += 1;
        }
    }
    println!("{counts:?}");
    counts
}

#[test]
#[ignore = "needs GROUNDSHEET_SHARED"]
fn with_outcomes_most_successes_and_no_failures_are_admitted() {
    let [failed, succeeded] = counts(&["outcomes.csv"])["admitted"];
    assert_eq!(failed, 0);
    assert!(succeeded >= 102);
}

#[test]
#[ignore = "needs GROUNDSHEET_SHARED"]
fn without_outcomes_the_gate_is_no_blanket_refusal() {
    assert!(counts(&[])["admitted"][1] >= 8);
}
