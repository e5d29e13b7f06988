//! Highlights, the order of review, disagreements and the residue.

use groundsheet_answers::{
    Disagreement, Filter, GradedAnswer, HUMAN, Highlight, Piece, Rule, attach_grades, grade,
    references, residue_file, review_order,
};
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
fn the_residue_is_reviewed_first_unless_the_rater_is_blind() {
    let order = |verdict, search: &str, blind| {
        review_order(
            &rows(),
            &Filter {
                verdict,
                search: search.into(),
            },
            blind,
        )
    };
    assert_eq!(order(None, "", false), [3, 1, 2, 0]);
    assert_eq!(order(Some(Label::Wrong), "", false), [1, 2]);
    assert_eq!(order(None, " MALMÖ", false), [3]);
    assert_eq!(order(None, "hybrid", false), [3]);
    assert_eq!(order(Some(Label::Wrong), "", true), [0, 1, 2, 3]);
    assert!(order(None, "hybrid", true).is_empty());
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
    let found = Disagreement::analyse(&rows, "large", &Log::default(), 1);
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
    let label = |row: &GradedAnswer, content_hash: &str| Event {
        session_id: row.id.clone(),
        time: 1,
        rater: "a".into(),
        content_hash: Some(content_hash.into()),
        action: Action::Label {
            label: Label::Wrong,
            round: FIRST_ROUND,
            blind: false,
        },
    };
    let log = Log::from(vec![
        label(&rows[1], &rows[1].content_hash),
        label(&rows[2], "older"),
    ]);
    assert_eq!(references(&rows, &log), [HUMAN]);
    let found = Disagreement::analyse(&rows, HUMAN, &log, 0);
    assert_eq!((found.compared, found.agreed), (1, 1));
    let left_out = format!("no verdict from “human”: {}.", rows.len() - 1);
    assert!(found.summary().ends_with(&left_out));
}

#[test]
fn the_residue_reads_back_as_records() {
    let undecided = record("b", "Yes.");
    let file = residue_file([(&undecided, "why")]).unwrap();
    assert_eq!(
        serde_json::from_slice::<AnswerRecord>(&file).unwrap(),
        undecided
    );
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
