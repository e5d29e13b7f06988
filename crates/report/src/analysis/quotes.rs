//! Where a judge's quotes came from, under `strict`. No reference is needed.

use crate::Scope;
use crate::figure::{Rate, Sessions};
use crate::judges::Judge;
use groundsheet_verifier::{Channel, Checked, Citation, Gate, Policy, Reason, Relevance};
use serde::Serialize;
use strum::VariantArray;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Quotes {
    pub judge: String,
    /// In the order of [`Channel::VARIANTS`].
    pub channels: Vec<Quoted>,
    /// In the order of [`Reason::VARIANTS`].
    pub reasons: Vec<Quoted>,
    /// Passes that the gate refused, over all that the judge claimed.
    pub quarantined: Rate,
    /// Grounded passes whose session has no anchors, so that relevance could not be checked.
    pub unchecked: Rate,
}

/// The share of a judge's quotes that have one channel or reason.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Quoted {
    name: &'static str,
    pub rate: Rate,
}

impl Quotes {
    pub fn new(scope: &Scope, judge: &Judge) -> Self {
        let verdicts: Vec<_> = scope.verdicts(judge, Policy::Strict).collect();
        let total = verdicts.iter().map(|(_, it)| it.citations.len()).sum();
        let sessions = |wanted: &dyn Fn(&Checked) -> bool| -> Sessions {
            let found = verdicts.iter().filter(|(_, checked)| wanted(checked));
            found.map(|&(row, _)| row).collect()
        };
        let quotes = |name, wanted: &dyn Fn(&Citation) -> bool| {
            let citations = verdicts.iter().flat_map(|(_, checked)| &checked.citations);
            let k = citations.filter(|citation| wanted(citation)).count();
            let sessions = sessions(&|checked| checked.citations.iter().any(wanted));
            let rate = Rate::within(k, total, sessions, "no quotes");
            Quoted { name, rate }
        };
        let by_channel = |of: Channel| quotes(of.name(), &|it| it.reason.channel() == of);
        let by_reason = |of: Reason| quotes(of.name(), &|it| it.reason == of);
        let grounded = sessions(&|checked| checked.gate == Gate::GroundedPass).len();
        let quarantined = sessions(&|checked| checked.gate == Gate::UngroundedPass);
        let claimed = grounded + quarantined.len();
        Self {
            judge: judge.name.clone(),
            channels: Channel::VARIANTS.iter().copied().map(by_channel).collect(),
            reasons: Reason::VARIANTS.iter().copied().map(by_reason).collect(),
            quarantined: Rate::of_sessions(quarantined, claimed, "no passes"),
            unchecked: Rate::of_sessions(sessions(&is_unchecked), grounded, "no grounded passes"),
        }
    }
}

fn is_unchecked(checked: &Checked) -> bool {
    let is_relevant = |citation: &Citation| citation.relevance == Some(Relevance::Relevant);
    checked.gate == Gate::GroundedPass && !checked.citations.iter().any(is_relevant)
}
