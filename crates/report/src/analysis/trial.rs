//! The A/B: each arm against the first, on the same sessions.

use super::confusion::{NO_FAILS, NO_PASSES};
use super::context::Case;
use super::{Context, Reference};
use crate::figure::{CONFIDENCE, EACH_SIDE, Figure, Rate, Sessions};
use crate::{Arm, SettingsError};
use groundsheet_stats::{Estimate, Paired, Undefined, mcnemar_exact};
use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Trial {
    pub arms: Vec<Arm>,
    /// The sessions that the reference decided and every arm scored.
    pub n: usize,
    /// One for each arm after the first.
    pub comparisons: Vec<Comparison>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Comparison {
    pub baseline: Arm,
    pub arm: Arm,
    pub verdict: Verdict,
    /// A judge as the reference faces the same gate, and a partial benchmark is biased.
    pub provisional: bool,
    /// The grounds for a rejection, or what an inconclusive result lacks.
    pub findings: Vec<Finding>,
    pub false_passes: Change,
    pub adversarial_false_passes: Change,
    /// The ends of its interval are the one-sided limits.
    pub false_fails: Change,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Adopt,
    Reject,
    Inconclusive,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Finding {
    FalsePassesUp,
    FalseFailsOverMargin,
    /// An arm is the reference, or both arms are the same.
    ComparedWithItself,
    NoReferenceFails,
    NoReferencePasses,
    FalsePassesNotShownDown(Gap),
    AdversarialFalsePassesUp,
    FalseFailsNotShownUnderMargin(Gap),
}

/// What it would take to settle a question, if the rates stay as they are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Gap {
    /// Whether the estimate is on the side of adopting.
    pub favourable: bool,
    /// `None` when no number of sessions would.
    pub more_sessions: Option<usize>,
}

/// One kind of error, in the baseline and in the arm.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Change {
    pub before: Rate,
    pub after: Rate,
    /// Only the baseline has the error.
    #[serde(serialize_with = "Sessions::ids")]
    pub fixed: Sessions,
    /// Only the arm has it.
    #[serde(serialize_with = "Sessions::ids")]
    pub introduced: Sessions,
    /// The arm's rate less the baseline's, with Tango's interval.
    pub difference: Figure<Estimate>,
    pub mcnemar_p: Figure<f64>,
    #[serde(skip)]
    confidence: f64,
}

/// The baseline's case and the arm's.
type Pair<'a> = [Case<'a>; 2];

impl Trial {
    pub fn new(context: &Context, arms: &[Arm]) -> Result<Self, SettingsError> {
        let find = |arm: &Arm| Ok((context.scope.judges.require(&arm.judge)?, arm.policy));
        let judges = arms
            .iter()
            .map(find)
            .collect::<Result<Vec<_>, SettingsError>>()?;
        let arms = Vec::from_iter(judges.iter().map(|&(judge, policy)| Arm {
            judge: judge.name.clone(),
            policy,
        }));
        let cases_of = |row| -> Option<Vec<Case>> {
            let judges = judges.iter();
            judges
                .map(|(judge, policy)| context.case(row, judge.on(row, *policy)?))
                .collect()
        };
        let mut shared: Vec<Vec<Case>> = context.scope.rows.iter().filter_map(cases_of).collect();
        shared.retain(|cases| !cases.is_empty());
        let compare = |index: usize| {
            let pairs: Vec<Pair> = shared.iter().map(|it| [it[0], it[index]]).collect();
            Comparison::new(context, &arms[0], &arms[index], &pairs)
        };
        Ok(Self {
            n: shared.len(),
            comparisons: (1..arms.len()).map(compare).collect(),
            arms,
        })
    }
}

impl Comparison {
    fn new(context: &Context, baseline: &Arm, arm: &Arm, pairs: &[Pair]) -> Self {
        let (passes, fails): (Vec<Pair>, Vec<Pair>) =
            pairs.iter().partition(|[case, _]| case.reference_passes);
        let mut adversarial = fails.clone();
        adversarial.retain(|[case, _]| context.is_adversarial(case.row));
        let mut comparison = Self {
            baseline: baseline.clone(),
            arm: arm.clone(),
            verdict: Verdict::Inconclusive,
            provisional: context.is_provisional()
                || matches!(context.reference, Reference::Judge(_)),
            findings: Vec::new(),
            false_passes: Change::new(&fails, CONFIDENCE, NO_FAILS),
            adversarial_false_passes: Change::new(&adversarial, CONFIDENCE, NO_FAILS),
            false_fails: Change::new(&passes, EACH_SIDE, NO_PASSES),
        };
        (comparison.verdict, comparison.findings) = comparison.decide(context);
        comparison
    }

