//! `groundsheet verify`: the gate for every session and judge.

mod json;
mod settings;
mod table;

pub use json::verdict_line;
pub use settings::GateFlags;

use crate::exit::{Exit, is_closed_pipe};
use crate::input::{Inputs, Scan};
use crate::output::{self, Stdout};
use crate::terminal;
use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use groundsheet_study::{Plan, counted};
use groundsheet_verifier::{Checked, Gate, Policy, Session};
use std::io::Write;
use strum::VariantArray;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,
    /// Print a line of JSON for each session and judge
    #[arg(long)]
    json: bool,
    /// How evidence is weighed; `loose` and `literal` are for comparison only
    #[arg(long, default_value = "strict", value_parser = policy())]
    policy: Policy,
    /// Exit with 1 if any judge passed a session without real, relevant evidence
    #[arg(long)]
    fail_on_ungrounded: bool,
}

pub fn policy() -> impl TypedValueParser<Value = Policy> {
    PossibleValuesParser::new(Policy::VARIANTS.iter().copied().map(Policy::name))
        .try_map(|name| name.parse::<Policy>())
}

/// One judge's verdict on one session.
struct CheckedVerdict {
    session_id: String,
    judge: String,
    checked: Checked,
}

/// What is kept of a session until all are read.
struct Summary<T> {
    is_judged: bool,
    has_ungrounded_pass: bool,
    output: T,
}

pub fn run(args: &Args) -> Result<Exit> {
    match args.json {
        true => verify(args, |rows| json::lines(&rows), json::write),
        false => verify(
            args,
            |rows| rows,
            |out, sessions| {
                Ok(table::write(
                    out,
                    &sessions.into_iter().flatten().collect::<Vec<_>>(),
                )?)
            },
        ),
    }
}

/// `prepare` gets each session's rows, on all cores, and `write` gets all that it made of them.
fn verify<T: Send>(
    args: &Args,
    prepare: fn(Vec<CheckedVerdict>) -> T,
    write: fn(&mut Stdout, Vec<T>) -> Result<()>,
) -> Result<Exit> {
    let (scan, sessions) = Scan::read_with(&args.inputs, |plan, session| {
        let rows = check(plan, session, args.policy);
        Summary {
            is_judged: !rows.is_empty(),
            has_ungrounded_pass: rows
                .iter()
                .any(|row| row.checked.gate == Gate::UngroundedPass),
            output: prepare(rows),
        }
    })?;
    let read = sessions.len();
    let unjudged = sessions.iter().filter(|session| !session.is_judged).count();
    let fails =
        args.fail_on_ungrounded && sessions.iter().any(|session| session.has_ungrounded_pass);
    let mut out = output::stdout();
    let outputs = sessions.into_iter().map(|session| session.output).collect();
    // A reader that stops early must not turn a failed check into a success.
    if let Err(error) = write(&mut out, outputs).and_then(|()| Ok(out.flush()?))
        && !is_closed_pipe(&error)
    {
        return Err(error);
    }
    let exit = scan.report();
    if read == 0 {
        terminal::say("note: no session was read");
    } else if unjudged > 0 {
        let read = counted(read, "session");
        terminal::say(format_args!("note: no verdict for {unjudged} of {read}"));
    }
    // The process is about to end, which frees a large study far sooner than dropping it would.
    std::mem::forget(scan);
    Ok(if fails {
        exit.max(Exit::CheckFailed)
    } else {
        exit
    })
}

fn check(plan: &Plan, session: &Session, policy: Policy) -> Vec<CheckedVerdict> {
    let verifier = plan.verifier(session);
    let rows = plan.verdicts.iter().map(|verdict| CheckedVerdict {
        session_id: plan.id.clone(),
        judge: verdict.judge.clone(),
        checked: verifier.check(verdict, policy),
    });
    rows.collect()
}
