//! Streams a study into a bundle, for `export bundle`, `pack` and `open`.

use crate::input::{Inputs, Scan};
use crate::spool::Spool;
use anyhow::{Result, bail};
use groundsheet_exchange::{BundleWriter, Choice, Favour, Part, Records, blind_rank};
use groundsheet_formats::BenchmarkRow;
use groundsheet_study::Plan;
use rayon::prelude::*;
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
    /// Leave out verdicts, outcomes, strata and labels, and shuffle the sessions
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
        let choice = Choice {
            ids,
            blind: self.blind,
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

    pub fn write(&self, out: &mut dyn Write, favour: Favour) -> Result<()> {
        let join = &self.scan.join;
        let plans: Vec<Plan> = (0..join.sessions()).map(|at| join.plan(at)).collect();
        let records = Records {
            rows: plans.iter().filter_map(|plan| plan.row.as_ref()).collect(),
            verdicts: plans.iter().flat_map(|plan| &plan.verdicts).collect(),
            answers: join.answers(),
            grades: join.grades(),
            log: &self.scan.log,
        };
        let all_cores = |parts: &mut [Part]| {
            parts
                .par_iter_mut()
                .with_max_len(1)
                .for_each(Part::compress)
        };
        let mut writer = BundleWriter::new(out, &self.choice, &records, favour, all_cores)?;
        let (mut spool, mut shuffled) = (Spool::default(), Vec::new());
        self.scan.map_sessions(
            |position| self.choice.has(&plans[position].id),
            |plan, session| (plan.id, self.choice.line(session)),
            |(id, line)| {
                if self.choice.blind {
                    shuffled.push((blind_rank(&id), spool.put(&line)?));
                    return Ok(());
                }
                Ok(writer.session(&line)?)
            },
        )?;
        shuffled.sort_by(|a, b| a.0.cmp(&b.0));
        for (_, place) in shuffled {
            writer.session(&spool.get(&place)?)?;
        }
        writer.finish()?;
        Ok(())
    }
}
