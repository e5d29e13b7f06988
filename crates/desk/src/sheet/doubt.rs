//! The two known ways in which human raters pass a session wrongly.

use super::{Quote, Worksheet};
use groundsheet_labels::{Annotations, OUTCOME_WRONG};
use groundsheet_verifier::Outcome;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubt {
    NoEvidence,
    PartialStep,
}

impl Doubt {
    pub fn question(self) -> &'static str {
        match self {
            Self::NoEvidence => {
                "No real output stands behind this pass. Which line shows that it worked?"
            }
            Self::PartialStep => {
                "The real output may show only a step on the way. Was the whole objective met?"
            }
        }
    }
}

impl Worksheet {
    /// What to ask a rater who has passed this session, if anything.
    pub fn doubt_about_pass(&self, own: &Annotations) -> Option<Doubt> {
        let sighted = self.sighted.as_ref()?;
        let attached = || self.attached.iter().map(|(_, quote)| quote);
        if attached().any(Quote::can_ground_a_pass) {
            return None;
        }
        let cited = self.citations().filter(|(card, quote)| {
            card.claims_pass
                && !own
                    .rejected
                    .contains(&(card.judge.clone(), quote.text.clone()))
        });
        let mut evidence: Vec<&Quote> = cited.map(|(_, quote)| quote).chain(attached()).collect();
        let failed = sighted.outcome == Outcome::Failure && !own.tags.contains(OUTCOME_WRONG);
        if sighted.judges.is_empty() {
            // Nobody was asked to cite, so only the anchors can raise a doubt.
            if self.anchors.is_empty() {
                return failed.then_some(Doubt::PartialStep);
            }
            evidence.extend(&self.anchor_lines);
        }
        if !evidence.iter().any(|quote| quote.is_real()) {
            Some(Doubt::NoEvidence)
        } else if failed || !evidence.iter().any(|quote| quote.can_ground_a_pass()) {
            Some(Doubt::PartialStep)
        } else {
            None
        }
    }
}
