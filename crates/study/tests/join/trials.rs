use crate::support::*;
use groundsheet_formats::{Evaluation, Item, Record};
use groundsheet_study::Study;

fn outcomes(study: &Study) -> Vec<Option<&str>> {
    study
        .entries
        .iter()
        .map(|entry| entry.outcome.as_deref())
        .collect()
}

fn report(file: &str, id: &str, outcome: &str) -> Item {
    let evaluation = Evaluation {
        ids: vec![id.into()],
        outcome: Some(outcome.into()),
        ..Evaluation::default()
    };
    item(file, Record::Outcome(evaluation))
}

#[test]
fn a_trial_is_one_session() {
    let study = study(&[
        session("a/agent/claude-code.txt", "a", DOWN),
        session("a/agent/sessions/projects/p/a.jsonl", "a", "native"),
        continuation(
            "a/agent/sessions/projects/p/a/subagents/x.jsonl",
            "a",
            "helper",
            7,
        ),
        session("a/agent/trajectory.json", "a", UP),
        continuation("a/agent/trajectory.cont-1.json", "a", "more", 1),
        session(
            "a/agent/trajectory.summarization-1-summary.json",
            "summary",
            UP,
        ),
        session("a/user-agent/trajectory.json", "user", UP),
        session("b/agent/claude-code.txt", "b", DOWN),
        session("b/agent/sessions/projects/p/b.jsonl", "b", UP),
        session("c/agent/claude-code.txt", "c", UP),
        session("mine/agent/one.json", "one", UP),
        session("mine/agent/two.json", "two", UP),
    ]);
    assert_eq!(ids(&study), ["a", "b", "c", "one", "two"]);
    assert_eq!(study.entries[0].steps, 2);
    assert_says(&study, "left out, 6 logs in all");
}

#[test]
fn a_resumed_trial_is_its_longest_log_with_its_worst_reward() {
    let mut longer = transcript("s", UP);
    longer.steps.extend(transcript("s", DOWN).steps);
    let study = study(&[
        session("t/steps/build/agent/trajectory.json", "s", UP),
        item(
            "t/steps/adjust/agent/trajectory.json",
            Record::Session(longer, Vec::new()),
        ),
        reward("t/steps/build", "failure", false),
        reward("t/steps/adjust", "success", false),
    ]);
    assert_eq!((ids(&study), study.entries[0].steps), (vec!["s"], 2));
    assert_eq!(outcomes(&study), [Some("failure")]);
}

#[test]
fn a_report_joins_the_run_that_its_path_names() {
    let runs = [
        session("runs/mon/s.traj", "s", UP),
        session("runs/tue/s.traj", "s", DOWN),
    ];
    let with = |reports: &[Item]| study(&[&runs[..], reports].concat());
    let monday = report("logs/mon/m/s/report.json", "s", "success");
    let tuesday = report("m.tue.json", "s", "failure");
    assert_eq!(
        outcomes(&with(&[monday.clone(), tuesday])),
        [Some("success"), Some("failure")]
    );
    assert_eq!(outcomes(&with(&[monday])), [Some("success"), None]);
    assert_eq!(
        outcomes(&with(&[report("r.json", "s", "success")])),
        [None, None]
    );
    assert_eq!(
        outcomes(&with(&[report("r.json", "s", "failure")])),
        [Some("failure"); 2]
    );
}
