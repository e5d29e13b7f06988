use crate::study::*;
use groundsheet_desk::queue::{BlindMode, Round};
use groundsheet_labels::{Action, Label};
use serde_json::json;

#[test]
fn undo_walks_back_through_ones_own_acts() {
    let mut desk = desk(&["x", "y"].map(session), "");
    label(&mut desk, "x", Label::Pass);
    label(&mut desk, "x", Label::Fail);
    look_as(&mut desk, "b");
    label(&mut desk, "y", Label::Pass);
    look_as(&mut desk, "a");
    for expected in [Some(Label::Pass), None] {
        desk.merge(desk.undo_events(1));
        assert_eq!(desk.own_rating(0).map(|rating| rating.label), expected);
    }
    assert_eq!(desk.undo_events(1), []);
    assert_eq!(desk.human_work(1).unwrap().others.len(), 1);
}

#[test]
fn undo_stops_at_the_start_of_a_relabel_round() {
    let mut desk = desk(&["x", "y"].map(session), "");
    label(&mut desk, "x", Label::Pass);
    desk.change_viewpoint(
        BlindMode::Some,
        Round::Relabel {
            percent: 100,
            since: 0,
        },
    );
    assert_eq!(desk.undo_events(1), []);
    desk.change_viewpoint(BlindMode::Some, Round::First);
    act(
        &mut desk,
        "x",
        Action::Note {
            text: "fine".into(),
        },
    );
    desk.change_viewpoint(BlindMode::Some, desk.relabel_round(100, 1));
    assert_eq!(desk.undo_events(1), []);
    label(&mut desk, "x", Label::Fail);
    assert_eq!(desk.merge(desk.undo_events(1)).len(), 1);
    assert_eq!(desk.undo_events(1), []);
}

#[test]
fn only_a_standing_label_counts_as_a_review() {
    let mut desk = desk(&["x", "y", "z"].map(session), "");
    act(
        &mut desk,
        "x",
        Action::Note {
            text: "later".into(),
        },
    );
    ["y", "z"]
        .into_iter()
        .for_each(|id| label(&mut desk, id, Label::Pass));
    desk.merge(desk.undo_events(1));
    desk.merge(vec![desk.event(
        "elsewhere",
        "",
        desk.label_action(0, Label::Pass),
        1,
    )]);
    assert_eq!(desk.reviewed(), 1);
}

#[test]
fn changed_sessions_lose_their_labels_until_confirmed_together() {
    let mut desk = desk(&["x", "y", "z"].map(session), "");
    ["x", "y", "z"]
        .into_iter()
        .for_each(|id| label(&mut desk, id, Label::Pass));
    let changed =
        |id| json!({"id": id, "steps": [{"command": "./serve", "full_output": "port in use"}]});
    fill(
        &mut desk,
        &library(&[changed("x"), changed("y"), session("z")], ""),
    );
    assert_eq!(desk.changed_sessions().collect::<Vec<_>>(), [0, 1]);
    assert_eq!(desk.progress().labelled, 1);

    desk.merge(desk.confirm_events([0, 1], 1));
    assert_eq!(
        (desk.progress().labelled, desk.changed_sessions().count()),
        (3, 0)
    );
    desk.merge(desk.undo_events(1));
    assert_eq!(desk.progress().labelled, 1);
}

#[test]
fn settling_closes_a_dispute_and_keeps_its_history() {
    let mut desk = desk(&[session("x")], "");
    label(&mut desk, "x", Label::Pass);
    look_as(&mut desk, "b");
    label(&mut desk, "x", Label::Fail);
    assert_eq!(desk.open_disputes(), 1);
    act(
        &mut desk,
        "x",
        Action::Settle {
            label: Label::Fail,
            note: "wrong port".into(),
        },
    );
    assert_eq!(desk.open_disputes(), 0);
    let history: Vec<String> = desk
        .dispute(0)
        .unwrap()
        .history
        .into_iter()
        .map(|line| line.text)
        .collect();
    assert_eq!(
        history,
        [
            "a labelled it pass",
            "b labelled it fail",
            "b settled it as fail: “wrong port”"
        ]
    );
}

#[test]
fn a_label_under_a_qualified_id_counts_and_can_be_changed_and_undone() {
    let mut desk = desk(&[session("x")], "");
    let action = desk.label_action(0, Label::Fail);
    let earlier = desk.event("x@study.jsonl", desk.content_hash(0).unwrap(), action, 1);
    desk.merge(vec![earlier.clone()]);
    label(&mut desk, "x", Label::Pass);
    fill(&mut desk, &library(&[session("x")], ""));
    for expected in [Some(Label::Pass), Some(Label::Fail), None] {
        assert_eq!(desk.own_rating(0).map(|rating| rating.label), expected);
        desk.merge(desk.undo_events(1));
    }
    assert!(desk.log().events().any(|event| *event == earlier));
}

#[test]
fn undo_in_the_first_round_leaves_a_relabel_alone() {
    let mut desk = desk(&[session("x")], "");
    label(&mut desk, "x", Label::Pass);
    desk.change_viewpoint(BlindMode::Some, desk.relabel_round(100, 1));
    label(&mut desk, "x", Label::Fail);
    desk.change_viewpoint(BlindMode::Some, Round::First);
    assert_eq!(desk.undo_events(1), []);
}
