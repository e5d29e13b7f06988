//! `groundsheet sample`: a benchmark to judge and label.

use super::{clean_outcomes, summarise};
use crate::exit::Exit;
use crate::input::{Inputs, Scan, require_meta_key};
use crate::output::Destination;
use crate::terminal;
use anyhow::Result;
use groundsheet_report::{Sample, SampleSettings, Scope};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,
    /// How many sessions to draw
    #[arg(long, value_name = "ROWS", default_value_t = SampleSettings::SIZE)]
    size: usize,
    /// How many of them show a success token without a clean outcome [default: 36, or 30% of a size up to 36]
    #[arg(long, value_name = "ROWS")]
    adversarial: Option<usize>,
    /// The same sessions and seed give the same sample
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Spread the sessions that have no skill over the values of this `meta` key
    #[arg(long, value_name = "KEY")]
    by: Option<String>,
    /// Changes nothing: the output is always a benchmark CSV
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    out: Destination,
}

pub fn run(args: &Args) -> Result<Exit> {
    let (scan, study) = Scan::study(&args.inputs, &[])?;
    let exit = terminal::report(&study.diagnostics);
    if let Some(key) = &args.by {
        require_meta_key("--by", key, &study.entries)?;
    }
    let settings = SampleSettings {
        size: args.size,
        adversarial: args.adversarial,
        seed: args.seed,
        spread_over: args.by.clone().unwrap_or_default(),
        clean_outcomes: clean_outcomes(&args.inputs),
    };
    let sample = Sample::new(&Scope::whole(&study), &settings)?;
    args.out.write_text(&scan, &sample.csv())?;
    summarise(&sample.document());
    Ok(exit)
}
