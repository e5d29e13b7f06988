//! What the rules ask a model, and what they make of its reply.

use groundsheet_answers::{Inference, Judgement, Nli, NliError, Rule, grade, hub_url};
use groundsheet_formats::AnswerRecord;
use std::cell::RefCell;

const SOURCE: &str = "Bees keep warm in winter. Ida Roth studied them in Basel. She found that the \
    colony gathers into a tight cluster around the queen. Honey is sold in jars.";
const CONTRADICTS: Option<(f32, f32)> = Some((0.0, 0.999));
const ENTAILS: Option<(f32, f32)> = Some((0.99, 0.0));

/// Gives one reply to everything, or fails, and keeps what it was asked.
struct Scripted(Option<(f32, f32)>, RefCell<Vec<[String; 2]>>);

impl Nli for Scripted {
    fn name(&self) -> &str {
        "scripted"
    }

    fn infer(&self, premise: &str, hypothesis: &str) -> Result<Inference, NliError> {
        self.1
            .borrow_mut()
            .push([premise, hypothesis].map(str::to_owned));
        let (entailment, contradiction) = self.0.ok_or(NliError("out of memory".into()))?;
        Ok(Inference {
            entailment,
            contradiction,
        })
    }
}

fn graded(
    question: &str,
    answer: &str,
    reply: Option<(f32, f32)>,
) -> (Judgement, Vec<[String; 2]>) {
    let [id, question, answer, gold] = ["id", question, answer, SOURCE].map(str::to_owned);
    let model = Scripted(reply, RefCell::default());
    let judgement = grade(
        &AnswerRecord {
            id,
            question,
            answer,
            gold,
        },
        Some(&model),
    );
    (judgement, model.1.into_inner())
}

fn rule(answer: &str, reply: Option<(f32, f32)>) -> Rule {
    graded("How do bees keep warm?", answer, reply).0.rule
}

#[test]
fn the_premise_is_what_matches_the_answer_or_its_question_and_says_who_she_is() {
    let (judgement, premises) = graded(
        "How do bees keep warm?",
        "The queen gathers around the colony.",
        CONTRADICTS,
    );
    assert_eq!(judgement.rule, Rule::NliContradiction);
    assert_eq!(judgement.model.as_deref(), Some("scripted"));
    let want = "Bees keep warm in winter. Ida Roth studied them in Basel. She found that the colony gathers into a tight cluster around the queen.";
    assert_eq!(premises, [[want, "The queen gathers around the colony."]]);
}

#[test]
fn a_short_grounded_name_needs_support_but_is_never_called_wrong() {
    let rule = |reply| graded("Who studied bees?", "Ida Roth", reply).0.rule;
    assert_eq!(rule(ENTAILS), Rule::ShortEntityGrounded);
    assert_eq!(rule(Some((0.4, 0.0))), Rule::NliUnsupported);
    assert_eq!(rule(CONTRADICTS), Rule::NliUnsupported);
    assert_eq!(rule(None), Rule::ModelError);
}

#[test]
fn a_short_answer_is_restated_with_its_question() {
    for (question, answer, want) in [
        ("Who studied bees?", "Ida Roth", "Ida Roth studied bees."),
        (
            "Who studied bees?",
            "I think it was Ida Roth.",
            "Ida Roth studied bees.",
        ),
        (
            "Where did Roth study bees?",
            "Basel",
            "Roth study bees in Basel.",
        ),
        (
            "Where were bees studied?",
            "In Basel.",
            "bees were studied In Basel.",
        ),
        (
            "Which city were bees studied in?",
            "Basel",
            "bees were studied in Basel.",
        ),
        ("Honey is sold in what?", "jars", "Honey is sold in jars."),
        (
            "Who studied bees?",
            "Bees were studied by Ida Roth.",
            "Bees were studied by Ida Roth.",
        ),
    ] {
        assert_eq!(graded(question, answer, ENTAILS).1[0][1], want);
    }
}

#[test]
fn unrelated_text_contradicts_nothing() {
    let (judgement, _) = graded(
        "Why did Troy fall?",
        "Soldiers hid in a wooden horse.",
        CONTRADICTS,
    );
    assert_eq!(judgement.rule, Rule::UngroundedOffSubject);
}

#[test]
fn entailment_forgives_rewording_but_no_unsourced_specific() {
    let reworded = "The colony huddles closely around the queen.";
    assert_eq!(rule(reworded, ENTAILS), Rule::NliEntailment);
    assert_eq!(rule(reworded, Some((0.5, 0.0))), Rule::UngroundedOnSubject);
    assert_eq!(
        rule(
            "The colony clusters tightly. It gathers around 3 queens.",
            ENTAILS
        ),
        Rule::Hybrid
    );
}

#[test]
fn a_model_that_fails_passes_nothing() {
    assert_eq!(
        rule("The colony clusters around the queen.", None),
        Rule::ModelError
    );
}

#[test]
fn only_a_models_name_makes_a_hub_address() {
    let url = |model| hub_url("https://hub.example/", model, "config.json");
    assert_eq!(
        url("a/b-1.5").as_deref(),
        Some("https://hub.example/a/b-1.5/resolve/main/config.json")
    );
    assert_eq!(
        ["b", "../b", "a/b/c", "a/b?c", "/b"].map(url),
        [const { None }; 5]
    );
}
