use crate::support::*;
use serde_json::{Value, json};

#[test]
fn json_lines_have_the_published_shape() {
    let ran = Folder::with_study().run("verify --json .").exits(0);
    let cited = |channel, reason, place: Value, relevance: Value| {
        json!([{"quote": UP, "channel": channel, "reason": reason, "step": place, "line": place,
                "cautions": [], "relevance": relevance}])
    };
    assert_eq!(
        ran.records(),
        [
            json!({"session_id": "web", "judge": "gold", "gate": "GROUNDED_PASS", "holds": [], "overall": 3.0,
                   "citations": cited("real_output", "exact", json!(1), json!("unchecked"))}),
            json!({"session_id": "db", "judge": "gold", "gate": "UNGROUNDED_PASS", "holds": [], "overall": 3.0,
                   "citations": cited("not_found", "absent", Value::Null, Value::Null)}),
        ]
    );
    assert_eq!(ran.stderr(), "");
}

#[test]
fn the_table_shows_each_quote_and_the_totals() {
    let ran = Folder::with_study().run("verify .").exits(0);
    assert_eq!(
        ran.stdout(),
        r#"SESSION  JUDGE  OVERALL  GATE
web      gold      3.00  GROUNDED_PASS
    real_output  exact             1:1  "service is listening on port 8080"
db       gold      3.00  UNGROUNDED_PASS
    not_found    absent                 "service is listening on port 8080"

JUDGE  GROUNDED_PASS  UNGROUNDED_PASS  FAIL_grounded  FAIL_uncited  JUDGE_ERROR
gold               1                1              0             0            0
"#
    );
}

#[test]
fn only_the_flag_makes_an_ungrounded_pass_fail_and_bad_input_outranks_it() {
    let folder = Folder::with_study();
    folder.run("verify . --fail-on-ungrounded").exits(1);
    folder
        .run("verify . --fail-on-ungrounded --policy loose")
        .exits(0);
    folder
        .run("verify . absent.json --fail-on-ungrounded")
        .exits(2);
    folder
        .run("verify . --policy lenient")
        .exits(2)
        .says("strict");
    folder
        .run("verify . --scale rating")
        .exits(2)
        .says("NAME=MAX");
}

#[test]
fn lines_follow_the_sessions_then_the_judges_however_the_files_are_arranged() {
    let ids: Vec<String> = (0..300).rev().map(|number| format!("s{number}")).collect();
    let output = format!(
        "{}{UP}",
        "a line to make the file span many pieces\n".repeat(250)
    );
    let sessions: Vec<Value> = ids.iter().map(|id| session(id, &output)).collect();
    let by = |judge| {
        ids.iter()
            .rev()
            .map(|id| pass(id, judge, UP))
            .collect::<Vec<_>>()
    };
    let folder = Folder::new();
    folder.records("sessions.jsonl", &sessions);
    folder.records("verdicts.jsonl", &[by("local"), by("gold")].concat());
    folder.records(
        "mixed.jsonl",
        &[&sessions[..], &by("gold"), &by("local")].concat(),
    );
    // Only some of these verdicts are known by the time that their sessions stream by.
    folder.records("early.jsonl", &[&by("gold")[..150], &by("local")].concat());
    folder.records("late.jsonl", &[&sessions[..], &by("gold")[150..]].concat());
    let usual = folder
        .run("verify --json sessions.jsonl verdicts.jsonl")
        .exits(0);
    assert_eq!(
        usual.column("session_id"),
        ids.iter().flat_map(|id| [&**id; 2]).collect::<Value>()
    );
    assert_eq!(usual.column("judge"), json!(["gold", "local"].repeat(300)));
    for paths in [
        "verdicts.jsonl sessions.jsonl",
        "mixed.jsonl",
        "late.jsonl early.jsonl",
        ".",
    ] {
        assert!(
            folder
                .run(&format!("verify --json {paths}"))
                .exits(0)
                .stdout()
                == usual.stdout(),
            "{paths}"
        );
    }
}

#[test]
fn a_benchmarks_failure_holds_a_pass() {
    let folder = Folder::with_study();
    folder.write("table.txt", "session_id,outcome\nweb,failure\n");
    assert_eq!(
        folder.run("verify --json .").exits(0).column("holds"),
        json!([["outcome_failed"], []])
    );
}

#[test]
fn a_collision_found_late_takes_the_verdict_back() {
    let folder = Folder::with_study();
    folder.records("zz.json", &[session("web", "crashed")]);
    let ran = folder.run("verify --json .").exits(0);
    let ran = ran
        .says("warning: verdicts.jsonl, line 2: 1 verdict could belong to more than one session");
    assert_eq!(ran.column("session_id"), json!(["db"]));
}

#[test]
fn no_text_reaches_the_terminal_as_a_command() {
    let text = "x\u{1b}[2J\u{9b}1m\r\u{202e}y";
    let folder = Folder::new();
    folder.records(
        "s.jsonl",
        &[
            session(text, text),
            pass(text, text, text),
            pass(&format!("{text}!"), "gold", ""),
        ],
    );
    for words in ["verify .", "verify --json .", "import ."] {
        let ran = folder.run(words).exits(0).says("matched no session");
        let shown = [ran.stdout(), ran.stderr()].concat();
        assert!(
            !shown.contains(['\u{1b}', '\u{9b}', '\r', '\u{202e}']),
            "{shown:?}"
        );
    }
    assert_eq!(folder.run("import .").column("id"), json!([text]));
}

#[test]
fn a_closed_pipe_ends_quietly_and_hides_no_failed_check() {
    let folder = Folder::with_study();
    for (words, code) in [
        ("import .", 0),
        ("verify --json . --fail-on-ungrounded", 1),
        ("export worksheets .", 0),
        ("export bundle .", 0),
        ("completions zsh", 0),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let ran = Ran(folder.command(words).stdout(writer).output().unwrap()).exits(code);
        assert_eq!(ran.stderr(), "");
    }
}

#[test]
fn completions_know_the_commands_and_flags() {
    for shell in ["bash", "zsh", "fish"] {
        let ran = Folder::new().run(&format!("completions {shell}")).exits(0);
        assert!(ran.stdout().contains("fail-on-ungrounded") && ran.stdout().contains("worksheets"));
    }
}

#[test]
fn a_long_name_gets_a_line_of_its_own_and_the_columns_hold() {
    let (folder, long) = (Folder::new(), "long".repeat(15));
    let mut records = vec![session("web", UP), session(&long, UP)];
    records.extend([
        pass("web", "gold", UP),
        pass("web", &long, UP),
        pass(&long, "gold", UP),
    ]);
    folder.records("study.jsonl", &records);
    let ran = folder.run("verify study.jsonl").exits(0);
    let scores = ran.stdout().lines().filter_map(|line| line.find("3.00"));
    assert_eq!(scores.collect::<Vec<_>>(), [19; 3]);
    assert!(ran.stdout().lines().any(|line| line == long));
}
