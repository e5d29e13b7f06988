//! What the rules ask a model, and what they make of its reply.

use groundsheet_answers::{Inference, Judgement, Nli, NliError, Rule, grade, hub_url};
use groundsheet_formats::AnswerRecord;
use std::cell::RefCell;

const SOURCE: &str = "Bees keep warm in winter. Ida Roth studied them in Basel. She found that the \
    colony gathers into a tight cluster around the queen. Honey is sold in jars.";
const CONTRADICTS: Option<(f32, f32)> = Some((0.0, 0.999));
const ENTAILS: Option<(f32, f32)> = Some((0.99, 0.0));

/// Gives one reply to everything, or fails, and keeps the premises.
struct Scripted(Option<(f32, f32)>, RefCell<Vec<String>>);

impl Nli for Scripted {
    fn name(&self) -> &str {
        "scripted"
    }

    fn infer(&self, premise: &str, _hypothesis: &str) -> Result<Inference, NliError> {
        self.1.borrow_mut().push(premise.to_owned());
        let (entailment, contradiction) = self.0.ok_or(NliError("out of memory".into()))?;
        Ok(Inference {
            entailment,
            contradiction,
        })
    }
}

fn graded(question: &str, answer: &str, reply: Option<(f32, f32)>) -> (Judgement, Vec<String>) {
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
fn the_premise_is_the_matching_sentence_and_the_one_before() {
    let (judgement, premises) = graded(
        "How do bees keep warm?",
        "The queen gathers around the colony.",
        CONTRADICTS,
    );
    assert_eq!(judgement.rule, Rule::NliContradiction);
    assert_eq!(judgement.model.as_deref(), Some("scripted"));
    let want = "Ida Roth studied them in Basel. She found that the colony gathers into a tight cluster around the queen.";
    assert_eq!(premises, [want]);
}

#[test]
fn a_short_grounded_name_is_never_put_to_the_model() {
    let (judgement, premises) = graded(
        "Who studied bees?",
        "The study was by Ida Roth.",
        CONTRADICTS,
    );
    assert_eq!(
        (judgement.rule, premises.len()),
        (Rule::ShortEntityGrounded, 0)
    );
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
