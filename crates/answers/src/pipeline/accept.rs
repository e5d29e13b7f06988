//! The rules that accept an answer.

use crate::case::{Case, SHORT, tally};
use crate::claim::{Claim, Standing};
use crate::conflict;
use crate::nli::Examiner;
use crate::rule::{Rule, Ruling};

/// Rewording may cost an answer this share of the words that it adds to the question.
const REWORDING: f64 = 0.3;
/// An answer's first few words are its point, and earn no such allowance.
const POINT: usize = 2;

/// The fast path, for an answer that is little more than one name, date or number.
pub fn short_entity(case: &Case) -> Option<Ruling> {
    let claim = case.short_claim()?;
    let (value, _) = claim.answering(case.question.asks)?;
    // Any name will do for `who`, but for `what` or `why` the other words may be the answer.
    let allowance = if case.question.asks.is_factual() {
        POINT
    } else {
        0
    };
    let is_sourced = claim
        .specifics
        .iter()
        .all(|(_, standing)| *standing == Standing::Sourced);
    let is_denied = conflict::is_negated(claim.tokens) && !case.source.has_run(claim.tokens);
    (case.has_subject && is_sourced && !is_denied && claim.missing.len() <= allowance).then(|| {
        let value = case.quote(value.tokens);
        Rule::ShortEntityGrounded.because(format!(
            "The source has {value} and the question’s subject."
        ))
    })
}

/// Strict support, then the rungs that forgive something. None forgives an unsourced specific.
pub fn rescue(case: &Case, examiner: Option<&mut Examiner>) -> Option<Ruling> {
    let (added, missing) = tally(&case.claims);
    // A few words can be in any text by chance. A longer answer shows its subject by itself.
    let is_anchored = case.has_subject || (added > SHORT / 2 && !case.question.asks.is_factual());
    if !is_anchored
        || case
            .claims
            .iter()
            .any(|claim| claim.unsourced().next().is_some())
    {
        return None;
    }
    let mut aliases = case
        .claims
        .iter()
        .flat_map(|claim| claim.specifics_that_are(Standing::Alias));
    match aliases.next() {
        None if missing == 0 => Some(Rule::Strict.because("The source has every word that the answer adds.")),
        Some(alias) if missing == 0 => {
            let alias = case.quote(alias.tokens);
            Some(Rule::Alias.because(format!("The source has another form of {alias}, and all else.")))
        }
        _ if is_paraphrase(&case.claims.iter().collect::<Vec<_>>()) => Some(Rule::Paraphrase.because(format!(
            "The source has every name and number, and all but {missing} of the {added} words that the answer adds."
        ))),
        _ => examiner?.entailment(is_paraphrase),
    }
}

fn is_paraphrase(claims: &[&Claim]) -> bool {
    let (added, missing) = tally(claims.iter().copied());
    missing as f64 <= REWORDING * added.saturating_sub(POINT) as f64
        && claims.iter().all(|claim| claim.is_paraphrase())
}
