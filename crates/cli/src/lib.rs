//! The command line: arguments, files, threads and the terminal. One module for each command.
//!
//! It is a library so that the Python package can hold it too.

mod bundle;
mod completions;
mod exit;
mod export;
mod grade;
mod import;
mod input;
mod judge;
mod open;
mod output;
mod pack;
mod parallel;
mod report;
mod scan;
mod spool;
mod terminal;
mod tls;
mod verify;

pub use import::each_session;
pub use verify::verdict_line;

use clap::{Parser, Subcommand};
use exit::Exit;
use std::ffi::OsString;

/// Parsing and matching make many short-lived strings, on every core.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[derive(Parser)]
#[command(version, about, after_help = exit::HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Say what the logs alone show, with no judge: findings, and which sessions to doubt
    Scan(scan::Args),
    /// Check each judge's quotes against the sessions' real output
    Verify(verify::Args),
    /// Convert transcripts of any supported format to sessions, as JSON Lines
    Import(import::Args),
    /// Grade answers against their source by rule, with no LLM
    Grade(grade::Args),
    /// Ask a model for evidence-forced verdicts on the sessions
    Judge(Box<judge::Args>),
    /// Draw a benchmark of adversarial and representative sessions, as CSV
    Sample(report::sample::Args),
    /// Say which judge can be trusted, what the corpus would hold, and what to do next
    Report(report::Args),
    /// Draw a random sample of the corpus to label blind, which bounds how much of it is bad
    Audit(report::audit::Args),
    /// Write labels, tables or worksheets: the page's downloads
    Export(export::Args),
    /// Put a study in one HTML file that works offline, or in a link
    Pack(pack::Args),
    /// Open a study in your browser
    Open(open::Args),
    /// Print a shell's completion script
    Completions(completions::Args),
}

/// Runs a command and gives its exit status. A process can do so once, and should then end.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let command = Cli::parse_from(arguments).command;
    let result = parallel::start().and_then(|()| match command {
        Command::Scan(args) => scan::run(&args),
        Command::Verify(args) => verify::run(&args),
        Command::Import(args) => import::run(&args),
        Command::Grade(args) => grade::run(&args),
        Command::Sample(args) => report::sample::run(&args),
        Command::Report(args) => report::run(&args),
        Command::Audit(args) => report::audit::run(&args),
        Command::Export(args) => export::run(&args),
        Command::Pack(args) => pack::run(&args),
        Command::Open(args) => open::run(&args),
        Command::Completions(args) => completions::run(&args),
        Command::Judge(args) => judge::run(&args),
    });
    result.unwrap_or_else(|error| Exit::after(&error)) as u8
}
