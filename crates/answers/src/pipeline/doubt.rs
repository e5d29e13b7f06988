//! The rules that leave an answer to someone else.

use crate::case::{Case, tally};
use crate::claim::Claim;
use crate::rule::{Rule, Ruling};
use crate::text::Token;
use crate::{conflict, misplaced};

pub fn reversed(case: &Case) -> Option<Ruling> {
    case.claims.iter().chain(&case.echoes).find_map(|claim| {
        let sentence = conflict::reversed_sentence(claim, &case.question, &case.source)?;
        let (claim, original) = (case.quote(claim.tokens), case.quote_source(sentence));
        let rationale = format!("{claim} seems to reverse {original}.");
        Some(Rule::Reversed.because(rationale).against(sentence))
    })
}

pub fn misplaced(case: &Case) -> Option<Ruling> {
    let (question, source) = (&case.question, &case.source);
    let answer = |claim| misplaced::answer(claim, question, source);
    let figure = |claim| misplaced::figure(claim, question, source);
    let found = case.short_claim().and_then(answer);
    let found = found.or_else(|| case.claims.iter().find_map(figure))?;
    let value = case.quote(found.value.tokens);
    let rival = case.quote_source(found.sentence);
    let rationale =
        format!("The source has {value}, but seems to give another value here: {rival}.");
    Some(Rule::Misplaced.because(rationale).against(found.sentence))
}

/// `Paris or Lyon` is right whichever of them is, and so is no answer.
pub fn several_answers(case: &Case) -> Option<Ruling> {
    let claim = case.short_claim()?;
    let is_added = |token: &Token| claim.added.contains(&*token.key);
    let choice = claim.tokens.windows(3).find(|run| {
        let has_specific = run.iter().any(Token::is_specific);
        run[1].key == "or"
            && is_added(&run[0])
            && is_added(&run[2])
            && has_specific
            && !case.source.has_run(run)
    })?;
    Some(Rule::SeveralAnswers.because(format!("It does not choose: {}.", case.quote(choice))))
}

pub fn hybrid(case: &Case) -> Ruling {
    let (added, missing) = tally(&case.claims);
    let lacks = match case.claims.iter().flat_map(Claim::unsourced).next() {
        Some(specific) => case.quote(specific.tokens),
        None if !case.has_subject => "the question’s subject".to_owned(),
        None => format!("{missing} of the {added} words that it adds"),
    };
    Rule::Hybrid.because(format!(
        "The source backs part of the answer, but lacks {lacks}."
    ))
}
