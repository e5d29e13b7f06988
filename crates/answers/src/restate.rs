//! Makes one sentence of a question and its short answer, since a model cannot say whether `1895`
//! is true. The grammar is rough, and models bear with that.

use crate::case::Case;
use crate::claim::{Claim, POINT};
use crate::question::{AUXILIARIES, Asks, Question, question_word};
use crate::text::{Token, is_one_of};
use itertools::Itertools;

const PREPOSITIONS: &str = "about after as at by for from in of on to with";
/// More words than this, names aside, are no noun phrase.
const LONGEST_NOUN: usize = 4;

/// The sentence that a claim asserts.
pub fn statement(case: &Case, claim: &Claim) -> String {
    let question = &case.question;
    let is_verb = |token: &Token| {
        !token.is_specific() && (is_auxiliary(token) || case.answer.is_participle(token))
    };
    let words = claim
        .tokens
        .iter()
        .filter(|token| !token.is_specific())
        .count();
    let is_sentence = words > LONGEST_NOUN
        || (claim.tokens.len() > POINT + 1 && claim.tokens.iter().any(is_verb));
    let says_what_was_asked =
        2 * claim.content.intersection(&question.content).count() > question.content.len();
    let is_about_its_value = question.asks.is_factual() || claim.added.len() <= POINT + 1;
    let answer = match claim.answering(question.asks) {
        _ if case.short_claim().is_none()
            || says_what_was_asked
            || question.asks == Asks::YesOrNo =>
        {
            None
        }
        _ if !is_sentence => Some(claim.tokens),
        value => value
            .filter(|_| is_about_its_value)
            .map(|value| value.specific.tokens),
    };
    match answer {
        Some(answer) => fill_in(question, &case.answer.wording(answer)) + ".",
        None => case.answer.wording(claim.tokens) + ".",
    }
}

/// The question with the answer in the place of its `who` or `which river`.
fn fill_in(question: &Question, answer: &str) -> String {
    let asked = question.last_sentence();
    let say = |tokens: &[Token]| question.text.wording(tokens);
    let Some(at) = question_word(asked) else {
        return format!("{}: {answer}", say(asked));
    };
    let (before, word, after) = (&asked[..at], &asked[at].key, &asked[at + 1..]);
    let noun_length = match after.iter().take(LONGEST_NOUN + 1).position(is_auxiliary) {
        _ if !is_one_of(word, "what which") && question.asks != Asks::HowMany => 0,
        Some(verb) => verb,
        None => 1 + usize::from(word == "how"),
    };
    let (noun, rest) = after.split_at(noun_length.min(after.len()));
    let is_stranded = rest
        .last()
        .is_some_and(|last| is_one_of(&last.key, PREPOSITIONS));
    let opening = answer.split(' ').next().unwrap_or_default().to_lowercase();
    let has_preposition = is_stranded
        || is_one_of(&opening, PREPOSITIONS)
        || before
            .last()
            .is_some_and(|last| is_one_of(&last.key, PREPOSITIONS));
    let answer = match (noun, question.asks) {
        ([many, counted @ ..], _) if many.key == "many" && !answer.contains(' ') => {
            format!("{answer} {}", say(counted))
        }
        (_, Asks::When | Asks::Where) if !has_preposition => format!("in {answer}"),
        _ if word == "why" && opening != "because" => format!("because of {answer}"),
        _ => answer.to_owned(),
    };
    let is_subject = at == 0
        && !is_stranded
        && (is_one_of(word, "who what which") || noun.len() > 1 && word == "how");
    let parts = match rest {
        [verb, rest @ ..] if at <= 1 && is_one_of(&verb.key, "do does did") => {
            vec![say(rest), say(before), answer]
        }
        // `was the bridge built` becomes `the bridge was built`.
        [verb, others @ ..] if at <= 1 && is_auxiliary(verb) && !is_subject => {
            let participle = others
                .iter()
                .rposition(|token| question.text.is_participle(token));
            let (subject, predicate) = others.split_at(participle.unwrap_or(others.len()));
            vec![
                say(subject),
                say(&rest[..1]),
                say(predicate),
                say(before),
                answer,
            ]
        }
        _ => vec![say(before), answer, say(rest)],
    };
    parts
        .iter()
        .flat_map(|part| part.split_whitespace())
        .join(" ")
}

fn is_auxiliary(token: &Token) -> bool {
    is_one_of(&token.key, AUXILIARIES)
}
