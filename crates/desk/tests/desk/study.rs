//! Small studies, read and joined the way the worker does it.

use groundsheet_desk::queue::{BlindMode, Desk, Facet, Query, Round, SessionSummary};
use groundsheet_formats::{Options, read};
use groundsheet_labels::{Action, Label};
use groundsheet_study::Library;
use groundsheet_verifier::Policy;
use serde_json::{Value, json};
use std::collections::BTreeSet;

/// A session in which the environment returned `listening on 8080` and the agent typed `READY`.
pub fn session(id: &str) -> Value {
    json!({"id": id, "objective": format!("Start server {}.", id.to_uppercase()), "steps": [
        {"command": "./serve --name READY", "full_output": "listening on 8080"},
    ]})
}

pub fn verdict(id: &str, judge: &str, passes: bool, quote: &str) -> Value {
    json!({"session_id": id, "judge": judge, "objective_achieved": passes,
           "score": if passes { 3 } else { 0 }, "deciding_evidence": [quote]})
}

pub fn library(records: &[Value], benchmark: &str) -> Library {
    let lines: String = records.iter().map(|record| format!("{record}\n")).collect();
    let mut library = Library::new();
    for (name, text) in [
        ("study.jsonl", lines.as_str()),
        ("benchmark.csv", benchmark),
    ] {
        if !text.is_empty() {
            read(name, text.as_bytes(), &Options::default())
                .into_iter()
                .for_each(|item| library.add(item));
        }
    }
    while !library.verify_pending(100).is_empty() {}
    library
}

pub fn fill(desk: &mut Desk, library: &Library) {
    let rows: Vec<_> = library
        .entries()
        .iter()
        .map(SessionSummary::of)
        .enumerate()
        .collect();
    desk.put_rows(rows, library.entries().len(), false);
}

pub fn desk(records: &[Value], benchmark: &str) -> Desk {
    let mut desk = Desk::default();
    fill(&mut desk, &library(records, benchmark));
    look_as(&mut desk, "a");
    desk
}

pub fn look_as(desk: &mut Desk, rater: &str) {
    desk.set_viewpoint(rater, BlindMode::Some, Round::First);
}

pub fn act(desk: &mut Desk, id: &str, action: Action) {
    let position = desk.position(id).unwrap();
    let event = desk.event(id, desk.content_hash(position).unwrap(), action, 1);
    desk.merge(vec![event]);
}

pub fn label(desk: &mut Desk, id: &str, label: Label) {
    let action = desk.label_action(desk.position(id).unwrap(), label);
    act(desk, id, action);
}

pub fn choices(desk: &Desk, query: &Query) -> Vec<(Facet, Vec<(String, usize)>)> {
    let order = desk.order(&query.sort, Policy::Strict);
    desk.facet_choices(&order, query, Policy::Strict, &BTreeSet::new())
}

pub fn listed(desk: &Desk, query: &Query) -> Vec<String> {
    let order = desk.order(&query.sort, Policy::Strict);
    let queue = desk.narrow(&order, query, Policy::Strict, &BTreeSet::new());
    queue
        .positions
        .iter()
        .map(|&position| desk.id(position).unwrap().to_owned())
        .collect()
}
