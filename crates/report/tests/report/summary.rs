//! The head of the report: the answer, the next step and the pictures.

use crate::study::*;
use groundsheet_labels::Label;
use groundsheet_report::{Chart, Document, Format, Settings};
use groundsheet_study::Study;

fn summary(study: &Study) -> Document {
    report(study, &Settings::default()).document()
}

#[test]
fn the_next_step_leads_from_logs_to_an_audit() {
    let study = &mut Study::default();
    let check = |study: &Study, answer: &str, next: &str| {
        let summary = summary(study);
        assert!(summary.answer.starts_with(answer), "{}", summary.answer);
        let step = summary.next_step.unwrap().text;
        assert!(step.contains(next), "{step}");
    };
    check(study, "There is nothing", "logs");
    add(study, 4);
    check(
        study,
        "No judge is validated yet, so the corpus is empty.",
        "Run a judge",
    );
    add(study, 20).outcome("failure").judge("eager", PASS);
    check(study, "No judge is validated", "stronger model");
    add(study, 50)
        .blind(Label::Fail)
        .judge("eager", PASS)
        .judge("local", FAIL);
    add(study, 5).blind(Label::Pass).judge("local", PASS);
    check(
        study,
        "No judge is validated yet, so the corpus has only the 5 sessions",
        "validate local, have two raters label blind until both have failed 9 more",
    );
    add(study, 9).blind(Label::Fail).judge("local", FAIL);
    check(study, "Use local", "on the 24 sessions it has not seen");
    study.entries.drain(..24);
    check(study, "Use local", "Audit the corpus");
}

#[test]
fn the_pictures_show_the_figures_and_all_else_is_folded() {
    let study = &mut Study::default();
    for (count, label, gate) in [
        (90, Label::Pass, PASS),
        (30, Label::Pass, FAIL),
        (30, Label::Fail, FAIL),
    ] {
        add(study, count).blind(label).judge("local", gate);
    }
    add(study, 50).judge("local", PASS);
    let summary = summary(study);
    let [judges, validation, corpus] = &summary.pictures[..] else {
        panic!("{:?}", summary.pictures);
    };
    let Chart::Scatter { up, points, .. } = &judges.chart else {
        panic!("{judges:?}");
    };
    assert_eq!((up.end, points[0].map(|it| it.value)), (40, [0.0, 62.5]));
    assert_eq!(judges.lines()[4], "     A");
    assert_eq!(
        validation.lines(),
        ["██████████░░░░░░░░░░  local  30 of 59"]
    );
    assert_eq!(corpus.chart, Chart::Stack(vec![120, 50, 30]));
    assert!(summary.sections.iter().all(|section| !section.is_open));

    let markdown = report(study, &Settings::default()).file(Format::Markdown);
    let (head, _) = markdown.split_once("<details").unwrap();
    let words = head
        .split_whitespace()
        .filter(|it| it.contains(char::is_alphabetic));
    assert!(words.count() < 200, "{head}");
}
