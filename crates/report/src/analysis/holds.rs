//! Whether each hold earns the human time that it costs: how often the passes that it holds, and
//! those that it does not, really failed.

use super::{Context, Reference};
use crate::figure::Rate;
use crate::judges::Judge;
use groundsheet_verifier::{Hold, Policy};
use serde::Serialize;
use std::collections::BTreeMap;
use strum::VariantArray;

/// Over one judge's grounded passes that the reference decided.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Holds {
    pub judge: String,
    pub any: Split,
    /// Those that held a pass.
    pub each: BTreeMap<Hold, Split>,
}

/// The share that the reference fails, on each side.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Split {
    pub held: Rate,
    pub unheld: Rate,
}

impl Holds {
    pub fn new(context: &Context, judge: &Judge) -> Self {
        let verdicts = context.scope.verdicts(judge, Policy::Strict);
        let passes = verdicts.filter_map(|(row, checked)| {
            let case = context.case(row, checked).filter(|it| it.judge_passes)?;
            // An outcome raises one hold and lifts others, so they would be marking their own work.
            let holds = match context.reference {
                Reference::Outcome => checked.without_outcome().holds.clone(),
                _ => checked.holds.clone(),
            };
            Some((case, holds))
        });
        let passes = Vec::from_iter(passes);
        let split = |is_held: &dyn Fn(&[Hold]) -> bool| {
            let [held, unheld] = [true, false].map(|side| {
                let cases = || passes.iter().filter(|(_, holds)| is_held(holds) == side);
                let failed = cases().filter(|(case, _)| !case.reference_passes);
                let failed = failed.map(|(case, _)| case.row).collect();
                Rate::of_sessions(failed, cases().count(), "no such pass")
            });
            Split { held, unheld }
        };
        let each = Hold::VARIANTS.iter();
        let each = each.map(|&hold| (hold, split(&|holds| holds.contains(&hold))));
        Self {
            judge: judge.name.clone(),
            any: split(&|holds| !holds.is_empty()),
            each: each.filter(|(_, split)| split.held.n > 0).collect(),
        }
    }
}
