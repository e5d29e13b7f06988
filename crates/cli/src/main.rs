//! The command line: arguments, files, threads and the terminal. One module for each command.

mod exit;
mod import;
mod input;
mod output;
mod parallel;
mod terminal;
mod verify;

use clap::{Parser, Subcommand};
use exit::Exit;
use std::process::ExitCode;

#[derive(Parser)]
#[command(version, about, after_help = exit::HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Check each judge's quotes against the sessions' real output
    Verify(verify::Args),
    /// Convert transcripts of any supported format to sessions, as JSON Lines
    Import(import::Args),
}

fn main() -> ExitCode {
    let result = match Cli::parse().command {
        Command::Verify(args) => verify::run(&args),
        Command::Import(args) => import::run(&args),
    };
    result.unwrap_or_else(|error| Exit::after(&error)).into()
}
