//! `groundsheet completions`: a script that completes commands and flags.

use crate::Cli;
use crate::exit::Exit;
use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;
use std::io::{self, Write};

#[derive(clap::Args)]
pub struct Args {
    shell: Shell,
}

pub fn run(args: &Args) -> Result<Exit> {
    // Through memory, since the generator panics when a write fails.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "groundsheet", &mut script);
    io::stdout().write_all(&script)?;
    Ok(Exit::Done)
}
