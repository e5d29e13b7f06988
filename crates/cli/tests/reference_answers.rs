//! The code judge's figures on public labelled answers, with no model.

use std::path::PathBuf;
use std::process::Command;

#[test]
#[ignore = "needs GROUNDSHEET_SHARED"]
fn the_rules_accept_few_bad_answers_and_leave_a_small_residue() {
    let shared = PathBuf::from(std::env::var_os("GROUNDSHEET_SHARED").unwrap());
    let run = Command::new("python3")
        .args([
            shared.join("bench/score_answers.py"),
            shared.join("data/answers"),
        ])
        .args([env!("CARGO_BIN_EXE_groundsheet"), "grade", "--json"])
        .output()
        .unwrap();
    let table = String::from_utf8(run.stdout).unwrap();
    println!("{table}");
    assert!(
        run.status.success(),
        "{}",
        String::from_utf8_lossy(&run.stderr)
    );

    let mean = table
        .lines()
        .find(|line| line.starts_with("judge") && line.contains(" mean "));
    let words = mean.unwrap().split([' ', '%']);
    let figures: Vec<f64> = words.filter_map(|word| word.parse().ok()).collect();
    let [balanced_accuracy, false_accepts, residue] = figures[..] else {
        panic!("expected three figures");
    };
    assert!(balanced_accuracy >= 73.5);
    assert!(false_accepts <= 10.0);
    assert!(residue <= 13.0);
}
