//! `groundsheet import`: any transcript to sessions in groundsheet's own format.

use crate::exit::Exit;
use crate::input::{Inputs, Scan};
use crate::output;
use anyhow::Result;
use groundsheet_formats::Diagnostic;
use rayon::ThreadPoolBuilder;
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,
    /// Changes nothing: the output is always JSON Lines
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<Exit> {
    let scan = Scan::read(&args.inputs)?;
    let exit = scan.report();
    let mut out = output::stdout();
    each_line(&scan, |line| Ok(out.write_all(&line)?))?;
    out.flush()?;
    Ok(exit)
}

/// Hands `take` each line that `import` would print, and gives what it would report.
pub fn each_session(
    paths: Vec<PathBuf>,
    take: impl FnMut(Vec<u8>) -> Result<()> + Send,
) -> Result<Vec<Diagnostic>> {
    // Threads of its own: a caller that forks would leave those of the global pool behind.
    ThreadPoolBuilder::new().build()?.install(|| {
        let scan = Scan::read(&Inputs::of(paths))?;
        each_line(&scan, take)?;
        Ok(scan.join.diagnostics(&scan.log, &[]))
    })
}

fn each_line(scan: &Scan, mut take: impl FnMut(Vec<u8>) -> Result<()>) -> Result<()> {
    scan.map_sessions(
        |_| true,
        |_, session| output::json_line(&session),
        |line| take(line?),
    )
}
