//! `groundsheet audit`: a random sample of the corpus, to label blind.

use super::{Admission, summarise};
use crate::exit::Exit;
use crate::input::{Inputs, Scan};
use crate::output::Destination;
use crate::terminal;
use anyhow::Result;
use groundsheet_report::{AuditSample, AuditSettings, Corpus, Scope};
use groundsheet_verifier::Policy;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,
    /// How many sessions to draw; 59 clean labels show under 5% bad, and 299 under 1%
    #[arg(long, value_name = "ROWS", default_value_t = AuditSettings::default().size)]
    size: usize,
    /// The same corpus and seed give the same sample
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    out: Destination,
    #[command(flatten)]
    admission: Admission,
}

pub fn run(args: &Args) -> Result<Exit> {
    let (scan, study) = Scan::study(&args.inputs, &[Policy::Strict])?;
    let exit = terminal::report(&study.diagnostics);
    let (scope, admission) = (Scope::whole(&study), &args.admission);
    let corpus = Corpus::new(&scope, &admission.settings(), &admission.corpus_settings())?;
    summarise(&corpus.document());
    let (size, seed) = (args.size, args.seed);
    let sample = AuditSample::new(&scope, &corpus, AuditSettings { size, seed })?;
    args.out.write_text(&scan, &sample.csv())?;
    let document = sample.document();
    terminal::say(&document.answer);
    if let Some(next) = &document.next_step {
        terminal::say(format_args!("Next: {}", next.text));
        next.command
            .iter()
            .for_each(|it| terminal::say(format_args!("  {it}")));
    }
    Ok(exit)
}
