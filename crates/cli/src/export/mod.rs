//! `groundsheet export`: the same bytes as the page's downloads.

mod lines;
mod masking;
mod source;

pub use lines::CorpusLines;
pub use masking::Masking;

use crate::bundle::Contents;
use crate::exit::Exit;
use crate::input::{Inputs, Scan};
use crate::output::Destination;
use crate::report::corpus;
use crate::terminal;
use anyhow::{Result, bail};
use groundsheet_exchange::{
    Favour, adjudication_json, benchmark_csv, labels_csv, write_worksheets,
};
use groundsheet_labels::Log;
use groundsheet_study::Study;
use groundsheet_verifier::Policy;
use std::io::Write;
use std::path::Path;

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    kind: Kind,
}

#[derive(clap::Subcommand)]
enum Kind {
    /// Every label event, merged into one adjudication file
    Adjudication(LabelArgs),
    /// Each rater's present labels, as CSV
    Labels(LabelArgs),
    /// The benchmark, or every session if there is none, with the gates and the final labels
    Benchmark(FileArgs),
    /// A zip with a Markdown worksheet for each session
    Worksheets(WorksheetArgs),
    /// The whole study as one gzipped file of JSON Lines, to host or to send
    Bundle(BundleArgs),
    /// The sessions that may be trained on, as JSON Lines, with a manifest of every session's fate
    Corpus(corpus::Args),
}

#[derive(clap::Args)]
struct FileArgs {
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    out: Destination,
}

#[derive(clap::Args)]
struct LabelArgs {
    #[command(flatten)]
    file: FileArgs,
    /// Replace the --out file if it exists, with any labels that only it holds
    #[arg(long)]
    force: bool,
}

#[derive(clap::Args)]
struct WorksheetArgs {
    #[command(flatten)]
    file: FileArgs,
    #[command(flatten)]
    masking: Masking,
}

#[derive(clap::Args)]
struct BundleArgs {
    #[command(flatten)]
    contents: Contents,
    #[command(flatten)]
    masking: Masking,
    #[command(flatten)]
    out: Destination,
}

pub fn run(args: &Args) -> Result<Exit> {
    match &args.kind {
        Kind::Adjudication(args) => labels(args, |scan, _| {
            adjudication_json(&scan.of_chosen(scan.written_log()), scan.join.settings()).into()
        }),
        Kind::Labels(args) => labels(args, |_, study| labels_csv(study)),
        Kind::Benchmark(args) => benchmark(args),
        Kind::Worksheets(args) => worksheets(args),
        Kind::Bundle(args) => bundle(args),
        Kind::Corpus(args) => corpus::run(args),
    }
}

/// Any other export can be made again, but a file of labels may be the only copy of someone's work.
fn labels(args: &LabelArgs, render: fn(&Scan, &Study) -> Vec<u8>) -> Result<Exit> {
    let holds_something = |path: &&Path| path.metadata().is_ok_and(|old| old.len() > 0);
    if let Some(path) = args.file.out.file().filter(holds_something)
        && !args.force
    {
        let path = path.display();
        bail!("{path} exists and may hold labels; write to another path, or add --force");
    }
    let (scan, mut study) = Scan::study(&args.file.inputs, &[])?;
    study.log = scan.of_chosen(study.log);
    // Label files alone are a plain merge, in which no label has anything to join.
    let exit = match study.entries.is_empty() && study.answers.is_empty() {
        true => terminal::report(&scan.join.diagnostics(&Log::default(), &[])),
        false => terminal::report(&study.diagnostics),
    };
    args.file.out.write_text(&scan, &render(&scan, &study))?;
    Ok(exit)
}

fn benchmark(args: &FileArgs) -> Result<Exit> {
    let (scan, study) = Scan::study(&args.inputs, &[Policy::Strict])?;
    let exit = terminal::report(&study.diagnostics);
    args.out.write_text(&scan, &benchmark_csv(&study))?;
    Ok(exit)
}

fn worksheets(WorksheetArgs { file, masking }: &WorksheetArgs) -> Result<Exit> {
    file.out.refuse_terminal()?;
    let scan = Scan::read(&file.inputs)?;
    let exit = scan.report();
    masking.apply(|keys| {
        file.out
            .write(&scan, |out| write_worksheets(out, &scan, keys))
    })?;
    Ok(exit)
}

fn bundle(args: &BundleArgs) -> Result<Exit> {
    args.out.refuse_terminal()?;
    let bundle = args.contents.read()?;
    let exit = bundle.scan.report();
    args.masking.apply(|keys| {
        let write = |out: &mut dyn Write| bundle.write(out, keys, Favour::Size);
        args.out.write(&bundle.scan, write)
    })?;
    Ok(exit)
}
