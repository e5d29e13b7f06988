//! From a verdict and its checked quotes to a gate.

use crate::checked::Basis;
use crate::{Cause, Checked, Citation, Hold, Outcome, Policy, Ruling, Verdict, Verifier, clip};
use std::ops::RangeInclusive;

const SCALE: RangeInclusive<f64> = 0.0..=3.0;
/// Less a hair, so that rounding in the mean of fractional scores cannot fail an exact 2.
const PASS_MARK: f64 = 2.0 - 1e-9;

impl Verifier<'_> {
    /// Checks every quote of a verdict and decides its gate.
    pub fn check(&self, verdict: &Verdict, policy: Policy) -> Checked {
        self.check_under(verdict, &[policy]).swap_remove(0)
    }

    /// The same under each of some policies. Those that find quotes alike share the search.
    pub fn check_under(&self, verdict: &Verdict, policies: &[Policy]) -> Vec<Checked> {
        let samples = match verdict.samples.as_slice() {
            [] => std::slice::from_ref(verdict),
            samples => samples,
        };
        let ballot = |_| Vec::with_capacity(samples.len());
        let mut ballots: Vec<_> = policies.iter().map(ballot).collect();
        for sample in samples {
            for (ballot, ruling) in ballots.iter_mut().zip(self.check_sample(sample, policies)) {
                ballot.push(ruling);
            }
        }
        ballots.into_iter().map(Checked::new).collect()
    }

    fn check_sample(&self, verdict: &Verdict, policies: &[Policy]) -> Vec<Ruling> {
        let mut results: Vec<Ruling> = Vec::with_capacity(policies.len());
        for &policy in policies {
            let finds_alike =
                |done: &&Ruling| (done.policy == Policy::Literal) == (policy == Policy::Literal);
            let quotes = verdict.deciding_evidence.iter();
            let citations = match results.iter().find(finds_alike) {
                Some(done) => done.citations.clone(),
                None => quotes.map(|quote| self.cite(quote, policy)).collect(),
            };
            results.push(self.decide(verdict, policy, citations));
        }
        results
    }

    fn decide(&self, verdict: &Verdict, policy: Policy, citations: Vec<Citation>) -> Ruling {
        let claim = Claim::of(verdict, policy);
        let mut basis = Basis {
            claim: claim.as_ref().ok().map(|claim| claim.pass),
            ..Basis::default()
        };
        let may_be_held = policy == Policy::Strict && basis.claim == Some(true);
        if may_be_held && citations.iter().any(Citation::grounds_pass) {
            let outcome = self.settings.outcome(self.session.outcome.as_deref());
            basis.succeeded = outcome == Outcome::Success;
            let failed = (outcome == Outcome::Failure).then(|| self.failed_outcome());
            basis.standing = failed
                .into_iter()
                .chain(self.tampering().first().cloned())
                .chain(self.veto(verdict))
                .collect();
        }
        Ruling::new(policy, claim.map(|claim| claim.overall), citations, basis)
    }

    fn failed_outcome(&self) -> Cause {
        let recorded = clip(self.session.outcome.as_deref().unwrap_or_default(), 80);
        let sentence = format!("The recorded outcome is “{recorded}”, which is not a success.");
        Cause::new(Hold::OutcomeFailed, &[], sentence)
    }

    fn veto(&self, verdict: &Verdict) -> Option<Cause> {
        let mut dimensions = verdict.dimensions.iter();
        let (name, _) =
            dimensions.find(|&(name, &score)| score == 0.0 && self.settings.has_veto(name))?;
        let sentence = format!("The judge gave 0 for {name}, which no other score makes up for.");
        Some(Cause::new(Hold::Vetoed, &[], sentence))
    }
}

/// What the judge says, before any evidence is asked for.
struct Claim {
    pass: bool,
    overall: Option<f64>,
}

impl Claim {
    fn of(verdict: &Verdict, policy: Policy) -> Result<Self, String> {
        if let Some(error) = &verdict.error {
            return Err(error.clone());
        }
        let own_overall = verdict.overall.filter(|_| policy == Policy::Loose);
        let dimensions = verdict
            .dimensions
            .iter()
            .map(|(name, &score)| (name.as_str(), Some(score)));
        for (name, score) in dimensions.chain([("score", verdict.score), ("overall", own_overall)])
        {
            if let Some(score) = score.filter(|score| !SCALE.contains(score)) {
                return Err(format!("{name} is {score}, off the scale of 0 to 3"));
            }
        }
        let count = verdict.dimensions.len();
        let mean = (count > 0).then(|| verdict.dimensions.values().sum::<f64>() / count as f64);
        let (achieved, overall) = match (
            policy,
            own_overall.or(verdict.score),
            verdict.objective_achieved,
        ) {
            (Policy::Loose, Some(own), _) => (None, Some(own)),
            (Policy::Loose, None, Some(achieved)) => (Some(achieved), None),
            (_, _, achieved) => (achieved, mean.or(verdict.score)),
        };
        if achieved.is_none() && overall.is_none() {
            return Err("the verdict has no objective_achieved, score or dimensions".to_owned());
        }
        let pass = achieved.unwrap_or(true) && overall.is_none_or(|overall| overall >= PASS_MARK);
        Ok(Self { pass, overall })
    }
}
