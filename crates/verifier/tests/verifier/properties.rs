//! What must hold for any text. The seed is fixed, so a failure repeats.

use crate::tables;
use groundsheet_verifier::{Field, Policy, Session, Step, Verifier, fold};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};
use strum::VariantArray;

fn session(steps: Vec<(String, String)>) -> Session {
    let step = |(command, full_output)| Step {
        command,
        full_output,
        ..Step::default()
    };
    Session {
        steps: steps.into_iter().map(step).collect(),
        ..Session::default()
    }
}

fn plain_line() -> impl Strategy<Value = String> {
    let words = "disk not 0 failed Größe 数据 /var/lib 3.14 ok, (ready) -> İzmir \"key\": would C:\\new ... 12:";
    let words = prop::collection::vec(select(words.split(' ').collect::<Vec<_>>()), 0..20);
    (words, 1000..9999).prop_map(|(words, serial)| format!("{} serial {serial}", words.join(" ")))
}

/// Pieces that mean something to the fold or to a lexer.
fn awkward_text() -> impl Strategy<Value = String> {
    let pieces = "echo |cat f|print(|f\"{|}|\"|'|`|$(|)|${|$x|x=|<<E\nE\n|>f|\\|\\n|\\u00e9|\x1b[|1m|\r|\n| |  |...|…|« | »|e\u{301}|\u{301}|İ|ß|数|1→|2:|ok|0 failed|not|[|]|;|{\"a\":|sed -i s/a/|Write\npath: f\ncontent: |u@h:~$ |#|%s";
    let mut pieces: Vec<_> = pieces.split('|').collect();
    pieces.push("|");
    prop::collection::vec(select(pieces), 0..24).prop_map(|pieces| pieces.concat())
}

/// Asks everything, and slices the original text by every range that comes back.
fn exercise(session: &Session, quote: &str) {
    let verifier = Verifier::new(session);
    for &policy in Policy::VARIANTS {
        let citation = verifier.cite(quote, policy);
        assert!(verifier.explain(&citation).ends_with('.'));
        verifier.difference(&citation);
        if let Some(span) = citation.span.filter(|span| span.field == Field::Output) {
            let output = &session.steps[span.step - 1].full_output;
            assert!(output.get(span.bytes.clone()).is_some());
            assert_eq!(
                span.line,
                output[..span.bytes.start].matches('\n').count() + 1
            );
            verifier.cite_selection(span.step, span.field, span.bytes);
        }
    }
    for (index, step) in session.steps.iter().enumerate() {
        let authored = verifier.authored(index + 1);
        assert!(
            authored
                .iter()
                .all(|stretch| step.full_output.get(stretch.bytes.clone()).is_some())
        );
        assert!(authored.is_sorted_by(|a, b| a.bytes.end <= b.bytes.start));
    }
    verifier.checks();
    (0..=session.steps.len()).for_each(|step| drop(session.replacements(step)));
    verifier.anchor_lines();
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_whole_line_that_was_never_typed_is_real(lines in prop::collection::vec(plain_line(), 1..8), pick: Index) {
        let session = session(vec![("./report".into(), lines.join("\n"))]);
        prop_assert!(Verifier::new(&session).cite(pick.get::<String>(&lines), Policy::Strict).is_real());
    }

    #[test]
    fn a_changed_digit_is_never_real(line in plain_line(), pick: Index, shift in 1..10_u8) {
        let digits: Vec<_> = line.match_indices(|digit: char| digit.is_ascii_digit()).map(|(at, _)| at).collect();
        let (at, mut quote) = (*pick.get(&digits), line.clone().into_bytes());
        quote[at] = b'0' + (quote[at] - b'0' + shift) % 10;
        let session = session(vec![("./report".into(), line)]);
        prop_assert!(!Verifier::new(&session).cite(str::from_utf8(&quote).unwrap(), Policy::Strict).is_real());
    }

    #[test]
    fn what_the_agent_echoes_is_never_real(line in plain_line()) {
        let session = session(vec![(format!("true && echo '{line}'"), line.clone())]);
        prop_assert!(!Verifier::new(&session).cite(&line, Policy::Strict).is_real());
    }

    #[test]
    fn nothing_panics_and_spans_fall_on_characters(
        steps in prop::collection::vec((awkward_text(), awkward_text()), 1..4),
        criterion in awkward_text(),
        from: Index,
    ) {
        let output = steps[0].1.clone();
        let session = Session { success_criterion: Some(criterion), ..session(steps) };
        exercise(&session, &output[output.floor_char_boundary(from.index(output.len() + 1))..]);
    }

    #[test]
    fn folding_leaves_single_spaces(text in awkward_text()) {
        let folded = fold(&text);
        prop_assert_eq!(folded.split_whitespace().collect::<Vec<_>>().join(" "), folded);
    }
}

#[test]
fn every_table_gives_sound_spans() {
    for table in tables::ALL.iter().flat_map(|text| tables::parse(text)) {
        table
            .cases
            .iter()
            .for_each(|(_, quote)| exercise(&table.session, quote));
    }
}

#[test]
fn deep_nesting_does_not_overflow_the_stack() {
    for opener in [
        "$(",
        "\"$(",
        "(",
        "{ ",
        "`",
        "print(f\"{",
        "sh -c sh\\ -c ",
        "cat <<E\n$(",
    ] {
        exercise(
            &session(vec![(opener.repeat(5000), "some output".into())]),
            "some output",
        );
    }
}
