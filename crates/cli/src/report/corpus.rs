//! `groundsheet export corpus`: the sessions to train on, and a manifest of every session's fate.

use super::{Admission, summarise};
use crate::exit::Exit;
use crate::export::CorpusLines;
use crate::input::{Inputs, Scan};
use crate::output::{Destination, write_file};
use crate::terminal;
use anyhow::{Context, Result, ensure};
use groundsheet_report::{Corpus, Scope};
use groundsheet_verifier::Policy;
use std::path::{PathBuf, absolute};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    lines: CorpusLines,
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    out: Destination,
    /// Where to write the manifest [default: beside --out, as NAME.manifest.json]
    #[arg(long, value_name = "FILE")]
    manifest: Option<PathBuf>,
    #[command(flatten)]
    admission: Admission,
}

impl Args {
    fn manifest_path(&self) -> Result<PathBuf> {
        let beside = || Some(self.out.file()?.with_extension("manifest.json"));
        let path = self.manifest.clone().or_else(beside);
        let path = path.context("a corpus comes with a manifest; name --out or --manifest")?;
        if let Some(corpus) = self.out.file() {
            let differ = absolute(corpus)? != absolute(&path)?;
            ensure!(differ, "--out and --manifest name the same file");
        }
        Ok(path)
    }
}

pub fn run(args: &Args) -> Result<Exit> {
    let manifest_path = args.manifest_path()?;
    let (scan, mut study) = Scan::study(&args.inputs, &[Policy::Strict])?;
    let exit = terminal::report(&study.diagnostics);
    scan.protect(&manifest_path)?;
    study.inputs = scan.input_files()?;
    let (scope, settings) = (Scope::whole(&study), args.admission.settings());
    let corpus = Corpus::new(&scope, &settings, &args.admission.corpus_settings())?;
    args.out.write(&scan, |out| {
        args.lines.write(out, &scan, |id| corpus.admits(id))?;
        // Written before the corpus takes its place, so that no corpus is left without one.
        write_file(&manifest_path, |out| {
            Ok(out.write_all(corpus.manifest().as_bytes())?)
        })
    })?;
    summarise(&corpus.document());
    terminal::say(format_args!(
        "Every session's fate is in {}",
        manifest_path.display()
    ));
    Ok(exit)
}
