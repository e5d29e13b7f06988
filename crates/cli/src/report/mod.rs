//! `groundsheet report`: which judge can be trusted. `sample`, `audit` and `export corpus` live here
//! too.

mod admission;
pub mod audit;
pub mod corpus;
pub mod sample;
mod text;

use crate::exit::{Exit, is_closed_pipe};
use crate::input::{Inputs, Scan};
use crate::output::Destination;
use crate::{terminal, verify};
use admission::Admission;
use anyhow::Result;
use groundsheet_report::{Arm, Document, Format, Report, Scope, Settings};
use groundsheet_verifier::Policy;
use std::io::{self, IsTerminal};
use strum::VariantArray;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,
    /// A judge, `human` or `outcome` [default: gold, else the first of the others that there is]
    #[arg(long, value_name = "NAME")]
    reference: Option<String>,
    /// The policy under which judges are ranked
    #[arg(long, default_value = "strict", value_parser = verify::policy())]
    policy: Policy,
    /// Rank only this judge; may be repeated
    #[arg(long, value_name = "JUDGE")]
    candidate: Vec<String>,
    /// An arm of the A/B, to compare with the first; repeat it [default: two prompts, else the policies]
    #[arg(long, value_name = "JUDGE:POLICY")]
    arm: Vec<Arm>,
    /// The rise in false fails that the A/B tolerates
    #[arg(long, value_name = "POINTS", default_value_t = Settings::default().margin_points)]
    margin: f64,
    /// Exit with 1 unless this judge is validated
    #[arg(long, value_name = "JUDGE")]
    require_validated: Option<String>,
    /// Print every table, not only the summary; the other formats always have them
    #[arg(long)]
    details: bool,
    /// [default: by the extension of --out, else text]
    #[arg(long)]
    format: Option<Shape>,
    /// The same as --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,
    #[command(flatten)]
    out: Destination,
    #[command(flatten)]
    admission: Admission,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Shape {
    Text,
    #[value(alias = "md")]
    Markdown,
    Json,
    Html,
}

impl Args {
    fn settings(&self) -> Settings {
        Settings {
            reference: self.reference.clone(),
            policy: self.policy,
            margin_points: self.margin,
            clean_outcomes: clean_outcomes(&self.inputs),
            arms: self.arm.clone(),
            candidates: self.candidate.clone(),
            ..self.admission.settings()
        }
    }

    /// `None` is text for reading in a terminal.
    fn file_format(&self) -> Option<Format> {
        let by_extension = || {
            let extension = self.out.file()?.extension()?.to_str()?;
            clap::ValueEnum::from_str(extension, true).ok()
        };
        let asked = self.json.then_some(Shape::Json).or(self.format);
        match asked.or_else(by_extension)? {
            Shape::Text => None,
            Shape::Markdown => Some(Format::Markdown),
            Shape::Json => Some(Format::Json),
            Shape::Html => Some(Format::Html),
        }
    }
}

pub fn run(args: &Args) -> Result<Exit> {
    // The section on risk learns from the traits.
    let (scan, mut study) = Scan::study_of(&args.inputs, |plan, text| {
        plan.scanned_entry(text, Policy::VARIANTS)
    })?;
    let mut exit = terminal::report(&study.diagnostics);
    let format = args.file_format();
    if format.is_some() {
        study.inputs = scan.input_files()?;
    }
    let (scope, corpus) = (Scope::whole(&study), args.admission.corpus_settings());
    let report = Report::new(&scope, &args.settings(), &corpus)?;
    if let Some(judge) = &args.require_validated
        && !report.is_validated(judge)?
    {
        terminal::say(format_args!("check failed: {judge} is not validated"));
        exit = exit.max(Exit::CheckFailed);
    }
    let on_screen = args.out.file().is_none() && io::stdout().is_terminal();
    let text = match format {
        Some(format) => report.file(format),
        None => text::draw(
            &report.document(),
            args.details,
            on_screen.then(textwrap::termwidth),
        ),
    };
    match args.out.write_text(&scan, text.as_bytes()) {
        // A reader that stops early must not turn a failed check into a success.
        Err(error) if !is_closed_pipe(&error) => Err(error),
        _ => Ok(exit),
    }
}

fn clean_outcomes(inputs: &Inputs) -> Vec<String> {
    inputs.gate.settings().clean.into_iter().collect()
}

/// Tells the user a document's answer and caveats, on standard error.
fn summarise(document: &Document) {
    terminal::say(&document.answer);
    document.finding.iter().for_each(terminal::say);
    for caveat in &document.caveats {
        terminal::say(format_args!("note: {caveat}"));
    }
}
