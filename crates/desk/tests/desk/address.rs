use groundsheet_desk::address::{Address, Source};
use groundsheet_desk::queue::{Facet, Query, Sort};
use groundsheet_verifier::Policy;

#[test]
fn sources_repeat_and_the_rater_is_not_kept() {
    let (address, arrival) =
        Address::parse("#src=a.jsonl&rater=r%201&src=logs/00+00.eval?x=1&sort=id");
    assert_eq!(
        address.source,
        Source::Hosted(vec!["a.jsonl".into(), "logs/00+00.eval?x=1".into()])
    );
    assert_eq!(address.query.sort, Sort::Id);
    assert_eq!(arrival.rater.as_deref(), Some("r 1"));
    assert!(!address.fragment().contains("rater"));
}

#[test]
fn any_text_survives_the_address() {
    let awkward = "a&rater=b #%20 ü/<i>";
    let address = Address {
        source: Source::Hosted(vec![awkward.into()]),
        view: Some("files".into()),
        session: Some(awkward.into()),
        query: Query {
            filters: [
                (Facet::Column(awkward.into()), awkward.into()),
                (Facet::Gate, "FAIL_uncited".into()),
            ]
            .into(),
            search: awkward.into(),
            sort: Sort::By(Facet::Column(awkward.into())),
        },
        policy: Policy::Literal,
    };
    assert_eq!(
        Address::parse(&address.fragment()),
        (address, Default::default())
    );
}

#[test]
fn back_retraces_moves_but_not_typing_or_the_first_opening() {
    let is_step = |from, to| Address::parse(from).0.is_step_to(&Address::parse(to).0);
    assert!(is_step("#demo&session=a", "#demo&session=b"));
    assert!(is_step("#demo", "#demo&gate=JUDGE_ERROR"));
    assert!(!is_step("#demo", "#demo&session=a"));
    assert!(is_step("#demo", "#demo&search=a"));
    assert!(!is_step("#demo&search=a", "#demo&search=ab"));
}
