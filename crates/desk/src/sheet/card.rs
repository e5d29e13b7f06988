//! One judge's verdict, as the evidence pane shows it.

use super::{Quote, TEXT_BYTES};
use crate::words;
use groundsheet_study::Judged;
use groundsheet_verifier::{
    Cause, Caution, Checked, Citation, Gate, Policy, Verdict, Verifier, clip,
};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct JudgeCard {
    pub judge: String,
    pub gate: Gate,
    pub claims_pass: bool,
    /// The score, and how it came about.
    pub summary: String,
    pub holds: Vec<Cause>,
    pub error: Option<String>,
    /// That there are no quotes, and how the samples came out.
    pub remarks: Vec<String>,
    /// That another policy would decide otherwise.
    pub contrast: Option<String>,
    pub dimensions: Vec<(String, String)>,
    pub reasoning: String,
    pub quotes: Vec<Quote>,
}

impl JudgeCard {
    pub(super) fn of(
        verifier: Option<&Verifier<'_>>,
        judged: &Judged,
        verdict: &Verdict,
        policy: Policy,
    ) -> Option<Self> {
        let checked = judged.under(policy)?;
        let holds: Vec<Cause> = checked.causes().into_iter().cloned().collect();
        let uncited = checked.citations.is_empty() && checked.error.is_none();
        let quotes = || checked.citations.iter().map(|citation| &citation.quote);
        let voice = verdict
            .samples
            .iter()
            .find(|sample| sample.deciding_evidence.iter().eq(quotes()))
            .unwrap_or(verdict);
        let quote = |citation: &Citation| {
            let mut citation = citation.clone();
            // Whether a line could ground a pass is beside the point in a fail.
            if !checked.claims_pass() {
                citation.relevance = None;
                citation
                    .cautions
                    .retain(|it| !matches!(it, Caution::Holding(_)));
            }
            let mut quote = Quote::of(verifier, &citation);
            quote
                .cautions
                .retain(|caution| holds.iter().all(|hold| hold.sentence != caution.text));
            quote
        };
        let mut seen = BTreeSet::new();
        let unrepeated = checked
            .citations
            .iter()
            .filter(|citation| seen.insert(citation.quote.trim()));
        let dimensions = voice.dimensions.iter();
        Some(Self {
            judge: judged.judge.clone(),
            gate: checked.gate,
            claims_pass: checked.claims_pass(),
            summary: summary(verdict, checked.overall),
            error: checked.error.clone(),
            remarks: uncited
                .then(|| "It quoted nothing.".to_owned())
                .into_iter()
                .chain(votes(checked))
                .collect(),
            contrast: contrast(judged, checked),
            dimensions: dimensions
                .map(|(name, &score)| (name.replace('_', " "), words::score(score)))
                .collect(),
            reasoning: clip(&voice.reasoning, TEXT_BYTES),
            quotes: unrepeated.map(quote).collect(),
            holds,
        })
    }
}

/// How each self-consistency sample came out.
fn votes(checked: &Checked) -> Option<String> {
    let samples = checked.samples().iter();
    let gates = samples.map(|sample| words::gate(sample.gate).to_lowercase());
    (checked.samples().len() > 1)
        .then(|| format!("The samples: {}.", gates.collect::<Vec<_>>().join("; ")))
}

/// Names the policies that would decide this verdict the other way.
fn contrast(judged: &Judged, checked: &Checked) -> Option<String> {
    let admits = |checked: &Checked| checked.gate == Gate::GroundedPass;
    let differing = judged
        .results
        .iter()
        .filter(|other| admits(other) != admits(checked));
    let names: Vec<&str> = differing.map(|other| other.policy.name()).collect();
    let policies = if names.len() == 1 {
        "policy"
    } else {
        "policies"
    };
    let verb = if admits(checked) {
        "would not pass"
    } else {
        "would have passed"
    };
    (!names.is_empty()).then(|| format!("The {} {policies} {verb} it.", names.join(" and ")))
}

fn summary(verdict: &Verdict, overall: Option<f64>) -> String {
    let score = overall.map(words::score);
    let claimed = verdict
        .overall
        .map(words::score)
        .filter(|claimed| Some(claimed) != score.as_ref());
    let achieved = |achieved| {
        if achieved {
            "objective achieved"
        } else {
            "objective not achieved"
        }
    };
    let parts = [
        score.as_ref().map(|score| format!("score {score} of 3")),
        claimed.map(|claimed| format!("the judge’s own total was {claimed}")),
        match verdict.samples.len() {
            0 | 1 => verdict
                .objective_achieved
                .map(|claim| achieved(claim).to_owned()),
            samples => Some(format!("vote of {samples} samples")),
        },
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}
