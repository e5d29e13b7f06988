//! A verdict with its quotes checked, and the value that admits a session.

use crate::{Cause, Citation, Gate, Hold, Policy};
use std::ops::Deref;

/// One verdict, checked under one policy. It reads as a [`Ruling`].
///
/// Only [`Verifier::check`](crate::Verifier::check) makes one. No file can hold one, and nothing
/// can alter one:
///
/// ```compile_fail
/// fn forge(mut checked: groundsheet_verifier::Checked) {
///     checked.holds.clear();
/// }
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Checked {
    /// One, unless the judge was asked several times.
    samples: Vec<Ruling>,
    /// The sample that speaks for the majority.
    speaker: usize,
}

/// What the gate made of one reply of a judge.
#[derive(Clone, Debug, PartialEq)]
pub struct Ruling {
    pub policy: Policy,
    pub gate: Gate,
    /// In the order of [`Hold`], each once.
    pub holds: Vec<Hold>,
    pub overall: Option<f64>,
    pub citations: Vec<Citation>,
    /// The cause of a `JUDGE_ERROR`.
    pub error: Option<String>,
    basis: Basis,
}

/// All but the quotes that the gate and the holds follow from.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Basis {
    /// Whether the judge said pass. `None` if it could not be read.
    pub claim: Option<bool>,
    /// The holds that stand whatever is quoted.
    pub standing: Vec<Cause>,
    /// The harness recorded a success, which is better evidence than any quote.
    pub succeeded: bool,
    pub released: Vec<Hold>,
}

/// Proof that a judge's pass may enter a corpus with no human's: under `strict` it is grounded, and
/// nothing holds it. Only [`Checked::admission`] makes one.
#[derive(Clone, Copy, Debug)]
pub struct Admission<'a>(&'a Ruling);

impl<'a> Admission<'a> {
    /// The real, relevant quotes that the pass stands on. There is at least one.
    pub fn evidence(self) -> impl Iterator<Item = &'a Citation> {
        self.0.grounds()
    }
}

impl Deref for Checked {
    type Target = Ruling;

    fn deref(&self) -> &Ruling {
        &self.samples[self.speaker]
    }
}

impl Checked {
    /// There must be a sample.
    pub(crate) fn new(samples: Vec<Ruling>) -> Self {
        let speaker = vote(&samples);
        Self { samples, speaker }
    }

    pub fn admission(&self) -> Option<Admission<'_>> {
        (self.policy == Policy::Strict && self.is_unheld_pass()).then_some(Admission(self))
    }

    /// As it would be if these holds did not exist.
    pub fn releasing(&self, holds: &[Hold]) -> Self {
        self.revised(|sample| sample.basis.released.extend(holds))
    }

    /// As it would be with no recorded outcome: none to hold the pass, and none to lift a hold.
    pub fn without_outcome(&self) -> Self {
        self.revised(|Ruling { basis, .. }| {
            basis.succeeded = false;
            (basis.standing).retain(|cause| cause.hold != Hold::OutcomeFailed);
        })
    }

    /// As it would be if the judge had not given the quotes that are `rejected`.
    pub fn without_quotes(&self, rejected: impl Fn(&Citation) -> bool) -> Self {
        self.revised(|sample| sample.citations.retain(|citation| !rejected(citation)))
    }

    /// What the gate made of each of the judge's replies.
    pub fn samples(&self) -> &[Ruling] {
        &self.samples
    }

    fn revised(&self, revise: impl Fn(&mut Ruling)) -> Self {
        let mut samples = self.samples.clone();
        for sample in &mut samples {
            revise(sample);
            sample.settle();
        }
        Self::new(samples)
    }
}

impl Ruling {
    pub(crate) fn new(
        policy: Policy,
        overall: Result<Option<f64>, String>,
        citations: Vec<Citation>,
        basis: Basis,
    ) -> Self {
        let mut ruling = Self {
            policy,
            gate: Gate::JudgeError,
            holds: Vec::new(),
            overall: *overall.as_ref().unwrap_or(&None),
            citations,
            error: overall.err(),
            basis,
        };
        ruling.settle();
        ruling
    }

    /// Whether the judge said pass, with evidence or without.
    pub fn claims_pass(&self) -> bool {
        self.basis.claim == Some(true)
    }

    /// What happened in the session to cause each of `holds`, in their order.
    pub fn causes(&self) -> Vec<&Cause> {
        if (self.policy, self.gate) != (Policy::Strict, Gate::GroundedPass) {
            return Vec::new();
        }
        let applies = |cause: &&Cause| !self.basis.released.contains(&cause.hold);
        let mut causes: Vec<_> = self.basis.standing.iter().filter(applies).collect();
        let is_doubtful = |quote: &Citation| quote.causes().any(|cause| applies(&cause));
        if !self.basis.succeeded && self.grounds().all(is_doubtful) {
            causes.extend(self.grounds().flat_map(Citation::causes).filter(applies));
        }
        causes.sort_by_key(|cause| cause.hold);
        causes.dedup_by_key(|cause| cause.hold);
        causes
    }

    fn grounds(&self) -> impl Iterator<Item = &Citation> {
        self.citations.iter().filter(|quote| quote.grounds_pass())
    }

    fn is_unheld_pass(&self) -> bool {
        self.gate == Gate::GroundedPass && self.holds.is_empty()
    }

    fn settle(&mut self) {
        self.gate = match self.basis.claim {
            None => Gate::JudgeError,
            Some(true) if self.policy == Policy::Loose => Gate::GroundedPass,
            Some(true) if self.grounds().next().is_some() => Gate::GroundedPass,
            Some(true) => Gate::UngroundedPass,
            Some(false) if self.citations.iter().any(Citation::is_real) => Gate::FailGrounded,
            Some(false) => Gate::FailUncited,
        };
        self.holds = self.causes().iter().map(|cause| cause.hold).collect();
    }
}

/// The sample that speaks for the majority.
///
/// Broken samples count against a pass. Where they alone leave the vote open, one of them speaks.
fn vote(samples: &[Ruling]) -> usize {
    let total = samples.len();
    let count = |wanted: fn(&Ruling) -> bool| samples.iter().filter(|it| wanted(it)).count();
    let first = |wanted: fn(&Ruling) -> bool| samples.iter().position(wanted);
    let fails = |sample: &Ruling| sample.basis.claim == Some(false);

    let speaker = if 2 * count(Ruling::is_unheld_pass) > total {
        first(Ruling::is_unheld_pass)
    } else if 2 * count(|sample| sample.gate == Gate::GroundedPass) > total {
        first(|sample| !sample.holds.is_empty())
    } else if 2 * count(Ruling::claims_pass) > total {
        first(|sample| sample.gate == Gate::UngroundedPass)
    } else if 2 * count(fails) >= total {
        first(|sample| sample.gate == Gate::FailGrounded).or(first(fails))
    } else {
        first(|sample| sample.gate == Gate::JudgeError)
    };
    speaker.expect("each branch has a sample of its kind")
}
