//! The verifier's figures on the labelled citation sets.

use serde_json::{Value, json};
use std::path::PathBuf;
use std::process::Command;

const PROGRAM: &str = env!("CARGO_BIN_EXE_groundsheet");

fn shared(path: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("GROUNDSHEET_SHARED").unwrap()).join(path)
}

fn printed(command: &mut Command) -> String {
    let run = command.output().unwrap();
    assert!(
        run.status.success(),
        "{}",
        String::from_utf8_lossy(&run.stderr)
    );
    String::from_utf8(run.stdout).unwrap()
}

/// False quotes accepted, false quotes, honest quotes refused, honest quotes.
fn score(set: &str) -> [usize; 4] {
    let files = [
        shared("bench/score_citations.py"),
        shared("data/citations").join(set),
    ];
    let table = printed(
        Command::new("python3")
            .args(files)
            .args([PROGRAM, "verify", "--json"]),
    );
    println!("{table}");
    let totals = table.lines().last().unwrap().split([' ', ';']);
    let figures: Vec<usize> = totals.filter_map(|word| word.parse().ok()).collect();
    figures[..4].try_into().unwrap()
}

#[test]
#[ignore = "needs GROUNDSHEET_SHARED"]
fn quotes_derived_from_real_transcripts() {
    let [accepted, false_quotes, refused, honest] = score("real");
    assert_eq!((accepted, false_quotes), (0, 528));
    assert!(refused * 100 <= honest);
}

#[test]
#[ignore = "needs GROUNDSHEET_SHARED"]
fn quotes_written_for_each_rule() {
    let [accepted, false_quotes, refused, _] = score("written");
    assert_eq!((accepted, false_quotes), (0, 67));
    assert!(refused <= 2);
}

#[test]
#[ignore = "needs GROUNDSHEET_SHARED"]
fn real_quotes_from_the_agents_own_checks_are_held() {
    let passes = [
        ("mini-swe-agent-31-0", "17 passed, 2 warnings in 0.08s"),
        ("mini-swe-agent-32-0", "'S' in ds.PatientName: True"),
    ];
    let verdicts = passes.map(|(id, quote)| json!({"session_id": id, "judge": "careful", "objective_achieved": true, "deciding_evidence": [quote]}));
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, json!(verdicts).to_string()).unwrap();
    let sessions = shared("data/citations/real/sessions.jsonl");
    let rows = printed(
        Command::new(PROGRAM)
            .args(["verify", "--json"])
            .arg(sessions)
            .arg(file.path()),
    );

    let rows: Vec<Value> = rows
        .lines()
        .map(|row| serde_json::from_str(row).unwrap())
        .collect();
    let decided: Vec<_> = rows
        .iter()
        .map(|row| {
            let is_own = row["holds"]
                .as_array()
                .unwrap()
                .contains(&json!("own_check"));
            json!([row["gate"], is_own])
        })
        .collect();
    assert_eq!(decided, vec![json!(["GROUNDED_PASS", true]); 2]);
}
