//! Reading what the user named, without ever holding more than a few transcripts.

mod files;
mod narrowing;
mod scan;
mod survey;

pub use narrowing::require_meta_key;
pub use scan::Scan;

use files::Files;
use groundsheet_formats::Options;
use groundsheet_study::MetaFilter;
use std::path::PathBuf;

/// The arguments of every command that reads a study.
#[derive(Clone, Default, clap::Args)]
pub struct Inputs {
    /// Files, folders or archives, each recognised by its content; `-` is standard input
    #[arg(required = true, value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Only the sessions with this in their `meta`; repeat it to require more keys or allow more values
    #[arg(long = "where", value_name = "KEY=VALUE", value_parser = narrowing::condition)]
    conditions: Vec<(String, String)>,
    /// The Inspect scorer that records the outcome [default: the first rule-based one]
    #[arg(long, value_name = "NAME", help_heading = "Inspect logs")]
    outcome_scorer: Option<String>,
    /// The top of a numeric Inspect scorer's scale; may be repeated
    #[arg(long, value_name = "NAME=MAX", value_parser = scale, help_heading = "Inspect logs")]
    scale: Vec<(String, f64)>,
    #[command(flatten)]
    pub gate: crate::verify::GateFlags,
}

impl Inputs {
    pub fn of(paths: Vec<PathBuf>) -> Self {
        Self {
            paths,
            ..Self::default()
        }
    }

    fn filter(&self) -> MetaFilter {
        MetaFilter(self.conditions.clone())
    }

    fn files(&self) -> Files {
        let options = Options {
            outcome_scorer: self.outcome_scorer.clone(),
            scales: self.scale.iter().cloned().collect(),
            ..Options::default()
        };
        Files::list(&self.paths, options)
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
