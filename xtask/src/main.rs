//! The project's chores. Run `cargo xtask --help`.

mod build;
mod page;
mod site;
mod tools;

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Parser;

use crate::build::Profile;
use crate::tools::Tools;

/// Builds, serves and tests groundsheet, and installs the tools for that.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build the site and the one-file app in dist/, and target/release/groundsheet
    Build {
        /// Build only the page, unoptimised, for a quick edit loop
        #[arg(long)]
        dev: bool,
    },
    /// Serve the page on this machine, and rebuild it when a file changes
    Serve {
        /// Serve an unoptimised page, which builds sooner
        #[arg(long)]
        dev: bool,
        /// The port to listen on
        #[arg(long, default_value_t = 8080)]
        port: u16,
    },
    /// Trunk's hook: turn its output into the site
    #[command(hide = true)]
    Assemble {
        #[arg(env = "TRUNK_STAGING_DIR")]
        directory: PathBuf,
    },
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::Build { dev: true } => build::page(&Tools::new()?, Profile::Dev),
        Task::Build { dev: false } => build::everything(&Tools::new()?),
        Task::Serve { dev, port } => {
            let profile = if dev { Profile::Dev } else { Profile::Release };
            build::serve(&Tools::new()?, profile, port)
        }
        Task::Assemble { directory } => site::assemble(&directory),
    }
}

/// The top of the checkout.
fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .parent()
        .expect("xtask is a folder of the workspace")
}
