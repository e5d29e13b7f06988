//! Highlights, disagreements, final verdicts and the residue.

use groundsheet_answers::{
    Decider, Disagreement, FinalVerdict, GradedAnswer, HUMAN, Highlight, Piece, Results, Rule,
    attach_grades, grade, references,
};
use groundsheet_exchange::Keys;
use groundsheet_formats::{AnswerRecord, Grade};
use groundsheet_labels::{Action, Event, FIRST_ROUND, Label, Log};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const SOURCE: &str =
    "Ferries are slow. The Øresund Bridge opened in 2000 and links Malmö with Copenhagen.";

fn record(id: &str, answer: &str) -> AnswerRecord {
    let [id, question, answer, gold] =
        [id, "When did the bridge open?", answer, SOURCE].map(str::to_owned);
    AnswerRecord {
        id,
        question,
        answer,
        gold,
    }
}

fn rows() -> Vec<GradedAnswer> {
    let answers = [
        ("a", "2000"),
        ("b", "1990"),
        ("c", "1991"),
        ("d", "In 2000, for 4 billion euros. It links Malmö."),
    ];
    let records = answers.map(|(id, answer)| record(id, answer));
    records
        .iter()
        .map(|record| GradedAnswer::new(record, &grade(record, None)))
        .collect()
}

fn marked(pieces: &[Piece], wanted: Highlight) -> Vec<&str> {
    let marked = pieces.iter().filter_map(|piece| match piece {
        Piece::Marked(text, highlight) if *highlight == wanted => Some(text.as_str()),
        _ => None,
    });
    marked.collect()
}

fn joined(pieces: Vec<Piece>) -> String {
    let texts = pieces.into_iter().map(|piece| match piece {
        Piece::Plain(text) | Piece::Marked(text, _) => text,
        Piece::Gap(_) => "…".to_owned(),
    });
    texts.collect()
}

#[test]
fn highlights_show_what_the_source_has_and_lacks() {
    let record = record(
        "a",
        "I can't be sure, but it opened in 2000 [E1] and connects Malmö with Oslo.",
    );
    let judgement = grade(&record, None);
    let answer = judgement.answer(&record);
    assert_eq!(marked(&answer, Highlight::Refusal), ["I can't be sure"]);
    assert_eq!(
        marked(&answer, Highlight::Supported),
        ["opened in 2000", "Malmö"]
    );
    assert_eq!(marked(&answer, Highlight::Reworded), ["connects"]);
    assert_eq!(marked(&answer, Highlight::Unsourced), ["Oslo"]);
    assert_eq!(
        marked(&judgement.source(&record), Highlight::Supported),
        ["opened in 2000", "Malmö"]
    );
}

#[test]
fn a_huge_source_is_shown_around_its_marks() {
    let mut record = record("a", "2000");
    record.gold.insert_str(0, &"Gulls cry. ".repeat(10_000));
    let shown = joined(grade(&record, None).source(&record));
    assert!(shown.len() < 2000 && shown.contains('…') && shown.ends_with(SOURCE));
}

#[test]
fn disagreements_come_by_size_with_both_rationales() {
    let mut rows = rows();
    let verdicts = [
        ("a", Label::Wrong),
        ("b", Label::Fabricated),
        ("c", Label::Fabricated),
        ("z", Label::Wrong),
    ];
    let grades = verdicts.map(|(id, verdict)| Grade {
        id: id.into(),
        judge: "large".into(),
        verdict,
        rationale: format!("about {id}"),
    });
    attach_grades(&mut rows, &grades);
    let found = Disagreement::analyse(&Vec::from_iter(&rows), "large", &Log::default(), 1);
    assert_eq!(
        (
            found.compared,
            found.agreed,
            found.false_accepts,
            found.reference_rejects
        ),
        (3, 0, 1, 3)
    );
    let cells: Vec<_> = found
        .cells
        .iter()
        .map(|cell| (cell.code, cell.count))
        .collect();
    assert_eq!(cells, [(Label::Wrong, 2), (Label::CorrectGrounded, 1)]);
    assert_eq!(found.cells[0].rules, [(Rule::UngroundedOnSubject, 2)]);
    let [example] = found.cells[0].examples.as_slice() else {
        panic!("one example was asked for");
    };
    assert!(example.code_rationale.contains("1990"));
    assert_eq!(example.reference_rationale, "about b");
}

