//! Who has the last word on an answer: its raters, else the code judge, else the other judges.

use crate::{GradedAnswer, HUMAN};
use groundsheet_formats::LABEL_JUDGE;
use groundsheet_labels::{Decision, Label, Review};

/// The verdict that stands. If it is `JUDGE_ERROR`, the answer is in the residue.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FinalVerdict {
    pub verdict: Label,
    pub decided_by: Decider,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Decider {
    Nobody,
    CodeJudge,
    Raters(Vec<String>),
    Judges(Vec<String>),
}

impl FinalVerdict {
    /// `others` are other judges' verdicts. They decide only if they agree, and never between raters.
    pub fn of<'a>(
        code_verdict: Label,
        review: &Review,
        others: impl Iterator<Item = (&'a str, Label)>,
    ) -> Self {
        let (verdict, decided_by) = match review.decision() {
            Decision::Labelled(verdict) if is_decisive(verdict) => {
                (verdict, Decider::Raters(raters_behind(verdict, review)))
            }
            Decision::Unlabelled if is_decisive(code_verdict) => (code_verdict, Decider::CodeJudge),
            Decision::Unresolved => (Label::JudgeError, Decider::Nobody),
            _ => {
                let decisive = others.filter(|&(_, verdict)| is_decisive(verdict));
                let (judges, verdicts): (Vec<_>, Vec<_>) = decisive
                    .map(|(judge, verdict)| (judge.to_owned(), verdict))
                    .unzip();
                match verdicts.first() {
                    Some(&first) if verdicts.iter().all(|&verdict| verdict == first) => {
                        (first, Decider::Judges(judges))
                    }
                    _ => (Label::JudgeError, Decider::Nobody),
                }
            }
        };
        Self {
            verdict,
            decided_by,
        }
    }

    pub fn is_residue(&self) -> bool {
        self.verdict == Label::JudgeError
    }
}

impl Decider {
    pub(crate) fn kind(&self) -> &'static str {
        match self {
            Self::Nobody => "",
            Self::CodeJudge => "code",
            Self::Raters(_) => HUMAN,
            Self::Judges(_) => "judge",
        }
    }

    /// Of the raters or the other judges, such as `ann, bo`.
    pub fn names(&self) -> Option<String> {
        match self {
            Self::Raters(names) | Self::Judges(names) => Some(names.join(", ")),
            Self::Nobody | Self::CodeJudge => None,
        }
    }
}

pub(crate) fn is_decisive(verdict: Label) -> bool {
    verdict != Label::JudgeError && Label::FOR_ANSWERS.contains(&verdict)
}

fn raters_behind(verdict: Label, review: &Review) -> Vec<String> {
    match &review.settlement {
        Some(settlement) => vec![settlement.rater.clone()],
        None => {
            let agreeing = review.first_round().filter(|it| it.label == verdict);
            agreeing.map(|rating| rating.rater.clone()).collect()
        }
    }
}

impl GradedAnswer {
    /// The verdicts that may fill the residue: those of the `only` judge, or else of all. A record's
    /// own `label` is there to measure the code judge, so it counts only when named.
    pub fn resolvers<'a>(
        &'a self,
        only: Option<&'a str>,
    ) -> impl Iterator<Item = (&'a str, Label)> {
        let all = self.others.iter();
        all.map(|(judge, opinion)| (judge.as_str(), opinion.verdict))
            .filter(move |&(judge, _)| only.map_or(judge != LABEL_JUDGE, |only| judge == only))
    }
}
