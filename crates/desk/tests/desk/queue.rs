use crate::study::*;
use groundsheet_desk::queue::{Desk, Facet, Query, Queue, Sort};
use groundsheet_labels::Label;

const REAL: &str = "listening on 8080";

fn mixed() -> Desk {
    let mut records: Vec<_> = ["failed", "passed", "split", "echo", "lost", "bare"]
        .map(session)
        .into();
    records.extend([
        verdict("failed", "gold", false, REAL),
        verdict("passed", "gold", true, REAL),
        verdict("split", "gold", true, REAL),
        verdict("split", "local", false, "made up entirely"),
        verdict("echo", "local", true, "READY"),
        verdict("lost", "gold", true, REAL),
    ]);
    desk(
        &records,
        "session_id,outcome,cost\nlost,failure,10\necho,,9.5\nbare,,-1\nsplit,,\npassed,,\nfailed,,\n",
    )
}

fn filtered(desk: &Desk, filters: &[(Facet, &str)]) -> Vec<String> {
    let filters = filters
        .iter()
        .map(|(facet, value)| (facet.clone(), (*value).to_owned()))
        .collect();
    listed(
        desk,
        &Query {
            filters,
            ..Query::default()
        },
    )
}

#[test]
fn the_riskiest_come_first() {
    assert_eq!(
        listed(&mixed(), &Query::default()),
        ["lost", "echo", "split", "bare", "passed", "failed"]
    );
}

#[test]
fn each_facet_narrows_the_list() {
    let mut desk = mixed();
    label(&mut desk, "passed", Label::Pass);
    assert_eq!(
        filtered(&desk, &[(Facet::Gate, "UNGROUNDED_PASS")]),
        ["echo"]
    );
    assert_eq!(
        filtered(&desk, &[(Facet::Judge, "local")]),
        ["echo", "split"]
    );
    assert_eq!(
        filtered(&desk, &[(Facet::Disagreement, "judges")]),
        ["split"]
    );
    assert_eq!(filtered(&desk, &[(Facet::Reason, "in_command")]), ["echo"]);
    assert_eq!(filtered(&desk, &[(Facet::Label, "pass")]), ["passed"]);
    assert_eq!(
        filtered(&desk, &[(Facet::Column("cost".into()), "10")]),
        ["lost"]
    );
}

#[test]
fn a_chosen_judge_scopes_the_gate() {
    let desk = mixed();
    assert_eq!(
        filtered(
            &desk,
            &[(Facet::Judge, "gold"), (Facet::Gate, "FAIL_uncited")]
        ),
        [""; 0]
    );
    assert_eq!(
        filtered(
            &desk,
            &[(Facet::Judge, "local"), (Facet::Gate, "FAIL_uncited")]
        ),
        ["split"]
    );
}

#[test]
fn choices_count_sessions_not_quotes() {
    let records = [
        session("s"),
        verdict("s", "gold", true, REAL),
        verdict("s", "local", true, REAL),
    ];
    let choices = choices(&desk(&records, ""), &Query::default());
    assert_eq!(
        choices[0],
        (Facet::Gate, vec![("GROUNDED_PASS".to_owned(), 1)])
    );
}

#[test]
fn a_choice_counts_what_choosing_it_would_list() {
    let desk = mixed();
    let with = |query: &Query, facet: &Facet, value: String| {
        let mut query = query.clone();
        query.filters.insert(facet.clone(), value);
        query
    };
    let mut queries = vec![Query {
        search: "o".into(),
        ..Query::default()
    }];
    for (facet, values) in choices(&desk, &Query::default()) {
        queries.extend(
            values
                .into_iter()
                .map(|(value, _)| with(&Query::default(), &facet, value)),
        );
    }
    for query in queries {
        for (facet, values) in choices(&desk, &query) {
            for (value, count) in values {
                let query = with(&query, &facet, value);
                assert_eq!(listed(&desk, &query).len(), count, "{query:?}");
            }
        }
    }
}

#[test]
fn numbers_sort_by_value() {
    let by_cost = Query {
        sort: Sort::By(Facet::Column("cost".into())),
        ..Query::default()
    };
    assert_eq!(listed(&mixed(), &by_cost)[..3], ["bare", "echo", "lost"]);
    let desk = desk(&["t-10", "t-2", "s-007", "s-10"].map(session), "");
    assert_eq!(
        listed(
            &desk,
            &Query {
                sort: Sort::Id,
                ..Query::default()
            }
        ),
        ["s-007", "s-10", "t-2", "t-10"]
    );
}

#[test]
fn search_finds_ids_in_any_case() {
    assert_eq!(
        listed(
            &mixed(),
            &Query {
                search: " ECH ".into(),
                ..Query::default()
            }
        ),
        ["echo"]
    );
}

#[test]
fn the_next_unlabelled_goes_round_the_end() {
    let mut desk = desk(&["a", "b", "c"].map(session), "");
    let queue = Queue {
        positions: vec![0, 1, 2],
        withheld: 0,
    };
    label(&mut desk, "a", Label::Fail);
    label(&mut desk, "c", Label::Fail);
    assert_eq!(queue.next_unlabelled(&desk, Some(2)), Some(1));
    label(&mut desk, "b", Label::Fail);
    assert_eq!(queue.next_unlabelled(&desk, Some(1)), None);
    assert_eq!(
        (queue.neighbour(Some(0), -1), queue.neighbour(Some(2), 1)),
        (None, None)
    );
}
