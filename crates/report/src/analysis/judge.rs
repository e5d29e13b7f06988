//! One judge under one policy, on every session that it and the reference decided.

use super::context::{Case, Undecided};
use super::{Confusion, Context, ErrorRates, passes};
use crate::figure::{Coefficient, Figure, Rate, Sessions};
use crate::judges::Judge;
use crate::scope::Weighting;
use groundsheet_verifier::Policy;
use itertools::Itertools;
use serde::Serialize;

/// The fields from `judge` to `kappa` are a contract, and come from unweighted counts.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct JudgeResult {
    pub judge: String,
    pub policy: Policy,
    pub n: usize,
    pub false_passes: usize,
    pub reference_fails: usize,
    pub false_fails: usize,
    pub reference_passes: usize,
    pub kappa: Option<f64>,
    pub kappa_interval: Figure<Coefficient>,
    pub ac1: Figure<Coefficient>,
    pub agreement: Rate,
    pub left_out: LeftOut,
    pub all: ErrorRates,
    pub adversarial: ErrorRates,
    pub representative: ErrorRates,
    /// `None` when every session counts once, so that `all` is the corpus-wide rate.
    pub corpus_wide: Option<ErrorRates>,
    pub skills: Vec<SkillResult>,
    #[serde(serialize_with = "Sessions::ids")]
    false_pass_sessions: Sessions,
    #[serde(serialize_with = "Sessions::ids")]
    false_fail_sessions: Sessions,
    #[serde(skip)]
    pub confusion: Confusion,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SkillResult {
    pub skill: Option<String>,
    #[serde(flatten)]
    pub rates: ErrorRates,
}

/// The sessions that are not among the `n`. Each is counted once.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct LeftOut {
    pub no_verdict: usize,
    pub judge_error: Sessions,
    pub unlabelled: Sessions,
    pub ambiguous: Sessions,
    pub unresolved: Sessions,
    pub reference_error: Sessions,
}

impl JudgeResult {
    pub fn new<'a>(context: &Context<'a>, judge: &Judge<'a>, policy: Policy) -> Self {
        let cases: Vec<Case> = context.cases(judge, policy).collect();
        let confusion: Confusion = cases.iter().copied().collect();
        let stratum = |adversarial| {
            let cases = cases.iter().copied();
            let part = cases.filter(|case| context.is_adversarial(case.row) == adversarial);
            part.collect::<Confusion>().rates()
        };
        let scope = context.scope;
        Self {
            judge: judge.name.clone(),
            policy,
            n: confusion.n(),
            false_passes: confusion.false_passes.sessions.len(),
            reference_fails: confusion.reference_fails(),
            false_fails: confusion.false_fails.sessions.len(),
            reference_passes: confusion.reference_passes(),
            kappa: confusion.kappa().ok().map(|kappa| kappa.value),
            kappa_interval: confusion.kappa().into(),
            ac1: confusion.ac1().into(),
            agreement: confusion.agreement(),
            left_out: LeftOut::new(context, judge, policy),
            all: confusion.rates(),
            adversarial: stratum(true),
            representative: stratum(false),
            corpus_wide: (scope.weighting != Weighting::Equal)
                .then(|| confusion.corpus_wide_rates(scope.unrepresentative())),
            skills: by_skill(&cases),
            false_pass_sessions: confusion.false_passes.sessions.clone(),
            false_fail_sessions: confusion.false_fails.sessions.clone(),
            confusion,
        }
    }
}

fn by_skill(cases: &[Case]) -> Vec<SkillResult> {
    let skills = cases
        .iter()
        .copied()
        .into_group_map_by(|case| case.row.entry.skill.as_deref());
    let skills = skills.into_iter().sorted_by_key(|(skill, _)| *skill);
    let result = |(skill, cases): (Option<&str>, Vec<Case>)| SkillResult {
        skill: skill.map(str::to_owned),
        rates: Confusion::from_iter(cases).rates(),
    };
    skills.map(result).collect()
}

impl LeftOut {
    fn new(context: &Context, judge: &Judge, policy: Policy) -> Self {
        let mut left_out = Self {
            no_verdict: context.scope.rows.len(),
            ..Self::default()
        };
        for (row, checked) in context.scope.verdicts(judge, policy) {
            left_out.no_verdict -= 1;
            match (passes(checked), context.reference_passes(row)) {
                (None, _) => left_out.judge_error.push(row),
                (_, Err(Undecided::Unlabelled)) => left_out.unlabelled.push(row),
                (_, Err(Undecided::Ambiguous)) => left_out.ambiguous.push(row),
                (_, Err(Undecided::Unresolved)) => left_out.unresolved.push(row),
                (_, Err(Undecided::Error)) => left_out.reference_error.push(row),
                (Some(_), Ok(_)) => {}
            }
        }
        left_out
    }
}
