//! `groundsheet judge`: verdicts from a model, one file for each session and judge.

mod agenda;
mod args;
mod dry_run;
mod earlier;
mod endpoint;
mod folder;
mod judge_run;
mod progress;
mod proxy;
mod server;
mod tally;

pub use args::Args;

use crate::exit::Exit;
use crate::input::Scan;
use crate::terminal;
use agenda::Agenda;
use anyhow::{Result, bail};
use folder::Folder;
use judge_run::JudgeRun;
use progress::Progress;
use server::Server;
use std::io::{self, Write};
use std::time::Duration;
use tally::Tally;

pub fn run(args: &Args) -> Result<Exit> {
    let endpoint = endpoint::endpoint(&args.url, args.backend())?;
    let proxy = proxy::proxy_for(&endpoint)?;
    let (key, judges) = (args.key()?, args.judges()?);
    let scan = Scan::read(&args.inputs)?;
    let exit = scan.report();
    let selected = agenda::select(&scan, args)?;
    let folder = Folder::new(&args.out, &scan.join, &judges);
    let draw = |judge| Agenda::draw(judge, &selected, &scan, &folder, args);
    let agendas = judges.into_iter().map(draw).collect::<Result<Vec<_>>>()?;
    if args.dry_run {
        for agenda in &agendas {
            dry_run::describe(agenda, &scan, &key, args.json)?;
        }
        return Ok(exit.max(trouble_if(agendas.iter().any(|it| it.blocked > 0))));
    }

    folder.prepare()?;
    let progress = Progress::new(agendas.iter().map(|agenda| agenda.due.len()).sum());
    let backend = args.backend();
    let gets_key = args.key_env.is_some() || endpoint::is_providers_own(&endpoint, backend);
    let headers = backend.headers(gets_key.then_some(&key), endpoint.query().is_some());
    let timeout = Duration::from_secs(args.timeout);
    let judge_run = JudgeRun {
        args,
        scan: &scan,
        folder: &folder,
        key: &key,
        server: &Server::new(endpoint, headers, proxy, timeout, &progress),
        progress: &progress,
    };
    let tallies = judge_run.judge_all(&agendas);
    let stop = progress.finish();
    let missing = summarise(&tallies, &agendas, args.json);
    if let Some(cause) = stop {
        bail!("the run stopped: {cause}");
    }
    Ok(exit.max(trouble_if(missing > 0)))
}

fn trouble_if(is_incomplete: bool) -> Exit {
    if is_incomplete {
        Exit::Trouble
    } else {
        Exit::Done
    }
}

/// Prints what each judge did, and counts the verdicts that are still missing.
fn summarise(tallies: &[Tally], agendas: &[Agenda], is_json: bool) -> usize {
    let results = tallies.iter().zip(agendas);
    for line in results.clone().flat_map(|(tally, it)| tally.summary(it)) {
        if is_json {
            terminal::say(line);
        } else {
            // A closed pipe must not hide the exit status of an unfinished run.
            let _ = writeln!(io::stdout(), "{}", terminal::safe(&line));
        }
    }
    results.map(|(tally, agenda)| tally.missing(agenda)).sum()
}
