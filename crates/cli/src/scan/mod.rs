//! `groundsheet scan`: findings and risk, from the logs alone.

mod summary;

use crate::exit::{Exit, is_closed_pipe};
use crate::input::{Inputs, Scan, require_meta_key};
use crate::output::{self, Stdout};
use crate::terminal;
use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use groundsheet_study::{Driver, Entry, Risks, counted, meta_text};
use groundsheet_verifier::{Finding, FindingKind};
use itertools::Itertools;
use serde::Serialize;
use std::collections::BTreeMap;
use std::io::Write;
use strum::VariantArray;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,
    /// Print a line of JSON for each session
    #[arg(long)]
    json: bool,
    /// Count the findings for each value of this `meta` key, such as `model`; may be repeated
    #[arg(long, value_name = "KEY")]
    by: Vec<String>,
    /// How many of the worst sessions to show
    #[arg(long, value_name = "N", default_value_t = 10)]
    top: usize,
    /// Exit with 1 if any session has this finding; may be repeated
    #[arg(long, value_name = "FINDING", value_delimiter = ',', value_parser = kind())]
    fail_on: Vec<FindingKind>,
}

fn kind() -> impl TypedValueParser<Value = FindingKind> {
    PossibleValuesParser::new(FindingKind::VARIANTS.iter().map(|kind| kind.name()))
        .try_map(|name| name.parse::<FindingKind>())
}

/// A session that `--where` lets through.
struct Scanned<'a> {
    position: usize,
    entry: &'a Entry,
    risk: Option<f32>,
}

impl Scanned<'_> {
    fn has(&self, kind: FindingKind) -> bool {
        self.entry
            .findings
            .iter()
            .any(|finding| finding.kind == kind)
    }
}

#[derive(Serialize)]
struct Line<'a> {
    session_id: &'a str,
    risk: Option<f32>,
    findings: &'a [Finding],
    drivers: Vec<Driver>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    by: BTreeMap<&'a str, Option<String>>,
}

pub fn run(args: &Args) -> Result<Exit> {
    // Risk is learnt from every session, so that `--where` changes no session's own.
    let (scan, entries) =
        Scan::all_entries(&args.inputs, |plan, text| plan.scanned_entry(text, &[]))?;
    let mut exit = terminal::report(&scan.join.diagnostics(&scan.log, &entries));
    for key in &args.by {
        require_meta_key("--by", key, &entries)?;
    }
    let risks = Risks::learn(&entries.iter().collect_vec(), &scan.log);
    let scanned = |position| Scanned {
        position,
        entry: &entries[position],
        risk: risks.scores.get(position).copied(),
    };
    let sessions = scan.chosen().map(scanned).collect_vec();
    let mut out = output::stdout();
    let written = match args.json {
        true => write_lines(&mut out, &sessions, &risks, &args.by),
        false => summary::write(&mut out, &scan, &sessions, &risks, args),
    };
    // A reader that stops early must not turn a failed check into a success.
    if let Err(error) = written.and_then(|()| Ok(out.flush()?))
        && !is_closed_pipe(&error)
    {
        return Err(error);
    }
    if entries.is_empty() {
        terminal::say("note: no session was read");
    }
    for &kind in args.fail_on.iter().unique() {
        let count = sessions.iter().filter(|session| session.has(kind)).count();
        if count > 0 {
            terminal::say(format_args!(
                "check failed: {} in {}",
                kind.name(),
                counted(count, "session")
            ));
            exit = exit.max(Exit::CheckFailed);
        }
    }
    Ok(exit)
}

fn write_lines(out: &mut Stdout, sessions: &[Scanned], risks: &Risks, by: &[String]) -> Result<()> {
    for &Scanned { entry, risk, .. } in sessions {
        out.write_all(&output::json_line(&Line {
            session_id: &entry.id,
            risk,
            findings: &entry.findings,
            drivers: risks.drivers(entry, None),
            by: by
                .iter()
                .map(|key| (&**key, meta_text(&entry.meta, key)))
                .collect(),
        })?)?;
    }
    Ok(())
}
