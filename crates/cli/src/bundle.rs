//! Chooses what goes into a bundle, for `export bundle`, `pack` and `open`.

use crate::input::{Inputs, Scan};
use anyhow::{Result, bail};
use groundsheet_exchange::{Choice, Favour, Keys, write_bundle};
use groundsheet_formats::BenchmarkRow;
use std::collections::{BTreeSet, HashSet};
use std::io::Write;

/// The arguments that say what goes into a bundle.
#[derive(clap::Args)]
pub struct Contents {
    #[command(flatten)]
    pub inputs: Inputs,
    /// Only this session or answer record; may be repeated
    #[arg(long = "id", value_name = "ID")]
    ids: Vec<String>,
    /// Only the sessions of the benchmark that is among the inputs
    #[arg(long, conflicts_with = "ids")]
    benchmark_only: bool,
    /// Only the sessions of the audit that is among the inputs
    #[arg(long, conflicts_with_all = ["ids", "benchmark_only"])]
    audit_only: bool,
    /// Leave out verdicts, outcomes, strata, labels and meta, and shuffle the sessions
    #[arg(long)]
    blind: bool,
}

pub struct Bundle {
    pub scan: Scan,
    choice: Choice,
}

impl Contents {
    pub fn read(&self) -> Result<Bundle> {
        let scan = Scan::read(&self.inputs)?;
        let answers = scan.join.answers().iter().map(|answer| answer.id.as_str());
        let known: HashSet<&str> = scan.join.ids().chain(answers).collect();
        let unknown = self.ids.iter().find(|id| !known.contains(id.as_str()));
        if known.is_empty() || unknown.is_some() {
            scan.report();
            match unknown {
                Some(id) => bail!("--id {id}: no session or answer record has this id"),
                None => bail!("no session or answer record was read"),
            }
        }
        let ids = if self.benchmark_only {
            Some(listed_ids(&scan, "benchmark", |row| {
                !row.is_only_audited()
            })?)
        } else if self.audit_only {
            Some(listed_ids(&scan, "audit", |row| {
                row.audits().next().is_some()
            })?)
        } else {
            (!self.ids.is_empty()).then(|| self.ids.iter().cloned().collect())
        };
        let ids = match (ids, scan.chosen_ids()) {
            (Some(named), Some(chosen)) => Some(&named & &chosen),
            (named, chosen) => named.or(chosen),
        };
        let choice = Choice {
            ids,
            blind: self.blind,
            shown_under: None,
        };
        Ok(Bundle { scan, choice })
    }
}

fn listed_ids(
    scan: &Scan,
    list: &str,
    is_on_it: fn(&BenchmarkRow) -> bool,
) -> Result<BTreeSet<String>> {
    let plans = (0..scan.join.sessions()).map(|position| scan.join.plan(position));
    let ids: BTreeSet<String> = plans
        .filter_map(|plan| plan.row.filter(is_on_it).map(|_| plan.id))
        .collect();
    if ids.is_empty() {
        scan.report();
        bail!("--{list}-only: no session is in the {list}; add the {list} CSV");
    }
    Ok(ids)
}

impl Bundle {
    pub fn is_blind(&self) -> bool {
        self.choice.blind
    }

    pub fn write(&self, out: &mut dyn Write, keys: &Keys, favour: Favour) -> Result<()> {
        write_bundle(out, &self.scan, &self.choice, keys, favour)
    }
}
