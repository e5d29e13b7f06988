//! The Python package, against a subprocess and on two threads.

use anyhow::Result;
use serde_json::Value;
use xshell::cmd;

use super::table::{Comparison, Target, figure};
use super::workloads::Workloads;
use crate::{build, python};

pub fn calls(workloads: &Workloads, runs: u16) -> Result<Vec<Comparison>> {
    let sh = &workloads.tools.shell;
    let folder = sh.create_temp_dir()?;
    let python = python::install_wheel(workloads.tools, folder.path())?;
    // The native program starts sooner than the wheel's command, so it is the harder peer.
    let (program, study, runs) = (build::binary(), workloads.study(1_000)?, runs.to_string());
    let times = cmd!(
        sh,
        "{python} tests/bench/package.py {program} {study} {runs}"
    )
    .read()?;
    let times: Value = serde_json::from_str(&times)?;
    let row = |work: &str, ours, against, theirs, least| {
        Ok(Comparison {
            work: work.into(),
            unit: "ms",
            ours: figure(&times, ours)?,
            against,
            theirs: figure(&times, theirs)?,
            target: Target::Faster(least),
        })
    };
    [
        row(
            "Python: check, 200 calls",
            "/check",
            "a subprocess each",
            "/subprocess",
            5.0,
        ),
        row(
            "Python: check on two threads",
            "/two_threads",
            "one thread",
            "/one_thread",
            1.7,
        ),
    ]
    .into_iter()
    .collect()
}