#[test]
fn a_label_on_other_content_counts_nowhere() {
    let rows = rows();
    let older = Event {
        content_hash: Some("older".into()),
        ..label_by("ann", &rows[2], Label::Wrong)
    };
    let log = Log::from(vec![label_by("ann", &rows[1], Label::Wrong), older]);
    let rows = Vec::from_iter(&rows);
    assert_eq!(references(&rows, &log), [HUMAN]);
    let found = Disagreement::analyse(&rows, HUMAN, &log, 0);
    assert_eq!((found.compared, found.agreed), (1, 1));
    let left_out = format!("no verdict from “human”: {}.", rows.len() - 1);
    assert!(found.summary().ends_with(&left_out));
}

fn label_by(rater: &str, row: &GradedAnswer, label: Label) -> Event {
    Event {
        session_id: row.id.clone(),
        time: 1,
        rater: rater.into(),
        content_hash: Some(row.content_hash.clone()),
        action: Action::Label {
            label,
            round: FIRST_ROUND,
            blind: false,
        },
    }
}

#[test]
fn undecided_is_no_disagreement() {
    let rows = rows();
    let mut log = Log::from(vec![
        label_by("ann", &rows[3], Label::Wrong),
        label_by("ann", &rows[2], Label::JudgeError),
    ]);
    let found = Disagreement::analyse(&Vec::from_iter(&rows), HUMAN, &log, 0);
    assert_eq!(
        (found.compared, found.undecided, found.cells.len()),
        (0, 2, 0)
    );
    assert!(found.summary().starts_with("No answer is decided by both"));
    log.insert(label_by("ann", &rows[1], Label::Wrong));
    let found = Disagreement::analyse(&Vec::from_iter(&rows), HUMAN, &log, 0);
    assert!(found.summary().contains("on 1 of 1"));
}

#[test]
fn raters_decide_before_the_code_judge_and_that_before_other_judges() {
    use Label::{CorrectGrounded as Correct, JudgeError as Undecided, Wrong};
    let row = &rows()[0];
    let check = |code, labels: &[Label], others: &[Label], want: (Label, Decider)| {
        let events = ["ann", "bo"].into_iter().zip(labels);
        let events = Vec::from_iter(events.map(|(rater, &label)| label_by(rater, row, label)));
        let judges = ["large", "small"].into_iter().zip(others.iter().copied());
        let found = FinalVerdict::of(code, &row.review(&events.into()), judges);
        assert_eq!((found.verdict, found.decided_by), want);
    };
    let (ann, large) = (|| vec!["ann".to_owned()], || vec!["large".to_owned()]);
    check(Correct, &[], &[Wrong], (Correct, Decider::CodeJudge));
    check(Correct, &[Wrong], &[], (Wrong, Decider::Raters(ann())));
    check(Correct, &[Undecided], &[], (Undecided, Decider::Nobody));
    check(
        Correct,
        &[Wrong, Correct],
        &[Correct],
        (Undecided, Decider::Nobody),
    );
    check(
        Undecided,
        &[],
        &[Wrong, Undecided],
        (Wrong, Decider::Judges(large())),
    );
    check(
        Undecided,
        &[],
        &[Wrong, Correct],
        (Undecided, Decider::Nobody),
    );
}

#[test]
fn the_residue_reads_back_as_records_until_they_are_labelled() {
    let records = [record("b", "Yes.")];
    let rows = [GradedAnswer::new(&records[0], &grade(&records[0], None))];
    let residue = |log| Results::new(&records, &rows, &log, None).residue_file(&Keys::masked());
    assert_eq!(
        serde_json::from_slice::<AnswerRecord>(&residue(Log::default())).unwrap(),
        records[0]
    );
    assert!(residue(vec![label_by("ann", &rows[0], Label::Wrong)].into()).is_empty());
}

fn text() -> impl Strategy<Value = String> {
    let parts = "Oslo|not|May|1945|-|3|,|.| | | |\n|'|’s|[E1]|<ref>|</ref>|{{|\\||é|東|%|and|or|of|who|as an AI|\
        I don't know|but|hundred|one|km|:|http://|U.S.|\u{301}|−|No|?|Is|1.|°|İ";
    let parts: Vec<_> = parts.split('|').collect();
    prop::collection::vec(prop::sample::select(parts), 0..30).prop_map(|parts| parts.concat())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(8), ..ProptestConfig::default() })]

    #[test]
    fn any_text_is_graded_and_its_pieces_add_up(question in text(), answer in text(), gold in text()) {
        let record = AnswerRecord { id: "id".into(), question, answer, gold };
        let judgement = grade(&record, None);
        prop_assert_eq!(joined(judgement.answer(&record)), record.answer.clone());
        prop_assert_eq!(joined(judgement.source(&record)), record.gold.clone());
    }
}
