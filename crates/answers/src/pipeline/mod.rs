//! The order in which the rules are tried.

mod accept;
mod doubt;
mod reject;
mod screen;

use crate::case::Case;
use crate::nli::{Examiner, NliError};
use crate::rule::{Rule, Ruling};
use groundsheet_labels::Label;

pub fn decide(case: &Case, examiner: Option<Examiner>) -> Ruling {
    let early = screen::guards(case)
        .or_else(|| screen::no_claim(case))
        .or_else(|| reject::wrong_kind(case))
        .or_else(|| reject::unsourced_answer(case));
    let is_settled = early.is_some();
    let doubted = if is_settled { None } else { doubt::any(case) };
    let is_doubted = doubted.is_some();
    let accepted = || accept::short_entity(case).or_else(|| accept::rescue(case));
    let lexical = early
        .or_else(|| (!is_doubted).then(accepted).flatten())
        .or_else(|| reject::unsourced_bulk(case))
        .or(doubted)
        .unwrap_or_else(|| doubt::hybrid(case));
    let Some(mut examiner) = examiner else {
        return lexical;
    };
    let second_opinion = || -> Result<_, NliError> {
        if lexical.rule.verdict() == Label::CorrectGrounded {
            return examiner.review(lexical);
        }
        if is_settled {
            return Ok(lexical);
        }
        if !is_doubted && let Some(entailed) = accept::entailed(case, &mut examiner)? {
            return examiner.review(entailed);
        }
        match lexical.rule.verdict() == Label::JudgeError {
            true => Ok(examiner.contradiction()?.unwrap_or(lexical)),
            false => Ok(lexical),
        }
    };
    second_opinion()
        .unwrap_or_else(|error| Rule::ModelError.because(format!("The model failed: {error}")))
}
