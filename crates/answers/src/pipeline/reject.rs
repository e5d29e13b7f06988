//! The rules that turn an answer down.

use crate::case::{Case, tally};
use crate::claim::{Claim, POINT, Standing};
use crate::conflict;
use crate::question::Asks;
use crate::rule::{Rule, Ruling};
use crate::source::keys_of;
use crate::text::{Kind, Specific, specifics};
use itertools::Itertools;

/// An answer is turned down when the source lacks this share of the words that it adds.
const TOO_LOOSE: f64 = 0.3;
/// One unsourced name or number may be a true aside. This many have another source.
const MANY_SPECIFICS: usize = 2;

pub fn wrong_kind(case: &Case) -> Option<Ruling> {
    let claim = case.sole_claim().filter(|_| case.has_subject)?;
    let wanted = match case.question.asks {
        Asks::Who => "a name",
        Asks::Where => "a place",
        Asks::When => "a time",
        Asks::HowMany => "a number",
        Asks::YesOrNo | Asks::Other => return None,
    };
    conflict::is_wrong_kind(claim, case.question.asks, &case.source).then(|| {
        let given = case.quote(claim.tokens);
        Rule::WrongKind.because(format!(
            "The question asks for {wanted}, and {given} gives none."
        ))
    })
}

/// The very value that answers the question is not the source's.
pub fn unsourced_answer(case: &Case) -> Option<Ruling> {
    let found = case.claims.first()?.answering(case.question.asks)?;
    let (value, standing) = (found.specific, found.standing);
    let is_the_point = case.question.asks.is_factual() || case.claims.len() == 1;
    (is_the_point && standing == Standing::Unsourced && !may_be_fuller(value, case)).then(|| {
        ungrounded(
            case,
            &format!("{} is not in the source.", case.quote(value.tokens)),
        )
    })
}

/// `8 May 1945` may be right where the source says `1945`, and `Ada King` where it says `Lady King`.
fn may_be_fuller(value: Specific, case: &Case) -> bool {
    let source = &case.source;
    let last = value.tokens.last().map_or("", |last| &last.key);
    let is_part = |other: Specific| {
        other.kind == Kind::Date
            && keys_of(other.tokens).all(|key| keys_of(value.tokens).any(|own| own == key))
    };
    match value.kind {
        Kind::Name => source.has(last) && value.tokens.iter().any(|word| !source.has(&word.key)),
        Kind::Date => source
            .places_of(last)
            .any(|place| specifics(source.text.sentence(source.sentence_at(place))).any(is_part)),
        Kind::Quantity => false,
    }
}

/// The answer as a whole, or one claim of it, is not the source's.
pub fn unsourced_bulk(case: &Case) -> Option<Ruling> {
    what_is_lacking(case).map(|why| ungrounded(case, &why))
}

fn what_is_lacking(case: &Case) -> Option<String> {
    let (added, missing) = tally(&case.claims);
    let is_too_loose = if missing > POINT {
        missing as f64 >= TOO_LOOSE * added as f64
    } else {
        // Beside the right value, a word or two may be no more than rewording.
        let value = case
            .short_claim()
            .and_then(|claim| claim.answering(case.question.asks));
        let has_value = value.is_some_and(|value| value.standing != Standing::Unsourced);
        2 * missing >= added && !(has_value && case.question.asks.is_factual())
    };
    if is_too_loose {
        return Some(format!(
            "The source lacks {missing} of the {added} words that the answer adds."
        ));
    }
    let unsourced: Vec<_> = case
        .claims
        .iter()
        .flat_map(Claim::unsourced)
        .unique_by(|specific| keys_of(specific.tokens).collect_vec())
        .collect();
    // An aside is the only thing that the source lacks, or nearly.
    let is_no_aside = |specific: &Specific| missing > specific.tokens.len() + POINT;
    if unsourced.len() >= MANY_SPECIFICS || unsourced.iter().any(is_no_aside) {
        let named = unsourced
            .iter()
            .take(MANY_SPECIFICS)
            .map(|specific| case.quote(specific.tokens));
        return Some(format!(
            "The source lacks {}.",
            named.collect::<Vec<_>>().join(", ")
        ));
    }
    let loose = case.claims.iter().find(|claim| !claim.is_paraphrase())?;
    Some(format!(
        "The source lacks most of {}.",
        case.quote(loose.tokens)
    ))
}

fn ungrounded(case: &Case, why: &str) -> Ruling {
    if case.has_subject {
        Rule::UngroundedOnSubject.because(format!(
            "{why} The source does cover the question’s subject."
        ))
    } else {
        Rule::UngroundedOffSubject.because(format!(
            "{why} The source is silent on the question’s subject."
        ))
    }
}
