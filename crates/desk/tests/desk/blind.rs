use crate::study::*;
use groundsheet_desk::queue::{BlindMode, Desk, Facet, Query, Round, Sort};
use groundsheet_labels::{Action, Label};
use groundsheet_verifier::{Gate, Policy};
use std::collections::BTreeSet;
use strum::VariantArray;

/// Forty sessions, the first six adversarial. `passes` decides each verdict and outcome.
fn benchmark(passes: impl Fn(&str) -> bool) -> Desk {
    let (mut records, mut csv) = (Vec::new(), "session_id,stratum,outcome,hint\n".to_owned());
    for number in 0..40 {
        let id = format!("s{number:02}");
        let stratum = if number < 6 {
            "adversarial"
        } else {
            "representative"
        };
        let outcome = if passes(&id) { "success" } else { "failure" };
        csv += &format!("{id},{stratum},{outcome},{outcome}\n");
        records.extend([session(&id), verdict(&id, "gold", passes(&id), "READY")]);
    }
    desk(&records, &csv)
}

#[test]
fn the_blind_set_is_the_hard_rows_and_as_many_again() {
    let mut desk = benchmark(|_| true);
    let hidden = desk.hidden_ids();
    assert_eq!(hidden.len(), 12);
    assert!((0..6).all(|number| hidden.contains(&format!("s{number:02}"))));

    let sighted = listed(&desk, &Query::default())[0].clone();
    look_as(&mut desk, "b");
    label(&mut desk, &sighted, Label::Ambiguous);
    look_as(&mut desk, "a");
    assert_eq!(desk.hidden_ids().len(), 14);
    assert!(desk.hidden_ids().contains(&sighted));
}

#[test]
fn an_audited_session_is_blind_and_in_no_benchmark() {
    let desk = desk(
        &["x", "y"].map(session),
        "session_id,audit_draw_1f\nx,terms\n",
    );
    assert_eq!(desk.hidden_ids(), ["x".to_owned()].into());
    assert_eq!(desk.benchmark_progress(), None);
}

#[test]
fn the_block_is_one_stretch_in_which_hard_rows_and_decoys_mix() {
    let desk = benchmark(|_| true);
    let block = listed(&desk, &Query::default()).split_off(28);
    assert_eq!(
        block.iter().cloned().collect::<BTreeSet<_>>(),
        desk.hidden_ids()
    );
    let hard_in_first_half = block[..6].iter().filter(|id| id.as_str() < "s06").count();
    assert!((1..6).contains(&hard_in_first_half), "{block:?}");
}

/// Two studies that differ only in what is blind must look the same in every way.
#[test]
fn nothing_on_show_depends_on_a_blind_session() {
    let plain = benchmark(|_| true);
    let hidden = plain.hidden_ids();
    let mut twin = benchmark(|id| !hidden.contains(id));
    for (rater, given) in [("b", Label::Pass), ("c", Label::Fail)] {
        look_as(&mut twin, rater);
        for id in &hidden {
            label(&mut twin, id, given);
            act(
                &mut twin,
                id,
                Action::Tag {
                    tag: "secret".into(),
                    on: true,
                },
            );
        }
    }
    look_as(&mut twin, "a");

    let on_show = |desk: &Desk| {
        let sorted = desk.sort_choices().into_iter().map(|sort| Query {
            sort,
            ..Query::default()
        });
        let gates = Gate::VARIANTS
            .iter()
            .copied()
            .map(|gate| (Facet::Gate, gate.name().to_owned()));
        let others = [
            (Facet::Outcome, "failure"),
            (Facet::Tag, "secret"),
            (Facet::Disagreement, "raters"),
        ];
        let filters = gates
            .into_iter()
            .chain(others.map(|(facet, value)| (facet, value.to_owned())));
        let filtered = filters.map(|filter| Query {
            filters: [filter].into(),
            ..Query::default()
        });
        let lists: Vec<_> = sorted
            .chain(filtered)
            .map(|query| listed(desk, &query))
            .collect();
        let rows: Vec<_> = (0..40)
            .map(|at| {
                (
                    desk.listing(at, Policy::Strict),
                    desk.human_work(at),
                    desk.dispute(at),
                )
            })
            .collect();
        (
            lists,
            rows,
            choices(desk, &Query::default()),
            desk.open_disputes(),
            desk.progress(),
        )
    };
    assert_eq!(on_show(&plain), on_show(&twin));
}

#[test]
fn a_label_reveals_its_session_and_leaves_it_in_place() {
    let mut desk = benchmark(|_| true);
    let before = listed(&desk, &Query::default());
    assert_eq!(desk.listing(0, Policy::Strict).unwrap().risk, None);
    label(&mut desk, "s00", Label::Fail);
    assert!(desk.own_rating(0).unwrap().blind);
    assert!(desk.listing(0, Policy::Strict).unwrap().risk.is_some());
    assert_eq!(listed(&desk, &Query::default()), before);
}

