use groundsheet_desk::sheet::{Part, Reach, Segment, StepView, Transcript, find_ignoring_case};
use groundsheet_verifier::{Policy, Session, Step, Verifier};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn session(outputs: &[&str]) -> Session {
    let step = |output: &&str| Step {
        command: "run".into(),
        full_output: (*output).into(),
        ..Step::default()
    };
    Session {
        steps: outputs.iter().map(step).collect(),
        ..Session::default()
    }
}

fn drawn(session: &Session, quote: &str) -> Vec<StepView> {
    let verifier = Verifier::new(session);
    let span = verifier.cite(quote, Policy::Strict).span;
    let around = Reach::Around(span.as_ref().map_or(1, |span| span.step));
    Transcript {
        session,
        verifier: &verifier,
        highlight: span.as_ref(),
        traced: true,
    }
    .steps(around)
}

fn segments(parts: &[Part]) -> impl Iterator<Item = (Option<usize>, &Segment)> {
    let lines = parts.iter().filter_map(|part| {
        if let Part::Line(line) = part {
            Some(line)
        } else {
            None
        }
    });
    lines.flat_map(|line| line.segments.iter().map(|segment| (line.number, segment)))
}

/// The text of an output after every gap in it has been unfolded.
fn unfolded(transcript: &Transcript<'_>, parts: &[Part]) -> String {
    let text = |part: &Part| match part {
        Part::Line(line) => line
            .segments
            .iter()
            .map(|segment| segment.text.as_str())
            .collect(),
        Part::Gap(gap) => unfolded(transcript, &transcript.unfold(gap)),
    };
    parts.iter().map(text).collect()
}

#[test]
fn a_long_output_shows_its_ends_and_the_cited_line() {
    let output: String = (1..=5000)
        .map(|number| format!("row {number} stored\n"))
        .collect();
    let steps = drawn(&session(&[&output]), "row 2500 stored");
    assert!(steps[0].output.len() < 70);
    let shown: Vec<_> = segments(&steps[0].output).collect();
    assert!(
        shown
            .iter()
            .all(|(number, segment)| segment.text == format!("row {} stored", number.unwrap()))
    );
    let marked: Vec<_> = shown
        .iter()
        .filter(|(_, segment)| segment.highlighted)
        .map(|(number, _)| *number)
        .collect();
    assert_eq!(
        (marked, shown[0].0, shown[shown.len() - 1].0),
        (vec![Some(2500)], Some(1), Some(5000))
    );
}

#[test]
fn one_huge_line_is_windowed_too() {
    let output = format!(
        "{} needle found here {}",
        "é".repeat(300_000),
        "é".repeat(300_000)
    );
    let steps = drawn(&session(&[&output]), "needle found here");
    assert!(
        segments(&steps[0].output)
            .map(|(_, segment)| segment.text.len())
            .sum::<usize>()
            < 100_000
    );
    let marked: String = segments(&steps[0].output)
        .filter(|(_, run)| run.highlighted)
        .map(|(_, run)| run.text.as_str())
        .collect();
    assert_eq!(marked, "needle found here");
}

#[test]
fn a_long_line_is_cut_between_tokens() {
    for token in ["reservation ", "\"seat\":\"14C\","] {
        let steps = drawn(&session(&[&token.repeat(20_000)]), "");
        let pieces: Vec<_> = segments(&steps[0].output).collect();
        assert!(pieces.len() > 20);
        for (_, piece) in pieces {
            assert_eq!(piece.text.replace(token, ""), "");
        }
    }
}

#[test]
fn a_long_session_opens_around_the_cited_step() {
    let outputs: Vec<String> = (1..=3000)
        .map(|number| format!("batch {number} sent"))
        .collect();
    let steps = drawn(
        &session(&outputs.iter().map(String::as_str).collect::<Vec<_>>()),
        "batch 1700 sent",
    );
    assert!(steps.len() < 60 && steps.iter().any(|step| step.number == 1700));
    assert!(
        steps
            .windows(2)
            .all(|pair| pair[0].number + 1 == pair[1].number)
    );
}

#[test]
fn colours_carry_over_lines_and_their_codes_are_not_drawn() {
    let steps = drawn(
        &session(&[
            "\x1b[1;31mtwo\nlines\x1b[0m plain \x1b[38;5;2mgreen\n\x1b]unfinished\nstill shown",
        ]),
        "",
    );
    let runs = segments(&steps[0].output)
        .map(|(_, run)| (run.text.as_str(), run.look.and_then(|look| look.colour)));
    let expected = [
        ("two", Some(1)),
        ("lines", Some(1)),
        (" plain ", None),
        ("green", Some(2)),
        ("still shown", Some(2)),
    ];
    assert_eq!(runs.collect::<Vec<_>>(), expected);
}

#[test]
fn a_heading_is_the_first_line_and_loses_nothing() {
    let long = "x".repeat(500);
    for (command, heading_ends, rest) in [
        ("cat <<E\nbody\nE", "cat <<E", "bodyE"),
        (&long, "x…", &long),
    ] {
        let session = Session {
            steps: vec![Step {
                command: command.into(),
                ..Step::default()
            }],
            ..Session::default()
        };
        let step = drawn(&session, "").remove(0);
        assert!(step.heading.ends_with(heading_ends));
        assert_eq!(
            segments(&step.command)
                .map(|(_, run)| run.text.as_str())
                .collect::<String>(),
            rest
        );
    }
}

#[test]
fn search_ignores_case_in_any_script() {
    assert_eq!(find_ignoring_case("не ОШИБКА", "ошибка"), Some(5..17));
    assert_eq!(find_ignoring_case("an Error", "erroR"), Some(3..8));
    assert_eq!(find_ignoring_case("err", "error"), None);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn unfolding_gives_every_character_once(lines in prop::collection::vec(("[a-cé日 ]{0,5}", 1..400usize), 0..500)) {
        let output = lines.iter().map(|(text, times)| text.repeat(if times % 50 == 0 { *times } else { 1 })).collect::<Vec<_>>().join("\n");
        let session = session(&[&output]);
        let transcript = Transcript { session: &session, verifier: &Verifier::new(&session), highlight: None, traced: true };
        prop_assert_eq!(unfolded(&transcript, &transcript.steps(Reach::Around(1))[0].output), output.replace('\n', ""));
    }

    #[test]
    fn every_run_is_the_text_at_its_offset(output in "([ab é日\n\r\t]|\x1b|\x1b\\[|3[1-8]|;5;|m|\x1b\\]|\u{9b}){0,80}") {
        for (_, run) in segments(&drawn(&session(&[&output]), "ab ab")[0].output) {
            prop_assert_eq!(&output[run.at..run.at + run.text.len()], &run.text);
        }
    }
}
