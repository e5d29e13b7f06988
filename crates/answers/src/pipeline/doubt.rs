//! The rules that leave an answer to someone else.

use crate::case::{Case, tally};
use crate::claim::{Claim, Standing};
use crate::rule::{Rule, Ruling};
use crate::text::{Specific, Token};
use crate::{conflict, misplaced};

/// Whatever speaks against accepting an answer whose words the source has.
pub fn any(case: &Case) -> Option<Ruling> {
    reversed(case)
        .or_else(|| several_answers(case))
        .or_else(|| misplaced(case))
        .or_else(|| comparison(case))
        .or_else(|| out_of_setting(case))
}

fn reversed(case: &Case) -> Option<Ruling> {
    case.claims.iter().chain(&case.echoes).find_map(|claim| {
        let sentence = conflict::reversed_sentence(claim, &case.question, &case.source)?;
        Some(reversal(case, claim, sentence))
    })
}

fn reversal(case: &Case, claim: &Claim, sentence: usize) -> Ruling {
    let (claim, original) = (case.quote(claim.tokens), case.quote_source(sentence));
    let rationale = format!("{claim} seems to reverse {original}.");
    Rule::Reversed.because(rationale).against(sentence)
}

fn out_of_setting(case: &Case) -> Option<Ruling> {
    let claim = case.short_claim().filter(|_| case.unbacked().is_none())?;
    let setting = case.setting()?;
    if let Some(sentence) = setting.reversed() {
        return Some(reversal(case, claim, sentence));
    }
    let claim = case.quote(claim.tokens);
    let elsewhere = (setting.off_topic())
        .or_else(|| setting.on_another_figure())
        .or_else(|| setting.on_another_thing())
        .or_else(|| setting.by_another());
    if let Some(sentence) = elsewhere {
        let rationale = format!(
            "The source has {claim}, but perhaps not for what was asked. See {}.",
            case.quote_source(sentence)
        );
        return Some(Rule::Misplaced.because(rationale).against(sentence));
    }
    let rationale = format!("No one sentence of the source has the words of {claim}.");
    setting
        .is_stitched()
        .then(|| Rule::Stitched.because(rationale))
}

/// The source has both candidates and their figures, whichever of them is right.
fn comparison(case: &Case) -> Option<Ruling> {
    let claim = case.short_claim().filter(|_| case.question.compares())?;
    (!case.source.has_run(claim.tokens)).then(|| {
        Rule::Comparison.because("The question asks for a comparison, which rules cannot make.")
    })
}

fn misplaced(case: &Case) -> Option<Ruling> {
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
fn several_answers(case: &Case) -> Option<Ruling> {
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
    let is_unclear = |found: Specific| {
        let mut unclear = case
            .claims
            .iter()
            .flat_map(|claim| claim.specifics_that_are(Standing::Unclear));
        unclear.any(|specific| specific.tokens == found.tokens)
    };
    let lacks = match case.unbacked() {
        Some(specific) if is_unclear(specific) => {
            let figure = case.quote(specific.tokens);
            return Rule::Hybrid.because(format!(
                "The source has the number in {figure}, but may mean something else by it."
            ));
        }
        Some(specific) => case.quote(specific.tokens),
        None if !case.has_subject => "the question’s subject".to_owned(),
        None => format!("{missing} of the {added} words that it adds"),
    };
    Rule::Hybrid.because(format!(
        "The source backs part of the answer, but lacks {lacks}."
    ))
}
