//! `groundsheet verify`: the gate for every session and judge.

mod json;
mod table;

use crate::exit::{Exit, is_closed_pipe};
use crate::input::{Inputs, Scan};
use crate::{output, terminal};
use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use groundsheet_study::{Plan, counted};
use groundsheet_verifier::{Checked, Gate, Policy, Session, Verifier};
use std::io::Write;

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
    PossibleValuesParser::new(Policy::ALL.map(Policy::name)).try_map(|name| name.parse::<Policy>())
}

/// One judge's verdict on one session.
struct Row {
    session_id: String,
    judge: String,
    checked: Checked,
}

pub fn run(args: &Args) -> Result<Exit> {
    let (scan, sessions) = Scan::read_with(&args.inputs, |plan, session| {
        check(plan, session, args.policy)
    })?;
    let unjudged = sessions.iter().filter(|rows| rows.is_empty()).count();
    let read = sessions.len();
    let rows: Vec<Row> = sessions.into_iter().flatten().collect();
    // A reader that stops early must not turn a failed check into a success.
    if let Err(error) = print(&rows, args.json)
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
    let is_ungrounded = |row: &Row| row.checked.gate == Gate::UngroundedPass;
    if args.fail_on_ungrounded && rows.iter().any(is_ungrounded) {
        return Ok(exit.max(Exit::CheckFailed));
    }
    Ok(exit)
}

fn check(plan: &Plan, session: &Session, policy: Policy) -> Vec<Row> {
    let verifier = Verifier::new(session);
    let rows = plan.verdicts.iter().map(|verdict| Row {
        session_id: plan.id.clone(),
        judge: verdict.judge.clone(),
        checked: verifier.check(verdict, policy),
    });
    rows.collect()
}

fn print(rows: &[Row], as_json: bool) -> Result<()> {
    let mut out = output::stdout();
    if as_json {
        json::write(&mut out, rows)?;
    } else {
        table::write(&mut out, rows)?;
    }
    Ok(out.flush()?)
}
