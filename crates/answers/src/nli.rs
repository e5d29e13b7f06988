//! Asks a model of natural language inference about single claims.
//!
//! Such models see contradiction in any two texts on different matters. So a claim is put to the
//! model only with the sentences of the source that share its words, and only if there are some.

use crate::case::Case;
use crate::claim::Claim;
use crate::rule::{Rule, Ruling};
use std::cmp::Reverse;
use std::collections::HashMap;

/// The files of a model, on a hub or in a folder.
pub const MODEL_FILES: [&str; 3] = ["config.json", "tokenizer.json", "model.safetensors"];
pub const SUGGESTED_MODEL: &str = "cross-encoder/nli-deberta-v3-xsmall";
pub const DEFAULT_HUB: &str = "https://huggingface.co";

/// Below this, small models contradict sound answers as often as unsound ones.
const CONTRADICTS: f32 = 0.99;
const ENTAILS: f32 = 0.7;
/// A premise is this many sentences that match, and the one before the best of them.
const PREMISE_SENTENCES: usize = 3;
/// A premise must have this share of a claim's words before it can contradict the claim.
const RELEVANT: f64 = 0.6;
/// Fewer tokens make no sentence that could be true or false.
const SHORTEST_CLAIM: usize = 4;

/// Probabilities. What is left of 1 is "neutral".
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Inference {
    pub entailment: f32,
    pub contradiction: f32,
}

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct NliError(pub String);

pub trait Nli {
    fn name(&self) -> &str;

    fn infer(&self, premise: &str, hypothesis: &str) -> Result<Inference, NliError>;
}

/// Where a hub keeps a model's file. `None` unless the name has the form `owner/model`.
pub fn hub_url(hub: &str, model: &str, file: &str) -> Option<String> {
    let is_name = |part: &str| {
        part.starts_with(|first: char| first.is_ascii_alphanumeric())
            && part
                .chars()
                .all(|letter| letter.is_ascii_alphanumeric() || "-_.".contains(letter))
    };
    let (owner, name) = model.split_once('/')?;
    let hub = hub.trim_end_matches('/');
    (is_name(owner) && is_name(name)).then(|| format!("{hub}/{model}/resolve/main/{file}"))
}

/// What results say of the model behind them.
pub fn model_note(model: Option<&str>) -> String {
    match model {
        Some(name) => format!("Rules and the model {name}."),
        None => "No model was used: rules only.".to_owned(),
    }
}

/// The model's view of one case. It is asked about each claim once at most.
pub(crate) struct Examiner<'a> {
    case: &'a Case<'a>,
    model: &'a dyn Nli,
    asked: HashMap<usize, Inference>,
}

struct Premise {
    sentences: Vec<usize>,
    /// The share of the claim's words that it has.
    coverage: f64,
}

impl<'a> Examiner<'a> {
    pub fn new(case: &'a Case<'a>, model: &'a dyn Nli) -> Self {
        Self {
            case,
            model,
            asked: HashMap::new(),
        }
    }

    pub fn contradiction(&mut self) -> Option<Ruling> {
        let case = self.case;
        case.claims.iter().enumerate().find_map(|(index, claim)| {
            let (closest, _) = claim.closest?;
            if case.source.has_run(claim.tokens) || self.premise(claim).coverage < RELEVANT {
                return None;
            }
            let contradiction = match self.ask(index)? {
                Ok(inference) => inference.contradiction,
                Err(failure) => return Some(failure),
            };
            (contradiction >= CONTRADICTS).then(|| {
                let claim = case.quote(claim.tokens);
                let rationale = format!(
                    "The model finds that the source contradicts {claim} (p = {contradiction:.2})."
                );
                Rule::NliContradiction.because(rationale).against(closest)
            })
        })
    }

    /// Has the model vouch for the loosest claims, one by one, until the rest need no help.
    pub fn entailment(&mut self, need_no_help: fn(&[&Claim]) -> bool) -> Option<Ruling> {
        let claims = &self.case.claims;
        let mut order: Vec<usize> = (0..claims.len()).collect();
        order.sort_by_key(|&index| Reverse(claims[index].missing.len()));
        let sorted: Vec<&Claim> = order.iter().map(|&index| &claims[index]).collect();
        let mut weakest = 1f32;
        for (vouched, &index) in order.iter().enumerate() {
            let entailment = match self.ask(index)? {
                Ok(inference) => inference.entailment,
                Err(failure) => return Some(failure),
            };
            weakest = weakest.min(entailment);
            if weakest < ENTAILS {
                return None;
            }
            if need_no_help(&sorted[vouched + 1..]) {
                break;
            }
        }
        let rationale = format!(
            "The model finds that the source entails what the answer rewords (p ≥ {weakest:.2})."
        );
        Some(Rule::NliEntailment.because(rationale))
    }

    /// `None` if the claim is no sentence, or the source has nothing like it.
    fn ask(&mut self, index: usize) -> Option<Result<Inference, Ruling>> {
        if let Some(known) = self.asked.get(&index) {
            return Some(Ok(*known));
        }
        let claim = &self.case.claims[index];
        if claim.tokens.len() < SHORTEST_CLAIM || claim.closest.is_none() {
            return None;
        }
        let source = self.case.source.text;
        let sentences = self.premise(claim).sentences.into_iter();
        let sentences: Vec<_> = sentences
            .map(|at| source.wording(source.sentence(at)) + ".")
            .collect();
        let hypothesis = self.case.answer.wording(claim.tokens) + ".";
        let result = self.model.infer(&sentences.join(" "), &hypothesis);
        self.asked
            .extend(result.as_ref().ok().map(|inference| (index, *inference)));
        Some(result.map_err(|error| Rule::ModelError.because(format!("The model failed: {error}"))))
    }

    fn premise(&self, claim: &Claim) -> Premise {
        let (mut sentences, left) = self.case.source.covering(&claim.content, PREMISE_SENTENCES);
        // It says who `she` or `it` is.
        sentences.extend(
            claim
                .closest
                .and_then(|(closest, _)| closest.checked_sub(1)),
        );
        sentences.sort();
        sentences.dedup();
        Premise {
            sentences,
            coverage: 1.0 - left as f64 / claim.content.len() as f64,
        }
    }
}
