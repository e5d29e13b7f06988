//! The manual's recipes for GNU parallel, run as they are written there.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

const MANUAL: &str = include_str!("../../../docs/command-line.md");

/// Runs a shell command with this build first on the path, and gives what it left in `gates.jsonl`.
fn gates(folder: &Path, line: &str) -> String {
    let program = Path::new(env!("CARGO_BIN_EXE_groundsheet"));
    let path = format!(
        "{}:{}",
        program.parent().unwrap().display(),
        env::var("PATH").unwrap()
    );
    let mut shell = Command::new("sh");
    shell
        .args(["-c", line])
        .current_dir(folder)
        .env("PATH", path)
        .env("HOME", folder);
    let output = shell.output().unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    fs::read_to_string(folder.join("gates.jsonl")).unwrap()
}

#[test]
#[ignore = "needs GROUNDSHEET_SHARED"]
fn merged_shards_equal_a_single_run() {
    let cases = Path::new(&env::var("GROUNDSHEET_SHARED").unwrap()).join("data/citations/real");
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    for name in ["sessions.jsonl", "verdicts.jsonl"] {
        fs::copy(cases.join(name), folder.join(name)).unwrap();
    }
    let sessions = fs::read_to_string(folder.join("sessions.jsonl")).unwrap();
    let sessions: Vec<&str> = sessions.split_inclusive('\n').collect();
    fs::create_dir(folder.join("shards")).unwrap();
    for (number, shard) in sessions.chunks(5).enumerate() {
        fs::write(
            folder.join(format!("shards/{number:03}.jsonl")),
            shard.concat(),
        )
        .unwrap();
    }
    let single = gates(
        folder,
        "groundsheet verify --json sessions.jsonl verdicts.jsonl > gates.jsonl",
    );
    assert!(single.lines().count() > 10);
    let recipes: Vec<&str> = MANUAL
        .lines()
        .filter(|line| line.starts_with("parallel "))
        .collect();
    assert_eq!(recipes.len(), 2);
    for recipe in recipes {
        // Blocks small enough to split this file.
        let recipe = recipe.replace("--block 1G", "--block 200K");
        assert!(gates(folder, &recipe) == single, "{recipe}");
    }
}
