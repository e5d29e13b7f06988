//! Reading what the user named, without ever holding more than a few transcripts.
//!
//! [`Scan`] joins the records and can read the sessions again, in order. [`Inputs::stream`] hands
//! over raw records, unjoined.

mod files;
mod scan;
mod spool;

pub use scan::Scan;

use crate::parallel;
use anyhow::Result;
use files::{Chunk, Files};
use groundsheet_formats::{Diagnostic, Item, Options, Origin, Record};
use std::path::PathBuf;

/// The arguments of every command that reads a study.
#[derive(Clone, clap::Args)]
pub struct Inputs {
    /// Files, folders or archives, each recognised by its content; `-` is standard input
    #[arg(required = true, value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// The Inspect scorer that records the outcome [default: the first rule-based one]
    #[arg(long, value_name = "NAME", help_heading = "Inspect logs")]
    outcome_scorer: Option<String>,
    /// The top of a numeric Inspect scorer's scale; may be repeated
    #[arg(long, value_name = "NAME=MAX", value_parser = scale, help_heading = "Inspect logs")]
    scale: Vec<(String, f64)>,
}

impl Inputs {
    fn files(&self) -> Files {
        let options = Options {
            outcome_scorer: self.outcome_scorer.clone(),
            scales: self.scale.iter().cloned().collect(),
            ..Options::default()
        };
        Files::list(&self.paths, options)
    }

    /// Runs `work` on every record, on all cores, and hands the results to `take` in input order.
    pub fn stream<T: Send>(
        &self,
        work: impl Fn(Origin, Record) -> T + Sync,
        mut take: impl FnMut(T) -> Result<()>,
    ) -> Result<Vec<Diagnostic>> {
        let files = self.files();
        let mut diagnostics = files.diagnostics.clone();
        let digest = |item| match item {
            Item::Record(origin, record) => Ok(work(origin, *record)),
            Item::Diagnostic(diagnostic) => Err(diagnostic),
        };
        parallel::map_in_order(
            files.chunks(0..files.count()),
            Chunk::size,
            |chunk| chunk.parse().into_iter().map(digest).collect::<Vec<_>>(),
            |results| {
                for result in results {
                    match result {
                        Ok(result) => take(result)?,
                        Err(diagnostic) => diagnostics.push(diagnostic),
                    }
                }
                Ok(())
            },
        )?;
        Ok(diagnostics)
    }
}

fn scale(text: &str) -> Result<(String, f64), &'static str> {
    let (name, max) = text
        .rsplit_once('=')
        .ok_or("expected NAME=MAX, such as rating=10")?;
    match max.trim().parse::<f64>() {
        Ok(max) if max.is_finite() && max > 0.0 => Ok((name.to_owned(), max)),
        _ => Err("MAX must be a number above 0"),
    }
}
