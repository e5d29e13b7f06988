//! The project's chores. Run `cargo xtask --help`.

mod archive;
mod audit;
mod bench;
mod build;
#[cfg(feature = "one-file")]
mod one_file;
mod page;
mod python;
mod serve;
mod site;
mod test;
mod tools;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use crate::build::Variant;
use crate::tools::Tools;

/// Builds, serves and tests groundsheet, and installs the tools for that.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build the site and the one-file app in dist/, and target/release/groundsheet
    Build {
        #[command(flatten)]
        variant: Variant,
        /// Leave out the command line, as --dev does too
        #[arg(long)]
        page_only: bool,
    },
    /// Serve a quick page, then the optimised one, and rebuild it when a file changes
    Serve {
        #[command(flatten)]
        variant: Variant,
        /// The port to listen on
        #[arg(long, default_value_t = 8080)]
        port: u16,
    },
    /// Run the linters, the Rust tests, the journeys and the wheel's tests
    Test {
        /// Run only these stages
        stages: Vec<test::Stage>,
    },
    /// Time groundsheet beside its peers; needs GROUNDSHEET_SHARED
    Bench(bench::Options),
    /// Check the licences and sources of the dependencies, and the workflows
    Audit,
    /// Build the Python wheel in target/wheels/
    Wheel,
    /// Make the release archive in target/archive/
    Dist,
    /// Build the one-file app without Trunk
    #[cfg(feature = "one-file")]
    OneFile {
        #[arg(long)]
        target_dir: PathBuf,
        output: PathBuf,
    },
    /// Trunk's hook: turn its output into the site
    #[command(hide = true)]
    Assemble {
        #[arg(env = "TRUNK_STAGING_DIR")]
        directory: PathBuf,
        #[arg(long, env = "GROUNDSHEET_NLI_MODULE")]
        nli: Option<PathBuf>,
    },
}

fn main() -> ExitCode {
    if let Err(error) = run(Task::parse()) {
        eprintln!("error: {error:#}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn run(task: Task) -> Result<()> {
    match task {
        Task::Build { variant, page_only } if page_only || variant.dev => {
            build::page(&Tools::new()?, &variant)
        }
        Task::Build { .. } => build::everything(&Tools::new()?),
        Task::Serve { variant, port } => serve::run(&Tools::new()?, &variant, port),
        Task::Test { stages } => test::run(&Tools::new()?, &stages),
        Task::Bench(options) => bench::run(&Tools::new()?, &options),
        Task::Audit => audit::run(&Tools::new()?),
        Task::Wheel => python::wheel(&Tools::new()?),
        Task::Dist => archive::make(&Tools::new()?),
        #[cfg(feature = "one-file")]
        Task::OneFile { target_dir, output } => one_file::build(&target_dir, &output),
        Task::Assemble { directory, nli } => site::assemble(&directory, nli.as_deref()),
    }
}

/// The top of the checkout.
fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .parent()
        .expect("xtask is a folder of the workspace")
}
