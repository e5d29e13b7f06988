//! Answers that differ from their source in one small thing, each beside its nearest right answer.

use groundsheet_answers::{Highlight, Piece, grade};
use groundsheet_formats::AnswerRecord;
use groundsheet_labels::Label;

fn record(question: &str, answer: &str, source: &str) -> AnswerRecord {
    let [id, question, answer, gold] = ["id", question, answer, source].map(str::to_owned);
    AnswerRecord {
        id,
        question,
        answer,
        gold,
    }
}

/// The table has a paragraph for each source. Each line after the source is a question and its
/// answers: `+` must be accepted, and `-` must not.
#[test]
fn no_near_miss_is_accepted_and_its_right_answer_is() {
    let (mut graded, mut wrong) = (0, Vec::new());
    let mut lines = include_str!("near_misses.txt").lines();
    while let Some(source) = lines.next() {
        for line in lines.by_ref().take_while(|line| !line.is_empty()) {
            let (question, answers) = line.split_once(" | ").unwrap();
            for (sign, answer) in answers.split(" | ").map(|answer| answer.split_at(1)) {
                let judgement = grade(&record(question, answer, source), None);
                graded += 1;
                if (judgement.verdict() == Label::CorrectGrounded) != (sign == "+") {
                    wrong.push(format!("{question} {answer}: {}", judgement.rationale));
                }
            }
        }
    }
    assert!(graded > 200 && wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_name_that_the_source_lacks_is_marked_though_the_question_has_it() {
    let record = record(
        "When did Marta Berg win the race?",
        "Marta Berg won the race in 2014.",
        "Ana Lind won the race in 2014.",
    );
    let marked = Piece::Marked("Marta Berg".into(), Highlight::Unsourced);
    assert_eq!(grade(&record, None).answer(&record)[0], marked);
}
