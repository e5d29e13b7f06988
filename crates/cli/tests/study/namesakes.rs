//! Two runs that share an id, read one at a time.

use crate::support::*;
use serde_json::json;

/// Monday's verdict follows its session in the file, so it comes too late for the first reading.
fn two_runs() -> Folder {
    let folder = Folder::new();
    let verdict = pass("t@mon/run.jsonl", "gold", UP);
    folder.records("mon/run.jsonl", &[session("t", UP), verdict]);
    folder.records("tue/run.jsonl", &[session("t", "starting")]);
    folder.write(
        "labels.csv",
        "session_id,rater,label\nt@mon/run.jsonl,a,pass\n",
    );
    folder
}

fn passed(folder: &Folder, inputs: &str) -> bool {
    let table = folder.run(&format!("export benchmark {inputs}")).exits(0);
    table.stdout().contains(",pass,")
}

#[test]
fn verdicts_and_labels_still_join_when_the_namesake_is_left_out() {
    let folder = two_runs();
    let ran = folder.run("verify mon labels.csv --json").exits(0);
    assert_eq!(
        (ran.column("gate"), ran.stderr()),
        (json!(["GROUNDED_PASS"]), "")
    );
    assert!(passed(&folder, "mon labels.csv"));
    assert!(!passed(&folder, "tue labels.csv"));
}

#[test]
fn an_export_keeps_a_label_with_its_own_run() {
    let folder = two_runs();
    let merged = folder.run("export adjudication mon labels.csv").exits(0);
    assert!(merged.stdout().contains("t@mon/run.jsonl"));
    folder.run("export bundle mon labels.csv -o b.gz").exits(0);
    assert!(passed(&folder, "b.gz"));
    folder
        .run("export labels mon labels.csv -o out.csv")
        .exits(0);
    assert!(passed(&folder, "mon tue out.csv"));
    assert!(!passed(&folder, "tue out.csv"));
}