#[test]
fn what_has_been_seen_cannot_be_labelled_blind() {
    let mut desk = benchmark(|_| true);
    label(&mut desk, "s00", Label::Fail);
    desk.merge(desk.undo_events(2));
    for (rater, position) in [("a", 1), ("", 2), ("b", 3)] {
        let content = desk.content_hash(position).unwrap().to_owned();
        desk.mark_seen(rater, &content);
    }
    let blind: Vec<bool> = (0..4)
        .map(|position| desk.would_be_blind(position))
        .collect();
    assert_eq!(blind, [false, false, false, true]);
}

fn switch(desk: &mut Desk, mode: BlindMode, round: Round) {
    for secret in desk.change_viewpoint(mode, round) {
        desk.mark_seen("a", &secret);
    }
}

#[test]
fn a_correction_is_blind_if_the_slip_revealed_nothing() {
    for (records, is_blind) in [
        (vec![session("x")], true),
        (
            vec![session("x"), verdict("x", "gold", true, "READY")],
            false,
        ),
    ] {
        let mut desk = desk(&records, "");
        switch(&mut desk, BlindMode::All, Round::First);
        label(&mut desk, "x", Label::Pass);
        label(&mut desk, "x", Label::Fail);
        let expected = if is_blind { Label::Fail } else { Label::Pass };
        assert_eq!(desk.own_rating(0).unwrap().blind_label, Some(expected));
        (0..2).for_each(|_| drop(desk.merge(desk.undo_events(1))));
        assert_eq!(desk.would_be_blind(0), is_blind);
    }
}

#[test]
fn whatever_a_switch_or_an_export_shows_is_seen() {
    let blind = |desk: &Desk| (0..40).filter(|&at| desk.would_be_blind(at)).count();
    let mut desk = benchmark(|_| true);
    for (mode, left) in [
        (BlindMode::All, 40),
        (BlindMode::Some, 12),
        (BlindMode::All, 12),
    ] {
        switch(&mut desk, mode, Round::First);
        assert_eq!(blind(&desk), left);
    }
    assert!(desk.secrets(true).is_empty());
    for secret in desk.secrets(false) {
        desk.mark_seen("a", &secret);
    }
    assert_eq!(blind(&desk), 0);
}

#[test]
fn leaving_a_relabel_round_shows_the_first_labels() {
    let mut desk = desk(&["x", "y"].map(session), "");
    ["x", "y"]
        .into_iter()
        .for_each(|id| label(&mut desk, id, Label::Pass));
    for percent in [100, 50, 100] {
        let round = desk.relabel_round(percent, 1);
        switch(&mut desk, BlindMode::Some, round);
    }
    assert!(desk.would_be_blind(0) && desk.would_be_blind(1));
    let round = desk.round();
    switch(&mut desk, BlindMode::Some, Round::First);
    switch(&mut desk, BlindMode::Some, round);
    assert!(desk.is_hidden(0) && !desk.would_be_blind(0));
}

#[test]
fn a_switch_makes_all_or_none_blind() {
    let mut desk = benchmark(|_| true);
    for (mode, hidden) in [(BlindMode::All, 40), (BlindMode::None, 0)] {
        desk.set_viewpoint("a", mode, Round::First);
        assert_eq!(desk.hidden_ids().len(), hidden);
    }
}

#[test]
fn a_relabel_round_is_a_blind_share_of_ones_own_labels() {
    let mut desk = benchmark(|_| true);
    for number in 10..30 {
        label(&mut desk, &format!("s{number}"), Label::Pass);
        act(
            &mut desk,
            &format!("s{number}"),
            Action::Note {
                text: "clearly a pass".into(),
            },
        );
    }
    let still_blind = desk.hidden_ids();
    desk.set_viewpoint("a", BlindMode::Some, desk.relabel_round(20, 1));
    assert!(desk.hidden_ids().is_superset(&still_blind));
    let round = listed(
        &desk,
        &Query {
            sort: Sort::Id,
            ..Query::default()
        },
    );
    assert_eq!(round.len(), 4);
    let position = desk.position(&round[0]).unwrap();
    assert_eq!(desk.human_work(position), Some(Default::default()));

    label(&mut desk, &round[0], Label::Fail);
    let rating = desk.own_rating(position).unwrap();
    assert_eq!((rating.round, rating.blind), (2, true));
    assert_eq!(
        desk.human_work(position).unwrap().others[0].0.label,
        Label::Pass
    );
}
