//! The rules, in their fixed order.

use crate::case::{Case, MOST_SENTENCES, tally};
use crate::claim::{Claim, Standing};
use crate::nli::Examiner;
use crate::question::Asks;
use crate::rule::{Rule, Ruling};
use crate::source::keys_of;
use crate::text::{Kind, Specific, Token, specifics};
use crate::{conflict, misplaced};
use groundsheet_labels::Label;

/// The longest answer, in tokens, that takes the fast path.
const SHORT: usize = 15;
/// Rewording may cost an answer this share of the words that it adds to the question.
const REWORDING: f64 = 0.3;
/// An answer's first few words are its point, and earn no such allowance.
const POINT: usize = 2;
/// One or two unsourced names or numbers may be true asides. This many have another source.
const MANY_SPECIFICS: usize = 3;

pub fn decide(case: &Case, mut examiner: Option<Examiner>) -> Ruling {
    let early = guards(case)
        .or_else(|| no_claim(case))
        .or_else(|| wrong_kind(case));
    if let Some(ruling) = early.or_else(|| unsourced_answer(case)) {
        return ruling;
    }
    let doubt = conflict(case).or_else(|| several_answers(case));
    let accepted = || short_entity(case).or_else(|| rescue(case, examiner.as_mut()));
    let lexical = (doubt.is_none().then(accepted).flatten())
        .or_else(|| unsourced_bulk(case).map(|why| ungrounded(case, &why)))
        .or(doubt)
        .unwrap_or_else(|| hybrid(case));
    // The model sees contradiction wherever a source lists other names too, so it cannot overrule
    // the fast path. Nor is it asked about an answer that is turned down already.
    let is_open = matches!(
        lexical.rule.verdict(),
        Label::CorrectGrounded | Label::JudgeError
    ) && !matches!(lexical.rule, Rule::ShortEntityGrounded | Rule::ModelError);
    let examiner = examiner.as_mut().filter(|_| is_open);
    examiner
        .and_then(Examiner::contradiction)
        .unwrap_or(lexical)
}

fn guards(case: &Case) -> Option<Ruling> {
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
fn no_claim(case: &Case) -> Option<Ruling> {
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
        && conflict::reversed_sentence(echo, question, source).is_none()
}

fn wrong_kind(case: &Case) -> Option<Ruling> {
    let claim = case.sole_claim().filter(|_| case.has_subject)?;
    let wanted = match case.question.asks {
        Asks::Who => "a name",
        Asks::Where => "a place",
        Asks::When => "a time",
        Asks::HowMany => "a number",
        Asks::YesOrNo | Asks::Other => return None,
    };
    conflict::is_wrong_kind(claim, case.question.asks).then(|| {
        let given = case.quote(claim.tokens);
        Rule::WrongKind.because(format!(
            "The question asks for {wanted}, and {given} gives none."
        ))
    })
}

/// The fast path, for an answer that is little more than one name, date or number.
fn short_entity(case: &Case) -> Option<Ruling> {
    let claim = case
        .sole_claim()
        .filter(|claim| claim.tokens.len() <= SHORT)?;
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

fn conflict(case: &Case) -> Option<Ruling> {
    let Case {
        question, source, ..
    } = case;
    let reversed = case.claims.iter().chain(&case.echoes).find_map(|claim| {
        let sentence = conflict::reversed_sentence(claim, question, source)?;
        let (claim, original) = (case.quote(claim.tokens), case.quote_source(sentence));
        Some(
            Rule::Reversed
                .because(format!("{claim} seems to reverse {original}."))
                .against(sentence),
        )
    });
    reversed.or_else(|| {
        let short = case
            .sole_claim()
            .filter(|claim| claim.tokens.len() <= SHORT);
        let found = short.and_then(|claim| misplaced::answer(claim, question, source));
        let mut claims = case.claims.iter();
        let found = found
            .or_else(|| claims.find_map(|claim| misplaced::figure(claim, question, source)))?;
        let (value, rival) = (
            case.quote(found.value.tokens),
            case.quote_source(found.sentence),
        );
        let rationale =
            format!("The source has {value}, but seems to give another value here: {rival}.");
        Some(Rule::Misplaced.because(rationale).against(found.sentence))
    })
}

/// `Paris or Lyon` is right whichever of them is, and so is no answer.
fn several_answers(case: &Case) -> Option<Ruling> {
    let claim = case
        .sole_claim()
        .filter(|claim| claim.tokens.len() <= SHORT)?;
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

/// Strict support, then the rungs that forgive something. None forgives an unsourced specific.
fn rescue(case: &Case, examiner: Option<&mut Examiner>) -> Option<Ruling> {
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

/// The very value that answers the question is not the source's.
fn unsourced_answer(case: &Case) -> Option<Ruling> {
    let (value, standing) = case.claims.first()?.answering(case.question.asks)?;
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

/// Why the answer as a whole, or one claim of it, is not the source's.
fn unsourced_bulk(case: &Case) -> Option<String> {
    let (added, missing) = tally(&case.claims);
    if 2 * missing >= added {
        return Some(format!(
            "The source lacks {missing} of the {added} words that the answer adds."
        ));
    }
    let unsourced: Vec<_> = case.claims.iter().flat_map(Claim::unsourced).collect();
    if unsourced.len() >= MANY_SPECIFICS {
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

fn hybrid(case: &Case) -> Ruling {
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
