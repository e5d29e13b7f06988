use groundsheet_labels::{Action, Decision, Event, Label, Log};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn event(rater: &str, time: u64, action: Action) -> Event {
    let content_hash = (time > 0).then(|| "v1:old".to_owned());
    Event {
        session_id: "s".into(),
        time,
        rater: rater.into(),
        content_hash,
        action,
    }
}

fn labelled(rater: &str, time: u64, label: Label) -> Event {
    event(
        rater,
        time,
        Action::Label {
            label,
            round: 1,
            blind: false,
        },
    )
}

fn decision(events: &[Event]) -> Decision {
    Log::from(events.to_vec()).review("s", "v1:old").decision()
}

#[test]
fn the_decision_is_the_settled_label_else_the_majority() {
    let (a, b, c) = (
        labelled("a", 1, Label::Pass),
        labelled("b", 2, Label::Fail),
        labelled("c", 3, Label::Pass),
    );
    let relabel = event(
        "b",
        4,
        Action::Label {
            label: Label::Pass,
            round: 2,
            blind: true,
        },
    );
    let settled = event(
        "b",
        5,
        Action::Settle {
            label: Label::Fail,
            note: String::new(),
        },
    );
    assert_eq!(decision(&[]), Decision::Unlabelled);
    assert_eq!(
        decision(&[a.clone(), b.clone(), relabel]),
        Decision::Unresolved
    );
    assert_eq!(
        decision(&[a.clone(), b.clone(), c.clone()]),
        Decision::Labelled(Label::Pass)
    );
    assert_eq!(
        decision(&[a, b, c, settled]),
        Decision::Labelled(Label::Fail)
    );
}

#[test]
fn a_raters_clashing_imports_are_ambiguous_until_they_label_again() {
    let mut events = vec![labelled("a", 0, Label::Pass), labelled("a", 0, Label::Fail)];
    assert_eq!(decision(&events), Decision::Labelled(Label::Ambiguous));
    events.push(labelled("a", 1, Label::Fail));
    assert_eq!(decision(&events), Decision::Labelled(Label::Fail));
}

#[test]
fn nobody_undoes_another_raters_label() {
    let events = [
        labelled("a", 1, Label::Fail),
        event("b", 2, Action::Undo { time: 1 }),
    ];
    assert_eq!(decision(&events), Decision::Labelled(Label::Fail));
}

#[test]
fn a_blind_label_is_remembered_after_a_sighted_change() {
    let blind = event(
        "a",
        1,
        Action::Label {
            label: Label::Fail,
            round: 1,
            blind: true,
        },
    );
    let review = Log::from(vec![blind, labelled("a", 2, Label::Pass)]).review("s", "v1:old");
    let rating = &review.ratings[0];
    assert_eq!(
        (rating.label, rating.blind, rating.blind_label),
        (Label::Pass, false, Some(Label::Fail))
    );
}

#[test]
fn a_label_after_a_sighted_one_is_not_blind() {
    let later = event(
        "a",
        2,
        Action::Label {
            label: Label::Pass,
            round: 1,
            blind: true,
        },
    );
    let review = Log::from(vec![labelled("a", 1, Label::Fail), later]).review("s", "v1:old");
    assert_eq!(
        (review.ratings[0].blind, review.ratings[0].blind_label),
        (false, None)
    );
}

#[test]
fn confirmations_chain_and_cover_only_the_content_that_they_name() {
    let confirm = |time, previous: &str, now: &str| Event {
        content_hash: Some(now.into()),
        ..event(
            "b",
            time,
            Action::Confirm {
                previous: previous.into(),
            },
        )
    };
    let log = Log::from(vec![
        labelled("a", 1, Label::Pass),
        confirm(2, "v1:old", "v1:new"),
        confirm(3, "v1:new", "v1:newer"),
    ]);
    assert_eq!(
        log.review("s", "v1:newer").decision(),
        Decision::Labelled(Label::Pass)
    );
    let other = log.review("s", "v1:other");
    assert_eq!(
        (other.decision(), other.stale.len()),
        (Decision::Unlabelled, 1)
    );
}

#[test]
fn a_slow_clock_cannot_put_an_event_before_a_known_one() {
    assert_eq!(
        Log::from(vec![labelled("a", 500, Label::Pass)]).next_time(100),
        501
    );
}

fn any_event() -> impl Strategy<Value = Event> {
    let action = prop_oneof![
        (0..3usize, any::<bool>()).prop_map(|(label, blind)| Action::Label {
            label: Label::FOR_SESSIONS[label],
            round: 1,
            blind
        }),
        (0..6u64).prop_map(|time| Action::Undo { time }),
        any::<bool>().prop_map(|on| Action::Tag {
            tag: "t".into(),
            on
        }),
    ];
    ("[ab]", 0..6u64, action).prop_map(|(rater, time, action)| event(&rater, time, action))
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn merging_is_order_free_and_repeatable(
        mine in prop::collection::vec(any_event(), 0..8),
        theirs in prop::collection::vec(any_event(), 0..8),
    ) {
        let once = Log::from([mine.clone(), theirs.clone()].concat());
        let again = Log::from([theirs.clone(), mine, theirs].concat());
        prop_assert_eq!(once.review("s", "v1:old"), again.review("s", "v1:old"));
        prop_assert_eq!(once, again);
    }
}
