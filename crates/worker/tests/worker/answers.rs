//! Answer records, from the worker to the desk.

use crate::page::{Page, sessions};
use groundsheet_answers::{Decider, Piece};
use groundsheet_desk::queue::{BlindMode, Kind, Progress, Round, Sort};
use groundsheet_labels::Label;
use groundsheet_verifier::Policy;
use groundsheet_worker::protocol::Request;
use groundsheet_worker::questions::*;

const ANSWERS: &str = "id,question,answer,gold\n\
    right,Which port?,8080,The port is 8080.\n\
    wrong,Which port?,9090,The port is 8080.\n\
    open,Is the port free?,No.,The port is 8080.\n";

fn page(mode: BlindMode) -> Page {
    let mut page = Page::with(&[("answers.csv", ANSWERS)]);
    page.desk.list(Kind::Answer);
    page.desk.set_viewpoint("ann", mode, Round::First);
    page
}

fn listed(page: &Page) -> Vec<&str> {
    let order = page.desk.order(&Sort::Risk, Policy::Strict);
    Vec::from_iter(order.into_iter().filter_map(|at| page.desk.id(at)))
}

fn label(page: &mut Page, id: &str, label: Label) {
    let (desk, position) = (&page.desk, page.desk.position(id).unwrap());
    let action = desk.label_action(position, label);
    let event = desk.event(id, desk.content_hash(position).unwrap(), action, 1);
    let events = page.desk.merge(vec![event]);
    page.send(&Request::Events(events));
}

fn sheet(page: &mut Page, content_hash: &str, hidden: bool) -> Option<AnswerSheet> {
    let question = GetAnswerSheet {
        index: 0,
        content_hash: content_hash.to_owned(),
        hidden,
    };
    page.ask(question).unwrap()
}

#[test]
fn the_residue_comes_first_until_it_is_labelled_or_resolved() {
    let mut labelled = page(BlindMode::Some);
    assert_eq!(listed(&labelled), ["open", "wrong", "right"]);
    assert!(labelled.download(SaveAnswers::Residue).1.contains("free?"));
    label(&mut labelled, "open", Label::Abstained);
    assert_eq!(listed(&labelled), ["wrong", "right", "open"]);
    let progress = Progress {
        labelled: 1,
        total: 3,
    };
    assert_eq!(labelled.desk.progress(), progress);

    let mut resolved = page(BlindMode::Some);
    resolved.load(&[("large.jsonl", r#"{"id": "open", "verdict": "ABSTAINED"}"#)]);
    let decider = resolved.desk.final_verdict(2).unwrap().decided_by;
    assert_eq!(decider, Decider::Judges(vec!["large".into()]));

    for (mut page, line) in [(labelled, "human,ann"), (resolved, "judge,large")] {
        assert_eq!(page.desk.verdict_counts()[0], (Label::JudgeError, 0));
        assert_eq!(page.download(SaveAnswers::Residue).1, "");
        let verdicts = page.download(SaveAnswers::Verdicts).1;
        assert!(verdicts.contains(&format!("open,ABSTAINED,{line},JUDGE_ERROR")));
    }
}

#[test]
fn a_blind_answer_has_no_verdict_no_mark_and_no_place_in_a_comparison() {
    let mut page = page(BlindMode::All);
    page.load(&[("large.jsonl", r#"{"id": "wrong", "verdict": "WRONG"}"#)]);
    assert_eq!(page.desk.final_verdict(0), None);
    assert_eq!(page.desk.verdict_counts().map(|(_, count)| count), [0; 5]);
    let hash = page.desk.content_hash(0).unwrap().to_owned();
    for hidden in [true, false] {
        let sheet = sheet(&mut page, &hash, hidden).unwrap();
        let is_marked = sheet
            .source
            .iter()
            .any(|it| matches!(it, Piece::Marked(..)));
        assert_eq!([sheet.verdicts.is_none(), !is_marked], [hidden; 2]);
    }
    assert!(sheet(&mut page, "older", false).is_none());

    label(&mut page, "right", Label::Wrong);
    assert!(page.desk.own_rating(0).unwrap().blind);
    let comparison = CompareAnswers {
        reference: "human".into(),
        examples: 1,
        hidden: page.desk.hidden_answers(),
    };
    let compared = page.ask(comparison.clone()).unwrap().unwrap();
    assert_eq!(compared.references, ["human"]);
    let cell = GetAnswerCell {
        comparison,
        code: Label::CorrectGrounded,
        theirs: Label::Wrong,
    };
    assert_eq!(page.ask(cell).unwrap(), ["right"]);
}

#[test]
fn answers_are_disputed_and_go_stale_beside_sessions() {
    let mut page = page(BlindMode::Some);
    label(&mut page, "right", Label::CorrectGrounded);
    page.desk.set_viewpoint("bo", BlindMode::Some, Round::First);
    label(&mut page, "right", Label::Wrong);
    page.load(&[("sessions.jsonl", &sessions(&["cron"]))]);
    assert_eq!(page.ids(), ["cron", "right", "wrong", "open"]);
    assert_eq!(Vec::from_iter(page.desk.disputed()), [1]);
    assert!(page.desk.final_verdict(1).unwrap().is_residue());
    let search = Search {
        needle: "FREE".into(),
        from: 0,
    };
    assert_eq!(page.ask(search).unwrap().positions, [3]);

    let key = page.infos[0].key.clone();
    page.send(&Request::Remove { key });
    page.load(&[("new.csv", &ANSWERS.replace(",8080,", ",Port 8080,"))]);
    assert_eq!(Vec::from_iter(page.desk.changed_sessions()), [1]);
    page.desk.list(Kind::Session);
    assert_eq!(listed(&page), ["cron"]);
}

#[test]
fn a_session_and_an_answer_with_one_id_keep_their_own_labels() {
    let mut page = page(BlindMode::Some);
    page.load(&[("sessions.jsonl", &sessions(&["right"]))]);
    label(&mut page, "right", Label::Wrong);
    page.desk.list(Kind::Session);
    label(&mut page, "right", Label::Pass);
    let own = [0, 1].map(|at| page.desk.own_rating(at).unwrap().label);
    assert_eq!(own, [Label::Pass, Label::Wrong]);
    assert_eq!(page.desk.changed_sessions().count(), 0);
    assert_eq!(page.desk.disputed().count(), 0);
}
