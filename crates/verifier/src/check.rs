//! From a verdict and its checked quotes to a gate.

use crate::{Caution, Checked, Citation, Gate, Hold, Outcome, Policy, Verdict, Verifier};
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
        if verdict.samples.is_empty() {
            return self.check_sample(verdict, policies);
        }
        let mut ballots = vec![Vec::new(); policies.len()];
        for sample in &verdict.samples {
            for (ballot, checked) in ballots.iter_mut().zip(self.check_sample(sample, policies)) {
                ballot.push(checked);
            }
        }
        ballots.into_iter().map(vote).collect()
    }

    fn check_sample(&self, verdict: &Verdict, policies: &[Policy]) -> Vec<Checked> {
        let mut results: Vec<Checked> = Vec::with_capacity(policies.len());
        for &policy in policies {
            let finds_alike =
                |done: &&Checked| (done.policy == Policy::Literal) == (policy == Policy::Literal);
            let quotes = verdict.deciding_evidence.iter();
            let citations = match results.iter().find(finds_alike) {
                Some(done) => done.citations.clone(),
                None => quotes.map(|quote| self.cite(quote, policy)).collect(),
            };
            results.push(self.decide(verdict, policy, citations));
        }
        results
    }

    fn decide(&self, verdict: &Verdict, policy: Policy, citations: Vec<Citation>) -> Checked {
        let claim = Claim::of(verdict, policy);
        let gate = claim
            .as_ref()
            .map_or(Gate::JudgeError, |claim| claim.gate(&citations, policy));
        let holds = match (policy, gate) {
            (Policy::Strict, Gate::GroundedPass) => {
                holds(&citations, Outcome::of(self.session.outcome.as_deref()))
            }
            _ => Vec::new(),
        };
        let overall = claim.as_ref().ok().and_then(|claim| claim.overall);
        Checked {
            policy,
            gate,
            holds,
            overall,
            citations,
            error: claim.err(),
        }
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

    fn gate(&self, citations: &[Citation], policy: Policy) -> Gate {
        match self.pass {
            true if policy == Policy::Loose => Gate::GroundedPass,
            true if citations.iter().any(Citation::grounds_pass) => Gate::GroundedPass,
            true => Gate::UngroundedPass,
            false if citations.iter().any(Citation::is_real) => Gate::FailGrounded,
            false => Gate::FailUncited,
        }
    }
}

fn holds(citations: &[Citation], outcome: Outcome) -> Vec<Hold> {
    let hold_for = |caution: &Caution| match caution {
        Caution::OwnCheck { .. } => Some(Hold::OwnCheck),
        Caution::Superseded { .. } => Some(Hold::Superseded),
        Caution::TypedByAgent { .. } | Caution::NonzeroExit { .. } => None,
    };
    let grounds = || citations.iter().filter(|citation| citation.grounds_pass());
    let doubtful = |citation: &Citation| {
        citation
            .cautions
            .iter()
            .any(|caution| hold_for(caution).is_some())
    };
    let mut holds = Vec::new();
    if outcome == Outcome::Failure {
        holds.push(Hold::OutcomeFailed);
    }
    if outcome != Outcome::Success && grounds().all(doubtful) {
        holds.extend(
            grounds()
                .flat_map(|citation| &citation.cautions)
                .filter_map(hold_for),
        );
    }
    holds.sort();
    holds.dedup();
    holds
}

/// The sample that speaks for the majority.
///
/// Broken samples count against a pass. Where they alone leave the vote open, one of them speaks.
fn vote(mut samples: Vec<Checked>) -> Checked {
    let total = samples.len();
    let count =
        |wanted: fn(&Checked) -> bool| samples.iter().filter(|sample| wanted(sample)).count();
    let first = |wanted: fn(&Checked) -> bool| samples.iter().position(wanted);
    let grounded = |sample: &Checked| sample.gate == Gate::GroundedPass;
    let unheld = |sample: &Checked| sample.gate == Gate::GroundedPass && sample.holds.is_empty();
    let fails = |sample: &Checked| matches!(sample.gate, Gate::FailGrounded | Gate::FailUncited);

    let speaker = if 2 * count(unheld) > total {
        first(unheld)
    } else if 2 * count(grounded) > total {
        first(|sample| !sample.holds.is_empty())
    } else if 2 * count(Checked::claims_pass) > total {
        first(|sample| sample.gate == Gate::UngroundedPass)
    } else if 2 * count(fails) >= total {
        first(|sample| sample.gate == Gate::FailGrounded).or(first(fails))
    } else {
        first(|sample| sample.gate == Gate::JudgeError)
    };
    samples.swap_remove(speaker.expect("each branch has a sample of its kind"))
}