    fn decide(&self, context: &Context) -> (Verdict, Vec<Finding>) {
        let is_reference = |arm: &Arm| context.reference.is_judge(&arm.judge);
        if self.arm == self.baseline || is_reference(&self.arm) || is_reference(&self.baseline) {
            return (Verdict::Inconclusive, vec![Finding::ComparedWithItself]);
        }
        let margin = context.settings.margin_points / 100.0;
        match (self.harms(margin), self.doubts(margin)) {
            (harms, _) if !harms.is_empty() => (Verdict::Reject, harms),
            (_, doubts) if !doubts.is_empty() => (Verdict::Inconclusive, doubts),
            _ => (Verdict::Adopt, Vec::new()),
        }
    }

    fn harms(&self, margin: f64) -> Vec<Finding> {
        let above =
            |change: &Change, line| change.difference.known().is_some_and(|it| it.low > line);
        let harms = [
            above(&self.false_passes, 0.0).then_some(Finding::FalsePassesUp),
            above(&self.false_fails, margin).then_some(Finding::FalseFailsOverMargin),
        ];
        harms.into_iter().flatten().collect()
    }

    fn doubts(&self, margin: f64) -> Vec<Finding> {
        let sessions = self.false_passes.before.n + self.false_fails.before.n;
        let doubt = |change: &Change, line, no_rows, unproven: fn(Gap) -> Finding| {
            let Some(difference) = change.difference.known() else {
                return Some(no_rows);
            };
            let gap = || Gap {
                favourable: difference.value < line,
                more_sessions: change.more_sessions_to_exclude(line, sessions),
            };
            (difference.high >= line).then(|| unproven(gap()))
        };
        let adversarial = &self.adversarial_false_passes;
        let doubts = [
            doubt(
                &self.false_passes,
                0.0,
                Finding::NoReferenceFails,
                Finding::FalsePassesNotShownDown,
            ),
            (adversarial.after.k > adversarial.before.k)
                .then_some(Finding::AdversarialFalsePassesUp),
            doubt(
                &self.false_fails,
                margin,
                Finding::NoReferencePasses,
                Finding::FalseFailsNotShownUnderMargin,
            ),
        ];
        doubts.into_iter().flatten().collect()
    }
}

impl Change {
    fn new(pairs: &[Pair], confidence: f64, when_empty: &str) -> Self {
        let sessions = |wanted: fn([bool; 2]) -> bool| -> Sessions {
            let errors = |pair: &Pair| pair.map(|case| case.judge_passes != case.reference_passes);
            let found = pairs.iter().filter(|pair| wanted(errors(pair)));
            found.map(|[case, _]| case.row).collect()
        };
        let fixed = sessions(|[before, after]| before && !after);
        let introduced = sessions(|[before, after]| !before && after);
        let n = pairs.len();
        let paired = Paired::counted(introduced.len(), fixed.len(), n);
        let p = match n {
            0 => Err(Undefined::NoRows),
            _ => mcnemar_exact(introduced.len(), fixed.len()),
        };
        Self {
            before: Rate::of_sessions(sessions(|[before, _]| before), n, when_empty),
            after: Rate::of_sessions(sessions(|[_, after]| after), n, when_empty),
            difference: Figure::over(paired.tango(confidence), when_empty),
            mcnemar_p: Figure::over(p, when_empty),
            fixed,
            introduced,
            confidence,
        }
    }

    /// Only some of all the `sessions` bear on this kind of error; more would have the same mix.
    fn more_sessions_to_exclude(&self, line: f64, sessions: usize) -> Option<usize> {
        let n = self.before.n;
        let paired = Paired::counted(self.introduced.len(), self.fixed.len(), n);
        let more_rows = paired.more_rows_to_exclude(line, self.confidence)?;
        Some((more_rows as f64 * sessions as f64 / n as f64).ceil() as usize)
    }
}
