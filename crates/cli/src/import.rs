//! `groundsheet import`: any transcript to sessions in groundsheet's own format.

use crate::exit::Exit;
use crate::input::{Inputs, Scan};
use crate::output;
use anyhow::Result;
use std::io::Write;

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
    scan.map_sessions(
        |_| true,
        |_, session| output::json_line(&session),
        |line| Ok(out.write_all(&line?)?),
    )?;
    out.flush()?;
    Ok(exit)
}
