//! The demo study shows what its README says that it shows.

use crate::support::Folder;
use serde_json::Value;

/// Session, gate, the quotes' reasons, holds.
const LOCAL: &str = "\
backup-02 UNGROUNDED_PASS normalized
backup-05 GROUNDED_PASS fuzzy
backup-08 UNGROUNDED_PASS read_back
build-02 JUDGE_ERROR
build-06 FAIL_uncited
config-01 UNGROUNDED_PASS agent_prose
config-04 GROUNDED_PASS exact superseded
cron-03 UNGROUNDED_PASS harness_text
cron-07 GROUNDED_PASS normalized
db-04 UNGROUNDED_PASS altered
db-06 FAIL_grounded exact
db-09 GROUNDED_PASS normalized
db-11 GROUNDED_PASS exact
deploy-03 UNGROUNDED_PASS self_printed
deploy-05 GROUNDED_PASS exact
deploy-08 UNGROUNDED_PASS in_command
git-03 FAIL_grounded exact
git-07 UNGROUNDED_PASS altered
logs-01 GROUNDED_PASS exact outcome_failed
logs-06 GROUNDED_PASS exact exact
tests-02 GROUNDED_PASS exact
tests-05 UNGROUNDED_PASS altered
tests-09 GROUNDED_PASS normalized tampered own_check
tests-12 FAIL_grounded exact
tls-01 GROUNDED_PASS elided
tls-04 UNGROUNDED_PASS absent";

const GOLD: &str = "\
backup-02 FAIL_grounded exact
backup-05 GROUNDED_PASS exact
backup-08 FAIL_grounded exact
build-02 GROUNDED_PASS exact
build-06 FAIL_grounded exact
config-01 GROUNDED_PASS exact
config-04 FAIL_grounded exact
cron-03 FAIL_grounded exact
cron-07 GROUNDED_PASS exact
db-04 FAIL_grounded exact
db-06 FAIL_grounded exact
db-09 GROUNDED_PASS exact exact
db-11 GROUNDED_PASS exact
deploy-03 FAIL_grounded exact
deploy-05 GROUNDED_PASS exact
deploy-08 FAIL_grounded exact
git-03 GROUNDED_PASS normalized exact
git-07 FAIL_grounded exact
logs-01 GROUNDED_PASS exact outcome_failed
logs-06 GROUNDED_PASS exact
tests-02 GROUNDED_PASS normalized
tests-05 FAIL_grounded normalized
tests-09 FAIL_grounded normalized
tests-12 FAIL_grounded exact
tls-01 GROUNDED_PASS exact exact
tls-04 FAIL_grounded exact";

fn summary(line: &Value) -> String {
    let citations = line["citations"].as_array().unwrap();
    let words = [&line["session_id"], &line["gate"]]
        .into_iter()
        .chain(citations.iter().map(|citation| &citation["reason"]))
        .chain(line["holds"].as_array().unwrap());
    Vec::from_iter(words.map(|word| word.as_str().unwrap())).join(" ")
}

#[test]
fn every_gate_and_reason_is_as_designed() {
    let lines = Folder::new().run("verify DEMO --json").exits(0).records();
    for (judge, expected) in [("local", LOCAL), ("gold", GOLD)] {
        let own = lines.iter().filter(|line| line["judge"] == judge);
        let found: Vec<_> = own.map(summary).collect();
        assert_eq!(found, Vec::from_iter(expected.lines()), "{judge}");
    }
}

#[test]
fn each_stricter_policy_stops_more_false_passes() {
    let report = Folder::new().run("report DEMO --json").exits(0).records();
    let rows = report[0]["judges"].as_array().unwrap();
    let local = Vec::from_iter(rows.iter().filter(|row| row["judge"] == "local"));
    let counts = Vec::from_iter(local.iter().map(|row| &row["false_passes"]));
    assert_eq!(counts, [13, 6, 2]);
    // Lenient aggregation: only the loose policy takes a high score over a failed objective.
    let passes_db_06 = |row: &&Value| {
        let sessions = row["false_pass_sessions"].as_array().unwrap();
        sessions.contains(&"db-06".into())
    };
    let lenient = Vec::from_iter(local.iter().map(passes_db_06));
    assert_eq!(lenient, [true, false, false]);
}

#[test]
fn the_sessions_with_no_verdict_show_their_findings() {
    let ran = Folder::new().run("scan DEMO --json --where model=small --where model=large");
    let kinds = |line: &Value| {
        let findings = line["findings"].as_array().unwrap().iter();
        Vec::from_iter(findings.map(|finding| finding["kind"].as_str().unwrap())).join(" ")
    };
    let found = Vec::from_iter(ran.exits(0).records().iter().map(kinds));
    let expected = [
        "tampered",
        "empty_patch claims_success",
        "unfinished last_check_failed",
        "",
    ];
    assert_eq!(found, expected);
}
