//! `export corpus --format original`. The other formats are tested where they are written.

use crate::support::*;
use serde_json::{Value, json};

fn originals(folder: &Folder, passed: &[&str], flags: &str) -> (String, Ran) {
    let rows = String::from_iter(passed.iter().map(|id| format!("{id},a,pass\n")));
    folder.write("in/labels.csv", format!("session_id,rater,label\n{rows}"));
    let ran = folder.run(&format!(
        "export corpus in --format original -o out.jsonl{flags}"
    ));
    let ran = ran.exits(0);
    (String::from_utf8(folder.read("out.jsonl")).unwrap(), ran)
}

#[test]
fn a_record_comes_out_as_it_went_in_but_for_its_keys() {
    let token = format!("ghp_{}", "q7".repeat(18));
    let record = |id| {
        format!(
            r#"{{"id": "{id}", "cost": 1.50, "expected": "caf\u00e9", "env": "{token}", "steps": []}}"#
        )
    };
    let folder = Folder::new();
    folder.write("in/logs.jsonl", ["a", "b", "c"].map(record).join("\n"));
    let (masked, ran) = originals(&folder, &["b"], "");
    ran.says("1 key masked");
    let mask = groundsheet_verifier::mask(&token);
    assert_eq!(masked, record("b").replace(&token, &mask) + "\n");
    assert_eq!(
        originals(&folder, &["b"], " --keep-keys").0,
        record("b") + "\n"
    );
}

#[test]
fn each_kind_of_log_gives_one_line_that_holds_no_other_session() {
    let turn = |role, content| json!({"role": role, "content": content});
    let events = json!([turn("user", "Count them."), turn("assistant", "Three.")]);
    let sample =
        |id| json!({"id": id, "epoch": 1, "input": "Add.", "target": "4", "messages": events});
    let inspect = json!({"version": 2, "status": "success", "eval": {"task": "sums", "model": "m"},
                         "samples": [sample("x"), sample("y")]});
    let folder = Folder::new();
    folder.records("in/events.jsonl", events.as_array().unwrap());
    folder.write("in/inspect.json", format!("{inspect:#}"));
    let pretty = json!([session("no", "failed"), session("yes", "two\n  lines")]);
    folder.write("in/pretty.json", format!("{pretty:#}"));
    let ids = folder.run("import in").exits(0).column("id");
    let passed = [0, 2, 4].map(|at| ids[at].as_str().unwrap());
    let (text, _) = originals(&folder, &passed, "");
    let lines = Vec::from_iter(text.lines().map(|line| line.parse::<Value>().unwrap()));
    assert_eq!(lines, [events.clone(), sample("y"), pretty[1].clone()]);
}
