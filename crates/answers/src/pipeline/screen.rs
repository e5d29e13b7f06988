//! Records that give the other rules nothing to weigh.

use crate::case::{Case, MOST_SENTENCES};
use crate::claim::Claim;
use crate::conflict;
use crate::question::Asks;
use crate::rule::{Rule, Ruling};

pub fn guards(case: &Case) -> Option<Ruling> {
    if case.answer.tokens.is_empty() {
        return Some(Rule::EmptyAnswer.because("The answer is empty."));
    }
    if case.answer.sentences.len() > MOST_SENTENCES {
        return Some(
            Rule::TooLong.because(format!("The answer has over {MOST_SENTENCES} sentences.")),
        );
    }
    let has_source = !case.source.text.tokens.is_empty();
    (!has_source).then(|| Rule::NoSource.because("The record has no source text to check against."))
}

/// An answer that adds no word to the question declines, picks an option, or says nothing.
pub fn no_claim(case: &Case) -> Option<Ruling> {
    if !case.claims.is_empty() {
        return None;
    }
    Some(match (case.refusals.first(), case.echoes.as_slice()) {
        (Some(refusal), _) => {
            Rule::Refusal.because(format!("It declines: {}.", case.quote(refusal)))
        }
        (None, [echo]) if is_stated(case, echo) => Rule::Strict.because(format!(
            "One sentence of the source states {}.",
            case.quote(echo.tokens)
        )),
        _ => Rule::NothingToCheck
            .because("It adds no word to the question that could be looked up in the source."),
    })
}

/// Whether the source plainly states an answer made of the question's own words.
fn is_stated(case: &Case, echo: &Claim) -> bool {
    let Case {
        question, source, ..
    } = case;
    let settles = match question.alternatives() {
        Some(options) => {
            options
                .iter()
                .all(|option| echo.content.contains(option) == source.has(option))
                && options.iter().any(|option| source.has(option))
        }
        None => {
            question.asks == Asks::YesOrNo
                && question.content.is_subset(&echo.content)
                && conflict::is_negated(&case.answer.tokens) == conflict::is_negated(echo.tokens)
        }
    };
    let in_one_sentence = echo
        .closest
        .is_some_and(|(_, shared)| shared == echo.content.len());
    settles
        && in_one_sentence
        && case.has_subject
        && echo.presumed.is_empty()
        && conflict::reversed_sentence(echo, question, source).is_none()
}
