//! Times groundsheet beside its peers and prints the ratios. See docs/performance.md.

mod browser;
mod command_line;
mod package;
mod shapes;
mod table;
mod workloads;

use anyhow::Result;
use clap::ValueEnum;

use crate::tools::Tools;
use crate::{build, python};
use workloads::Workloads;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Section {
    /// `verify` against a Python baseline
    Verify,
    /// Each command on ten times the input
    Scaling,
    /// The page's speed, memory and size against Inspect View
    Viewer,
    /// The page's reading and verifying against `verify`
    Loading,
    /// The page on very large studies against a small one
    Large,
    /// The Python package against a subprocess, and on two threads
    Python,
}

#[derive(clap::Args)]
pub struct Options {
    /// Run only these sections
    sections: Vec<Section>,
    /// How many runs each median is taken from; `large` loads each study once
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u16).range(1..))]
    runs: u16,
    /// Time what is already in dist/, target/release/ and target/wheels/
    #[arg(long)]
    no_build: bool,
}

pub fn run(tools: &Tools, options: &Options) -> Result<()> {
    let workloads = Workloads::new(tools)?;
    let sections = match options.sections.as_slice() {
        [] => Section::value_variants(),
        chosen => chosen,
    };
    if !options.no_build {
        build::everything(tools)?;
        if sections.contains(&Section::Python) {
            python::wheel(tools)?;
        }
    }
    let mut rows = Vec::new();
    for section in sections {
        rows.extend(match section {
            Section::Verify => command_line::verify(&workloads, options.runs),
            Section::Scaling => command_line::scaling(&workloads, options.runs),
            Section::Viewer => browser::viewer(&workloads, options.runs),
            Section::Loading => browser::loading(&workloads, options.runs),
            Section::Large => browser::large(&workloads),
            Section::Python => package::calls(&workloads, options.runs),
        }?);
    }
    print!("{}", table::markdown(&rows));
    Ok(())
}
