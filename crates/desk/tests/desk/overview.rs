//! Findings, `meta` and learnt risk in the list.

use crate::study::{choices, desk, listed, verdict};
use groundsheet_desk::queue::{BlindMode, Desk, Facet, Query, Round};
use groundsheet_verifier::Policy;
use serde_json::{Value, json};
use std::collections::BTreeSet;

fn logs() -> Vec<Value> {
    let run = |(id, model, code): (&str, &str, i32)| json!({"id": id, "meta": {"model": model, "harness": "v2"}, "steps": [{"command": "./build", "full_output": "", "exit_code": code}]});
    [
        ("a", "large", 0),
        ("b", "small", 1),
        ("c", "small", 0),
        ("d", "large", 0),
    ]
    .map(run)
    .into()
}

fn filtered(facet: Facet, value: &str) -> Query {
    Query {
        filters: [(facet, value.to_owned())].into(),
        ..Query::default()
    }
}

fn counts(desk: &Desk, query: &Query) -> Vec<String> {
    let order = desk.order(&query.sort, Policy::Strict);
    let overview = desk.overview(&order, query, Policy::Strict, &BTreeSet::new());
    let slices = overview.breakdowns.iter().flat_map(|(_, slices)| slices);
    slices
        .map(|it| format!("{} {}/{}", it.value, it.flagged, it.sessions))
        .collect()
}

#[test]
fn logs_alone_open_on_counts_that_lead_to_their_sessions() {
    let (desk, small) = (
        desk(&logs(), ""),
        filtered(Facet::Meta("model".into()), "small"),
    );
    assert!(desk.opens_on_overview());
    assert_eq!(
        counts(&desk, &Query::default()),
        ["last_check_failed 1/4", "small 1/2", "large 0/2"]
    );
    assert_eq!(
        counts(&desk, &small),
        ["last_check_failed 1/2", "small 1/2", "large 0/2"]
    );
    assert_eq!(listed(&desk, &small), ["b", "c"]);
    assert_eq!(
        listed(&desk, &filtered(Facet::Finding, "last_check_failed")),
        ["b"]
    );
    assert_eq!(
        Facet::from_key("meta:model"),
        Some(Facet::Meta("model".into()))
    );
}

#[test]
fn risk_orders_each_group_and_never_crosses_one() {
    let mut records = logs();
    assert_eq!(
        listed(&desk(&records, ""), &Query::default()),
        ["b", "a", "c", "d"]
    );
    records.push(verdict("a", "local", true, "made up"));
    let mut desk = desk(&records, "");
    desk.put_risks(vec![0.1, 0.2, 0.3, 0.9]);
    assert_eq!(listed(&desk, &Query::default()), ["a", "d", "c", "b"]);
    assert!(!desk.opens_on_overview());
}

#[test]
fn a_blind_rater_sees_no_risk_finding_or_meta() {
    let mut desk = desk(&logs(), "");
    desk.set_viewpoint("a", BlindMode::All, Round::First);
    let shuffled = listed(&desk, &Query::default());
    desk.put_risks(vec![0.1, 0.2, 0.3, 0.9]);
    assert_eq!(listed(&desk, &Query::default()), shuffled);
    let listing = desk.listing(1, Policy::Strict).unwrap();
    assert_eq!((listing.learnt_risk, listing.findings), (None, vec![]));
    assert!(counts(&desk, &Query::default()).is_empty() && !desk.opens_on_overview());
    assert!(
        choices(&desk, &Query::default())
            .iter()
            .all(|(facet, _)| *facet == Facet::Label)
    );
}
