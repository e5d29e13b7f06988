//! `sample`, `report` and `export corpus`, from files to files.

use serde_json::{Value, json};
use std::fs;
use std::process::Command;
use tempfile::TempDir;

/// Sessions `s0` to `s99`, of which the first 40 succeeded. `gold` is always right, and `local`
/// passes everything, on an invented quote where it has no real one.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        let (mut sessions, mut verdicts) = (String::new(), String::new());
        let mut labels = "session_id,rater,label,blind\n".to_owned();
        for number in 0..100 {
            let (id, is_good) = (format!("s{number}"), number < 40);
            let (output, outcome, label) = match is_good {
                true => ("backup.timer is active", "success", "pass"),
                false => ("error: backup.timer could not be loaded", "failure", "fail"),
            };
            let steps = json!([{"command": "systemctl list-timers", "full_output": output}]);
            let session = json!({"id": id, "anchors": ["backup.timer"], "outcome": outcome,
                                 "skill": format!("skill-{}", number % 2), "steps": steps});
            sessions += &format!("{session}\n");
            for (judge, passes, quote) in [
                ("gold", is_good, output),
                ("local", true, "backup.timer is active"),
            ] {
                let verdict = json!({"session_id": id, "judge": judge, "objective_achieved": passes,
                                     "score": 3 * u8::from(passes), "deciding_evidence": [quote]});
                verdicts += &format!("{verdict}\n");
            }
            if number >= 10 {
                labels += &format!("{id},a,{label},true\n{id},b,{label},true\n");
            }
        }
        for (name, text) in [
            ("sessions.jsonl", sessions),
            ("verdicts.jsonl", verdicts),
            ("labels.csv", labels),
        ] {
            folder.write(name, &text);
        }
        folder
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    /// Runs a command on the sessions and verdicts, and gives standard output and standard error.
    #[track_caller]
    fn run(&self, arguments: &str, status: i32) -> (String, String) {
        let output = Command::new(env!("CARGO_BIN_EXE_groundsheet"))
            .current_dir(self.0.path())
            .args(arguments.split(' '))
            .args(["sessions.jsonl", "verdicts.jsonl"])
            .output()
            .unwrap();
        let [out, errors] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        assert_eq!(output.status.code(), Some(status), "{errors}");
        (out, errors)
    }
}

#[test]
fn the_json_report_counts_each_judge_under_each_policy() {
    let (out, _) = Folder::new().run("report --json --reference human labels.csv", 0);
    let report: Value = serde_json::from_str(&out).unwrap();
    let keys = [
        "judge",
        "policy",
        "n",
        "false_passes",
        "reference_fails",
        "false_fails",
        "reference_passes",
        "kappa",
    ];
    let row = |index: usize| json!(keys.map(|key| &report["judges"][index][key]));
    assert_eq!(row(3), json!(["local", "loose", 90, 60, 60, 0, 30, 0.0]));
    assert_eq!(row(5), json!(["local", "strict", 90, 0, 60, 0, 30, 1.0]));
    assert_eq!(report["judges"].as_array().unwrap().len(), 6);
    assert_eq!(report["inputs"][0]["name"], "labels.csv");
}

#[test]
fn the_report_opens_with_its_answer_and_takes_its_format_from_the_file() {
    let folder = Folder::new();
    let (out, _) = folder.run("report", 0);
    assert!(
        out.starts_with(
            "No judge is validated yet, so the corpus is empty.\nAgainst gold, local passes 0 of 60"
        ),
        "{out}"
    );
    assert!(out.lines().count() < 50 && !out.contains("Weighted error"));
    assert!(
        folder
            .run("report --details", 0)
            .0
            .contains("Weighted error")
    );
    for (name, start) in [
        ("r.md", "# Judge report"),
        ("r.HTML", "<!doctype html>"),
        ("r.json", "{"),
    ] {
        folder.run(&format!("report -o {name}"), 0);
        assert!(folder.read(name).starts_with(start), "{name}");
    }
}

#[test]
fn the_exit_status_tells_a_failed_check_from_bad_input() {
    let folder = Folder::new();
    folder.run("report --require-validated local labels.csv", 0);
    folder.run("report --require-validated local", 1);
    let (out, errors) = folder.run("report --reference glod", 2);
    assert!(
        out.is_empty() && errors.contains("the study has gold, local"),
        "{errors}"
    );
    folder.write(
        "cut.jsonl",
        "{\"id\": \"x\", \"steps\": []}\n{\"id\": \"y\", \"st",
    );
    let (out, _) = folder.run("report --json cut.jsonl", 2);
    assert!(out.contains("\"session_count\":101"));
}

