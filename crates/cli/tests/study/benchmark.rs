//! A benchmark drawn from a larger study.

use crate::support::*;
use serde_json::Value;

/// The demo's sessions and verdicts, with ten of them in `drawn.csv`.
fn sampled() -> Folder {
    let folder = Folder::new();
    for name in ["sessions.jsonl", "verdicts.jsonl"] {
        let bytes = std::fs::read(format!("{DEMO}/{name}")).unwrap();
        folder.write(&format!("runs/{name}"), bytes);
    }
    folder.run("sample runs --size 10 -o drawn.csv").exits(0);
    folder
}

fn table(folder: &Folder, inputs: &str) -> Vec<String> {
    let ran = folder.run(&format!("export benchmark {inputs}")).exits(0);
    let mut rows: Vec<String> = ran.stdout().lines().skip(1).map(str::to_owned).collect();
    rows.sort();
    rows
}

#[test]
fn an_exported_benchmark_gives_the_same_benchmark_and_report() {
    let folder = sampled();
    folder
        .run("export benchmark runs drawn.csv -o again.csv")
        .exits(0);
    assert_eq!(table(&folder, "runs again.csv").len(), 10);
    assert_eq!(
        table(&folder, "runs again.csv"),
        table(&folder, "runs drawn.csv")
    );
    let report = |benchmark: &str| {
        let ran = folder
            .run(&format!("report runs {benchmark} --json"))
            .exits(0);
        let mut report: Value = serde_json::from_str(ran.stdout()).unwrap();
        report["inputs"].take();
        report
    };
    assert_eq!(report("again.csv"), report("drawn.csv"));
}

#[test]
fn a_bundle_has_every_session_unless_only_the_benchmark_is_asked_for() {
    let folder = sampled();
    let sessions = |flags: &str| {
        folder
            .run(&format!("export bundle runs drawn.csv {flags} -o b.gz"))
            .exits(0);
        folder.run("import b.gz").exits(0).records().len()
    };
    assert_eq!(
        sessions("--blind"),
        folder.run("import runs").records().len()
    );
    assert_eq!(sessions("--blind --benchmark-only"), 10);
    assert_eq!(sessions("--benchmark-only"), 10);
    let unsampled = folder.run("export bundle runs --benchmark-only -o b.gz");
    unsampled.exits(2).says("no session is in the benchmark");
}

#[test]
fn a_blind_bundle_says_who_is_in_the_benchmark_and_no_more() {
    let folder = Folder::new();
    folder.records("s.jsonl", &["a", "b", "c"].map(|id| session(id, UP)));
    let blind = |rows: &str| {
        folder.write("b.csv", format!("session_id,stratum,weight,hint\n{rows}"));
        folder
            .run("export bundle s.jsonl b.csv --blind -o b.gz")
            .exits(0);
        folder.read("b.gz")
    };
    let mixed = blind("c,adversarial,1,hard\na,representative,2,easy\n");
    assert_eq!(table(&folder, "b.gz"), ["a,,,,,,false", "c,,,,,,false"]);
    assert_eq!(blind("a,adversarial,3,\nc,representative,4,\n"), mixed);
    assert_eq!(blind("a,adversarial,1,\n"), blind("b,adversarial,1,\n"));
}
