//! One session, read and joined in memory as a file of it would be.

use crate::diagnostics::all_read;
use anyhow::{Result, bail};
use groundsheet_formats::{Diagnostic, Item, Options, read};
use groundsheet_study::{Join, Plan};
use groundsheet_verifier::{GateSettings, Session};

/// Stands for the file in messages, and is the id of a session that has none.
const NAME: &str = "transcript";

pub struct Transcript {
    pub plan: Plan,
    pub session: Session,
    pub diagnostics: Vec<Diagnostic>,
}

impl Transcript {
    pub fn read(text: &str, settings: GateSettings) -> Result<Self> {
        let mut join = Join::default();
        join.set_settings(settings);
        let (mut parts, mut diagnostics) = (Vec::new(), Vec::new());
        for item in read(NAME, text.as_bytes(), &Options::default()) {
            match item {
                Item::Diagnostic(diagnostic) => diagnostics.push(diagnostic),
                record => parts.extend(join.add(record).map(Some)),
            }
        }
        all_read(&diagnostics)?;
        while join.unsettled() > 0 {
            join.seat();
            join.settle(Vec::new());
        }
        match join.sessions() {
            0 => bail!("this is no transcript in a known format"),
            1 => {}
            many => bail!("this holds {many} sessions: give one at a time, as read() does"),
        }
        let plan = join.plan(0);
        let mut chain = join.chain(0).iter().filter_map(|&part| parts[part].take());
        let mut session = chain.next().expect("a session has a first part");
        plan.assemble(&mut session, chain);
        Ok(Self {
            plan,
            session,
            diagnostics,
        })
    }
}
