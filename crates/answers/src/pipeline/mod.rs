//! The order in which the rules are tried.

mod accept;
mod doubt;
mod reject;
mod screen;

use crate::case::Case;
use crate::nli::Examiner;
use crate::rule::{Rule, Ruling};
use groundsheet_labels::Label;

pub fn decide(case: &Case, mut examiner: Option<Examiner>) -> Ruling {
    let early = screen::guards(case)
        .or_else(|| screen::no_claim(case))
        .or_else(|| reject::wrong_kind(case))
        .or_else(|| reject::unsourced_answer(case));
    if let Some(ruling) = early {
        return ruling;
    }
    let doubted = doubt::reversed(case)
        .or_else(|| doubt::misplaced(case))
        .or_else(|| doubt::several_answers(case));
    let accepted =
        || accept::short_entity(case).or_else(|| accept::rescue(case, examiner.as_mut()));
    let lexical = (doubted.is_none().then(accepted).flatten())
        .or_else(|| reject::unsourced_bulk(case))
        .or(doubted)
        .unwrap_or_else(|| doubt::hybrid(case));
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