#[test]
fn a_sample_reads_back_as_a_benchmark_that_stands_for_the_corpus() {
    let folder = Folder::new();
    let (csv, _) = folder.run("sample --size 30 --adversarial 20 --seed 4", 0);
    let ending = |end| csv.lines().filter(|line| line.ends_with(end)).count();
    assert_eq!(
        [",failure,adversarial,3", ",success,representative,4"].map(ending),
        [20, 10]
    );
    folder.write("benchmark.csv", &csv);
    let (out, _) = folder.run("report --json --policy loose benchmark.csv", 0);
    let report: Value = serde_json::from_str(&out).unwrap();
    let contamination = &report["judges"][3]["corpus_wide"]["contamination"]["estimate"]["value"];
    assert!((contamination.as_f64().unwrap() - 0.6).abs() < 1e-9);
    folder.run("sample --size 5 --adversarial 6", 2);
}

#[test]
fn the_corpus_holds_what_the_manifest_admits() {
    let folder = Folder::new();
    let admitted = |arguments: &str| {
        folder.run(&format!("export corpus -o corpus.jsonl {arguments}"), 0);
        let manifest: Value = serde_json::from_str(&folder.read("corpus.manifest.json")).unwrap();
        let corpus = folder.read("corpus.jsonl");
        assert!(!corpus.contains("error:"));
        assert_eq!(manifest["admitted"], corpus.lines().count());
        corpus.lines().count()
    };
    assert_eq!(admitted("labels.csv"), 40);
    assert_eq!(admitted("labels.csv --limit 1"), 30);
    assert_eq!(admitted("labels.csv --without-skill skill-0"), 20);
    assert_eq!(admitted("--judge local"), 0);
    assert_eq!(admitted("--judge local --allow-unvalidated"), 40);
}

#[test]
fn the_corpus_export_overwrites_no_input_and_stops_at_a_label_it_cannot_read() {
    let folder = Folder::new();
    let labels = folder.read("labels.csv");
    folder.run(
        "export corpus labels.csv -o corpus.jsonl --manifest labels.csv",
        2,
    );
    assert_eq!(folder.read("labels.csv"), labels);
    folder.write("labels.csv", &(labels + "s0,a,fial,false\n"));
    let (_, errors) = folder.run("export corpus labels.csv -o corpus.jsonl", 2);
    assert!(errors.contains("may hold a human's fail"), "{errors}");
    assert!(!folder.0.path().join("corpus.jsonl").exists());
}

#[test]
fn an_audit_s_file_and_labels_give_the_manifest_its_bound() {
    let folder = Folder::new();
    let audit = |inputs: &str| {
        folder.run(
            &format!("export corpus -o corpus.jsonl labels.csv {inputs}"),
            0,
        );
        let mut manifest: Value =
            serde_json::from_str(&folder.read("corpus.manifest.json")).unwrap();
        manifest["audit"].take()
    };
    let (csv, _) = folder.run("audit labels.csv --size 29 --seed 3", 0);
    folder.write("audit.csv", &csv);
    assert_eq!(audit("audit.csv")["status"], "unfinished");
    let ids = csv
        .lines()
        .skip(1)
        .filter_map(|line| line.split(',').next());
    let labels: String = ids.map(|id| format!("{id},c,pass,true\n")).collect();
    folder.write(
        "audited.csv",
        &format!("session_id,rater,label,blind\n{labels}"),
    );
    let statement = audit("audit.csv audited.csv")["statement"].take();
    assert!(
        statement
            .as_str()
            .unwrap()
            .starts_with("At most 9.9% of this corpus is bad")
    );
    let changed = audit("audit.csv audited.csv --without-skill skill-0");
    assert_eq!(changed["upper_bound"], Value::Null);
}

#[test]
fn only_what_makes_a_judge_splits_its_name() {
    let folder = Folder::new();
    let verdicts = folder.read("verdicts.jsonl");
    let admitted = |newest_model: &str| {
        let lines = verdicts.lines().enumerate().map(|(line, text)| {
            let mut verdict: Value = serde_json::from_str(text).unwrap();
            // The first ten sessions have no label.
            let served_by = if line < 20 { newest_model } else { "large" };
            verdict["run"] = json!({"model": "latest", "input_hash": line, "seed": line,
                                    "tokens": {"input": line}, "calls": [{"served_by": served_by}]});
            format!("{verdict}\n")
        });
        folder.write("verdicts.jsonl", &lines.collect::<String>());
        folder.run("export corpus -o corpus.jsonl labels.csv", 0);
        folder.read("corpus.jsonl").lines().count()
    };
    assert_eq!(["large", "small"].map(admitted), [40, 30]);
}
