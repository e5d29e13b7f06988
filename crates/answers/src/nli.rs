//! Asks a model of natural language inference about single claims.
//!
//! Such models see contradiction in any two texts on different matters. So a claim is put to the
//! model only with the sentences of the source that share its words, and only if there are some.

use crate::case::{Case, quoted};
use crate::claim::Claim;
use crate::restate::statement;
use crate::rule::{Rule, Ruling};
use crate::source::Keys;
use itertools::Itertools;
use std::cmp::Reverse;
use std::collections::HashMap;

/// Below this, models contradict sound answers as often as unsound ones.
const CONTRADICTS: f32 = 0.99;
/// What it takes to accept a claim that the rules would not.
const ENTAILS: f32 = 0.7;
/// What it takes to leave an acceptance standing.
const SUPPORTS: f32 = 0.5;
/// Up to this many claims each need support. More are taken by their mean, since a model misses
/// some sound claims, and a long answer would seldom get by.
const FEW_CLAIMS: usize = 2;
/// A premise is this many sentences that match, and those that they are read with.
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

/// What results say of the model behind them.
pub fn model_note(model: Option<&str>) -> String {
    match model {
        Some(name) => format!("Rules and the model {name}."),
        None => "No model was used: rules only.".to_owned(),
    }
}

/// The model's view of one case. It is asked about each statement once at most.
pub(crate) struct Examiner<'a> {
    case: &'a Case<'a>,
    model: &'a dyn Nli,
    asked: HashMap<String, Inference>,
}

impl<'a> Examiner<'a> {
    pub fn new(case: &'a Case<'a>, model: &'a dyn Nli) -> Self {
        Self {
            case,
            model,
            asked: HashMap::new(),
        }
    }

    /// An acceptance as the model leaves it: standing, if it supports the answer.
    pub fn review(&mut self, mut accepted: Ruling) -> Result<Ruling, NliError> {
        let case = self.case;
        let claims = match case.claims.is_empty() {
            true => &case.echoes,
            false => &case.claims,
        };
        // The model sees contradiction wherever a source lists other names too, so its word alone
        // never makes a short answer wrong.
        let is_short = case.short_claim().is_some_and(|it| !it.values.is_empty());
        let mut scores = Vec::new();
        for claim in claims {
            scores.extend(self.ask(claim)?.map(|found| (found.entailment, claim)));
            if let Some(contradicted) = self.contradiction_of(claim)?.filter(|_| !is_short) {
                return Ok(contradicted);
            }
        }
        let Some(&(least, weakest)) = scores.iter().min_by(|a, b| a.0.total_cmp(&b.0)) else {
            return Ok(accepted);
        };
        let support = match scores.len() {
            ..=FEW_CLAIMS => least,
            count => scores.iter().map(|(score, _)| score).sum::<f32>() / count as f32,
        };
        if support >= SUPPORTS {
            accepted.rationale += &format!(" The model supports it (p = {support:.2}).");
            return Ok(accepted);
        }
        let statement = quoted(&statement(case, weakest));
        Ok(Rule::NliUnsupported.because(format!(
            "The source has the words, but the model does not support the answer (p = {support:.2}). It does not find that the source says {statement}"
        )))
    }

    pub fn contradiction(&mut self) -> Result<Option<Ruling>, NliError> {
        let mut claims = self.case.claims.iter();
        claims
            .find_map(|claim| self.contradiction_of(claim).transpose())
            .transpose()
    }

    fn contradiction_of(&mut self, claim: &Claim) -> Result<Option<Ruling>, NliError> {
        let case = self.case;
        let (_, left) = case.source.covering(&claim.content, PREMISE_SENTENCES);
        let is_relevant = left as f64 <= (1.0 - RELEVANT) * claim.content.len() as f64;
        let closest = claim
            .closest
            .filter(|_| is_relevant && !case.source.has_run(claim.tokens));
        let Some((closest, _)) = closest else {
            return Ok(None);
        };
        let contradiction = self
            .ask(claim)?
            .map_or(0.0, |inference| inference.contradiction);
        Ok((contradiction >= CONTRADICTS).then(|| {
            let claim = case.quote(claim.tokens);
            let rationale = format!(
                "The model finds that the source contradicts {claim} (p = {contradiction:.2})."
            );
            Rule::NliContradiction.because(rationale).against(closest)
        }))
    }

    /// Has the model vouch for the loosest claims, one by one, until the rest need no help.
    pub fn entailment(
        &mut self,
        need_no_help: fn(&[&Claim]) -> bool,
    ) -> Result<Option<Ruling>, NliError> {
        let claims = self.case.claims.iter();
        let loosest_first = claims
            .sorted_by_key(|claim| Reverse(claim.missing.len()))
            .collect_vec();
        let mut weakest = 1f32;
        for (vouched, claim) in loosest_first.iter().enumerate() {
            weakest = weakest.min(
                self.ask(claim)?
                    .map_or(0.0, |inference| inference.entailment),
            );
            if weakest < ENTAILS {
                return Ok(None);
            }
            if need_no_help(&loosest_first[vouched + 1..]) {
                break;
            }
        }
        let rationale = format!(
            "The model finds that the source entails what the answer rewords (p ≥ {weakest:.2})."
        );
        Ok(Some(Rule::NliEntailment.because(rationale)))
    }

    /// `None` if the claim is no sentence, or the source has nothing like it.
    fn ask(&mut self, claim: &Claim) -> Result<Option<Inference>, NliError> {
        let is_fragment = claim.tokens.len() < SHORTEST_CLAIM && self.case.claims.len() > 1;
        if is_fragment || claim.closest.is_none() {
            return Ok(None);
        }
        let statement = statement(self.case, claim);
        if let Some(known) = self.asked.get(&statement) {
            return Ok(Some(*known));
        }
        let inference = self.model.infer(&self.premise(claim), &statement)?;
        self.asked.insert(statement, inference);
        Ok(Some(inference))
    }

    fn premise(&self, claim: &Claim) -> String {
        let Case {
            source, question, ..
        } = self.case;
        let mut sentences = source.covering(&claim.content, PREMISE_SENTENCES).0;
        if let Some(setting) = self.case.setting() {
            let asked: Keys = &question.content | &claim.content;
            sentences.extend(source.covering(&asked, PREMISE_SENTENCES).0);
            sentences.extend(setting.sentences().take(PREMISE_SENTENCES));
        }
        // These say who `she` or `it` is.
        let earlier = sentences
            .iter()
            .filter(|&&at| source.refers_back(at))
            .map(|at| at - 1)
            .collect_vec();
        let all = sentences
            .into_iter()
            .chain(earlier)
            .chain(source.title().map(|_| 0));
        let text = source.text;
        all.sorted()
            .dedup()
            .map(|at| text.wording(text.sentence(at)) + ".")
            .join(" ")
    }
}
