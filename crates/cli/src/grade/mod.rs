//! `groundsheet grade`: the code judge for question-answer records.

#[cfg(any(feature = "nli", test))]
mod hub;
#[cfg(feature = "nli")]
mod model;
mod print;

use crate::exit::Exit;
use crate::export::Masking;
use crate::input::{Inputs, Scan};
use crate::{output, terminal};
use anyhow::{Result, bail};
use groundsheet_answers::{
    Disagreement, GradedAnswer, Nli, Results, attach_grades, grade, known_cases, references,
};
use groundsheet_formats::AnswerRecord;
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;
use std::io::Write;
use std::path::PathBuf;

type Model = Box<dyn Nli + Sync>;

#[derive(clap::Args)]
#[command(mut_arg("paths", |paths| paths.required(false).required_unless_present("self_test")))]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,
    /// Print JSON Lines: one for each record, or one object with --reference
    #[arg(long)]
    json: bool,
    /// Also ask an NLI model: a folder, or a name on Hugging Face such as
    /// MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli
    #[arg(long, value_name = "MODEL")]
    nli: Option<String>,
    /// Write each answer's final verdict, and who decided it, to this CSV file
    #[arg(long, value_name = "FILE")]
    verdicts: Option<PathBuf>,
    /// Write the records that nobody has decided to this file, for another judge
    #[arg(long, value_name = "FILE")]
    residue: Option<PathBuf>,
    /// Give undecided records the verdict of this judge among the inputs, or of `human`
    #[arg(long, value_name = "NAME")]
    resolve: Option<String>,
    /// Show where the rules disagree with this judge among the inputs, or with `human`
    #[arg(long, value_name = "NAME", conflicts_with = "resolve")]
    reference: Option<String>,
    /// How many examples to show of each kind of disagreement
    #[arg(long, value_name = "N", default_value_t = 3, requires = "reference")]
    examples: usize,
    /// Grade four known cases, and exit with 1 if any comes out wrong
    #[arg(long, conflicts_with_all = ["paths", "verdicts", "residue", "resolve", "reference"])]
    self_test: bool,
    #[command(flatten)]
    masking: Masking,
}

pub fn run(args: &Args) -> Result<Exit> {
    if args.self_test {
        return self_test(args);
    }
    let scan = Scan::read(&args.inputs)?;
    let exit = scan.report();
    let records = scan.join.answers();
    if records.is_empty() {
        bail!(
            "no answer records were read; each needs a `question`, an `answer` and `gold`, its source"
        );
    }
    for path in args.residue.iter().chain(&args.verdicts) {
        scan.protect(path)?;
    }
    let mut rows = grade_all(records, load_model(args)?.as_deref());
    attach_grades(&mut rows, scan.join.grades());
    let listed = Vec::from_iter(&rows);
    if let Some(name) = args.reference.as_ref().or(args.resolve.as_ref()) {
        check_judge(name, &references(&listed, &scan.log))?;
    }
    if args.residue.is_some() || args.verdicts.is_some() {
        let results = Results::new(records, &rows, &scan.log, args.resolve.as_deref());
        write_results(args, &results)?;
    }
    print_results(args, &listed, &scan)?;
    Ok(exit)
}

fn check_judge(name: &String, known: &[String]) -> Result<()> {
    if known.contains(name) {
        return Ok(());
    }
    let known = match known {
        [] => "none".to_owned(),
        _ => known.join(", "),
    };
    bail!("no verdict on these answers is by `{name}`; the judges among the inputs are: {known}")
}

fn write_results(args: &Args, results: &Results) -> Result<()> {
    args.masking.apply(|keys| {
        if let Some(path) = &args.residue {
            output::write_file(path, |out| Ok(out.write_all(&results.residue_file(keys))?))?;
        }
        if let Some(path) = &args.verdicts {
            output::write_file(path, |out| Ok(out.write_all(&results.verdicts_csv(keys))?))?;
        }
        Ok(())
    })
}

fn print_results(args: &Args, rows: &[&GradedAnswer], scan: &Scan) -> Result<()> {
    let mut out = output::stdout();
    if let Some(reference) = &args.reference {
        let found = Disagreement::analyse(rows, reference, &scan.log, args.examples);
        print::disagreement(&mut out, &found, args.json)?;
    } else {
        let line = |&row| print::Line::new(row, args.resolve.as_deref(), &scan.log);
        print::lines(&mut out, &Vec::from_iter(rows.iter().map(line)), args.json)?;
    }
    Ok(out.flush()?)
}

fn grade_all(records: &[AnswerRecord], model: Option<&(dyn Nli + Sync)>) -> Vec<GradedAnswer> {
    // Without a model, even large inputs are done before a bar could be read.
    let progress = match model {
        Some(_) => progress_bar(
            records.len() as u64,
            "grading {wide_bar} {pos}/{len}, {eta} left",
        ),
        None => ProgressBar::hidden(),
    };
    let row = |record| GradedAnswer::new(record, &grade(record, model.map(|model| model as _)));
    let rows = records
        .par_iter()
        .map(row)
        .inspect(|_| progress.inc(1))
        .collect();
    progress.finish_and_clear();
    rows
}

fn progress_bar(length: u64, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the templates are constants");
    ProgressBar::new(length).with_style(style)
}

fn load_model(args: &Args) -> Result<Option<Model>> {
    match args.nli.as_deref() {
        None => Ok(None),
        #[cfg(feature = "nli")]
        Some(name) => Ok(Some(Box::new(model::load(name)?))),
        #[cfg(not(feature = "nli"))]
        Some(_) => bail!("this build has no model runtime; install it with the feature `nli`"),
    }
}

fn self_test(args: &Args) -> Result<Exit> {
    let (records, expected): (Vec<_>, Vec<_>) = known_cases().into_iter().unzip();
    let rows = grade_all(&records, load_model(args)?.as_deref());
    let mut out = output::stdout();
    print::lines(
        &mut out,
        &rows.iter().map(print::Line::of).collect::<Vec<_>>(),
        args.json,
    )?;
    out.flush()?;
    let mut passed = 0;
    for (row, want) in rows.iter().zip(expected) {
        if row.verdict() == want {
            passed += 1;
        } else {
            terminal::say(format_args!("error: {} should be {}", row.id, want.name()));
        }
    }
    terminal::say(format_args!(
        "Self-test: {passed} of {} as expected.",
        rows.len()
    ));
    Ok(if passed == rows.len() {
        Exit::Done
    } else {
        Exit::CheckFailed
    })
}
