//! What the verifier tells a reviewer.

use crate::tables::parse;
use groundsheet_verifier::{
    Change, Field, Policy, Reason, Session, SuccessToken, Verifier, strip_ansi,
};

fn session() -> Session {
    let table = "# review
criterion: The tests pass and `/srv/ready` exists.
$ pytest
| 1 failed, 4 passed in 0.2s
$ sed -i 's/== 5/== 4/' tests/test_sum.py
|
$ pytest
| [40 lines truncated]
| ␛[32m5 passed␛[0m in 0.2s
$ ls /srv/ready; echo \"/srv/ready checked: $?\"; echo Größe stimmt
| ls: cannot access '/srv/ready'
| /srv/ready checked: 2
| Größe stimmt";
    parse(table).remove(0).session
}

#[test]
fn a_match_points_into_the_original_text() {
    let session = session();
    let span = Verifier::new(&session)
        .cite("5 PASSED in 0.2s", Policy::Strict)
        .span
        .unwrap();
    assert_eq!((span.step, span.line), (3, 2));
    assert_eq!(
        &session.steps[2].full_output[span.bytes],
        "5 passed\x1b[0m in 0.2s"
    );
}

#[test]
fn authored_text_is_marked_and_computed_values_are_not() {
    let session = session();
    let authored = Verifier::new(&session).authored(4);
    let printed = authored
        .into_iter()
        .filter(|stretch| stretch.reason == Reason::SelfPrinted);
    let texts: Vec<_> = printed
        .map(|stretch| &session.steps[3].full_output[stretch.bytes])
        .collect();
    assert_eq!(texts, ["/srv/ready checked", "Größe stimmt"]);
}

#[test]
fn a_selection_is_judged_where_it_stands() {
    let session = session();
    let verifier = Verifier::new(&session);
    let reason = |step, field, bytes| verifier.cite_selection(step, field, bytes).reason;
    assert_eq!(reason(1, Field::Output, 0..18), Reason::Exact);
    assert_eq!(reason(1, Field::Output, 10..18), Reason::Altered);
    assert_eq!(reason(3, Field::Output, 0..20), Reason::HarnessText);
    assert_eq!(reason(4, Field::Output, 53..67), Reason::SelfPrinted);
    assert_eq!(reason(1, Field::Command, 0..6), Reason::InCommand);
    assert_eq!(reason(9, Field::Output, 0..6), Reason::Trivial);
}

#[test]
fn only_lines_that_could_ground_a_pass_are_offered() {
    let session = session();
    let verifier = Verifier::new(&session);
    assert_eq!(verifier.anchors(), ["/srv/ready"]);
    let lines: Vec<_> = verifier
        .anchor_lines()
        .iter()
        .map(|span| (span.step, span.line))
        .collect();
    assert_eq!(lines, [(3, 2)]);
    assert_eq!(
        verifier.success_token(),
        SuccessToken {
            in_output: true,
            in_command: true
        }
    );
}

#[test]
fn explanations_name_steps_and_obstacles() {
    let session = session();
    let verifier = Verifier::new(&session);
    let explain = |quote| verifier.explain(&verifier.cite(quote, Policy::Strict));
    assert_eq!(
        explain("Größe stimmt"),
        "The agent printed this itself at step 4."
    );
    assert!(explain("cannot access '/srv/ready'").contains("reports a failure"));
    assert!(explain("4 passed in 0.2s").contains("leaves out"));
    assert!(explain("Deployment went well").contains("step 3 was truncated"));
}

#[test]
fn the_difference_is_word_by_word() {
    let session = session();
    let verifier = Verifier::new(&session);
    let pieces = verifier.difference(&verifier.cite("0 failed, 4 passed in 0.2s", Policy::Strict));
    let pieces: Vec<_> = pieces
        .iter()
        .map(|piece| (piece.change, piece.text.as_str()))
        .collect();
    assert_eq!(
        pieces,
        [
            (Change::OnlyInOutput, "1 "),
            (Change::OnlyInQuote, "0 "),
            (Change::Same, "failed, 4 passed in 0.2s")
        ]
    );
}

#[test]
fn an_unclosed_title_hides_nothing() {
    assert_eq!(strip_ansi("\x1b[1ma\x1b]0;title\nb"), "a0;title\nb");
}
