//! The rules that accept an answer.

use crate::case::{Case, tally};
use crate::claim::{Claim, POINT, Standing};
use crate::conflict;
use crate::nli::{Examiner, NliError};
use crate::rule::{Rule, Ruling};
use crate::text::{Class, Token, has_opposite, is_one_of, span_of, unit_of};

/// Rewording may cost an answer this share of the words that it adds beyond its point.
const REWORDING: f64 = 0.25;

/// The fast path, for an answer that is little more than one name, date or number.
pub fn short_entity(case: &Case) -> Option<Ruling> {
    let claim = case.short_claim()?;
    let value = claim.answering(case.question.asks)?.specific;
    // Any name will do for `who`, but for `what` or `why` the other words may be the answer.
    let is_reworded = || {
        case.question.asks.is_factual()
            && claim.missing.len() <= POINT
            && !changes_the_value(case, claim, value.tokens)
            && case.setting().is_some_and(|setting| setting.fits_best())
    };
    let is_sourced = case.unbacked().is_none()
        && claim
            .values
            .iter()
            .all(|value| value.standing == Standing::Sourced);
    let is_denied = claim
        .tokens
        .iter()
        .any(|token| token.class == Class::Negation)
        && !case.source.has_run(claim.tokens);
    (case.has_subject && is_sourced && !is_denied && (claim.missing.is_empty() || is_reworded()))
        .then(|| {
            let value = case.quote(value.tokens);
            Rule::ShortEntityGrounded.because(format!(
                "The source has {value} and the question’s subject."
            ))
        })
}

/// Whether a word that the source lacks may be more than rewording: a direction, a unit, a rank,
/// or a word that bears on the value, as in `north of Paris` and `Freeman's son`.
fn changes_the_value(case: &Case, claim: &Claim, value: &[Token]) -> bool {
    let is_missing = |token: &Token| claim.missing.contains(&*token.key);
    let is_weighty = |token: &Token| {
        has_opposite(&token.key)
            || unit_of(token).is_some()
            || conflict::may_negate(token)
            || token.key.starts_with(char::is_numeric)
    };
    let is_link = |token: &&Token| is_one_of(&token.key, "a an the of but than from and or");
    let span = span_of(value);
    let mut before = claim
        .tokens
        .iter()
        .rev()
        .filter(|token| token.span.end <= span.start);
    let mut after = claim
        .tokens
        .iter()
        .filter(|token| token.span.start >= span.end);
    // A verb goes on with grammar: `Tusk serves as`.
    let follows = after.find(|token| !is_link(token)).is_some_and(is_missing)
        && after
            .next()
            .is_none_or(|next| next.is_content() || next.key == "of");
    // The capital of an opening word may be a name's: `Tokyo in 1964`, but `Released in 1964`.
    let may_be_name = is_missing(&claim.tokens[0]) && !case.answer.is_participle(&claim.tokens[0]);
    // `at 9 on weekends`
    let adds_a_condition = matches!(claim.tokens, [.., lead, last]
        if is_missing(last) && last.span.start > span.start && is_one_of(&lead.key, "on at for per during"));
    follows
        || adds_a_condition
        || may_be_name
        || before.find(|token| !is_link(token)).is_some_and(is_missing)
        || claim
            .tokens
            .iter()
            .any(|token| is_missing(token) && is_weighty(token))
}

/// Strict support, then the rungs that forgive something. None forgives an unsourced specific.
pub fn rescue(case: &Case) -> Option<Ruling> {
    if !is_anchored(case) {
        return None;
    }
    let (added, missing) = tally(&case.claims);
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
        _ => None,
    }
}

/// The last rung: a model vouches for the rewording that the others do not forgive.
pub fn entailed(case: &Case, examiner: &mut Examiner) -> Result<Option<Ruling>, NliError> {
    match is_anchored(case) {
        true => examiner.entailment(is_paraphrase),
        false => Ok(None),
    }
}

/// Whether the source has the answer's subject, and each of its names, dates and numbers.
fn is_anchored(case: &Case) -> bool {
    (case.has_subject || case.speaks_for_itself()) && case.unbacked().is_none()
}

fn is_paraphrase(claims: &[&Claim]) -> bool {
    let (added, missing) = tally(claims.iter().copied());
    missing as f64 <= REWORDING * added.saturating_sub(POINT) as f64
        && claims.iter().all(|claim| claim.is_paraphrase())
}
