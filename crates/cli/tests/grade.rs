//! `groundsheet grade` with no model. The journeys run it with one.

use serde_json::{Value, json};
use std::fs;
use std::process::Command;
use tempfile::TempDir;

const ANSWERS: &str = "id,question,answer,gold\n\
    right,When did the canal open?,In 1895.,The canal opened in 1895.\n\
    wrong,When did the canal open?,In 1914.,The canal opened in 1895.\n\
    open,Is the canal tidal?,No.,The canal has locks at both ends.\n";
const VERDICTS: &str = r#"{"id": "open", "judge": "large", "verdict": "CORRECT_GROUNDED", "rationale": "Locks keep the tide out."}
{"id": "wrong", "judge": "large", "verdict": "CORRECT_GROUNDED", "rationale": "It was reopened."}"#;

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join("answers.csv"), ANSWERS).unwrap();
        fs::write(folder.path().join("large.jsonl"), VERDICTS).unwrap();
        Self(folder)
    }

    /// Standard output and standard error.
    #[track_caller]
    fn grade(&self, args: &str, status: i32) -> (String, String) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_groundsheet"));
        let command = command
            .current_dir(&self.0)
            .arg("grade")
            .args(args.split(' '));
        let run = command.output().unwrap();
        let [out, error] = [run.stdout, run.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(run.status.code(), Some(status), "{error}");
        (out, error)
    }

    #[track_caller]
    fn field(&self, args: &str, name: &str) -> Value {
        let (out, _) = self.grade(&format!("{args} --json"), 0);
        let lines = out
            .lines()
            .map(|line| serde_json::from_str::<Value>(line).unwrap());
        lines.map(|line| line[name].clone()).collect()
    }
}

#[test]
fn each_record_gets_a_verdict_a_rule_and_word_that_no_model_was_used() {
    let folder = Folder::new();
    let field = |name| folder.field("answers.csv large.jsonl", name);
    assert_eq!(field("id"), json!(["right", "wrong", "open"]));
    assert_eq!(
        field("verdict"),
        json!(["CORRECT_GROUNDED", "WRONG", "JUDGE_ERROR"])
    );
    assert_eq!(field("rule")[0], "short_entity_grounded");
    assert!(
        folder
            .grade("answers.csv", 0)
            .0
            .contains("No model was used")
    );
}

#[test]
fn the_residue_goes_out_and_its_verdicts_come_back() {
    let folder = Folder::new();
    folder.grade("answers.csv --residue residue.jsonl", 0);
    assert_eq!(folder.field("residue.jsonl", "id"), json!(["open"]));
    let verdicts = folder.field("answers.csv large.jsonl --resolve large", "verdict");
    assert_eq!(
        verdicts,
        json!(["CORRECT_GROUNDED", "WRONG", "CORRECT_GROUNDED"])
    );
}

#[test]
fn one_file_has_each_final_verdict_and_who_decided_it() {
    let folder = Folder::new();
    let path = |name| folder.0.path().join(name);
    fs::write(
        path("labels.csv"),
        "session_id,rater,label\nright,ann,WRONG\n",
    )
    .unwrap();
    folder.grade(
        "answers.csv large.jsonl labels.csv --verdicts final.csv --residue left.jsonl",
        0,
    );
    let written = fs::read_to_string(path("final.csv")).unwrap();
    let rows = written
        .lines()
        .map(|row| Vec::from_iter(row.split(',').take(5)).join(","));
    assert_eq!(
        Vec::from_iter(rows),
        [
            "id,final_verdict,decided_by,names,code_verdict",
            "right,WRONG,human,ann,CORRECT_GROUNDED",
            "wrong,WRONG,code,,WRONG",
            "open,CORRECT_GROUNDED,judge,large,JUDGE_ERROR"
        ]
    );
    assert_eq!(fs::read(path("left.jsonl")).unwrap(), b"");
}

#[test]
fn disagreements_show_both_rationales() {
    let folder = Folder::new();
    let (out, _) = folder.grade("answers.csv large.jsonl --reference large", 0);
    assert!(
        out.contains("1  code: WRONG, large: CORRECT_GROUNDED"),
        "{out}"
    );
    assert!(
        out.contains("code: “1914” is not in the source")
            && out.contains("large: It was reopened.")
    );
    fs::write(
        folder.0.path().join("labels.csv"),
        "session_id,rater,label\nright,a,CORRECT_GROUNDED\n",
    )
    .unwrap();
    assert_eq!(
        folder.field("answers.csv labels.csv --reference human", "agreed"),
        json!([1])
    );
}

#[test]
fn mistakes_are_named_and_nothing_is_lost() {
    let folder = Folder::new();
    assert!(
        folder
            .grade("answers.csv large.jsonl --reference big", 2)
            .1
            .contains("are: large")
    );
    assert!(
        folder
            .grade("large.jsonl", 2)
            .1
            .contains("no answer records")
    );
    assert!(
        folder
            .grade("answers.csv --residue answers.csv", 2)
            .1
            .contains("one of the inputs")
    );
    let (out, error) = folder.grade("answers.csv absent.jsonl --json", 2);
    assert_eq!(
        (out.lines().count(), error.contains("absent.jsonl")),
        (3, true)
    );
}

#[test]
fn the_self_test_needs_no_input() {
    assert!(Folder::new().grade("--self-test", 0).1.contains("4 of 4"));
}
