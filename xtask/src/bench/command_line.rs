//! The command line, timed from start to exit with its output thrown away.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

use super::shapes::{SHAPES, one_long_line};
use super::table::{Comparison, Target, median};
use super::workloads::{SESSIONS, VERDICTS, Workloads};
use crate::build::binary;

/// Ten times the input may cost this many times the time and the memory.
const TENFOLD_ALLOWANCE: f64 = 12.0;
/// What input within the stated limits may take.
const MOST_MEGABYTES: f64 = 2_000.0;

pub fn verify(workloads: &Workloads, runs: u16) -> Result<Vec<Comparison>> {
    let study = workloads.study(5_000)?;
    let mut ours = groundsheet("verify --json --policy strict", &study);
    let mut baseline = Command::new(workloads.peer("python")?);
    baseline.args([
        workloads.script("baseline.py"),
        study.join(SESSIONS),
        study.join(VERDICTS),
    ]);
    let [verify, baseline] = compare([&mut ours, &mut baseline], runs)?;
    let mut rows = vec![Comparison {
        work: "verify, 5,000 sessions".into(),
        unit: "ms",
        ours: verify.milliseconds,
        against: "Python baseline",
        theirs: baseline.milliseconds,
        target: Target::Faster(5.0),
    }];
    for (arguments, most) in [
        ("export worksheets", 4.0),
        ("pack", 4.0),
        ("report", 1.5),
        ("scan", 3.0),
    ] {
        let [other, verify] = compare([&mut groundsheet(arguments, &study), &mut ours], runs)?;
        rows.push(Comparison {
            work: format!("{arguments}, 5,000 sessions"),
            unit: "ms",
            ours: other.milliseconds,
            against: "verify",
            theirs: verify.milliseconds,
            target: Target::AtMost(most),
        });
    }
    Ok(rows)
}

pub fn scaling(workloads: &Workloads, runs: u16) -> Result<Vec<Comparison>> {
    let tenfold = |count: usize, make: &dyn Fn(usize) -> Result<PathBuf>| -> Result<_> {
        Ok([make(count)?, make(count * 10)?])
    };
    let studies = tenfold(500, &|count| workloads.study(count))?;
    let answers = tenfold(2_000, &|count| workloads.answers(count))?;
    let labels = tenfold(2_000, &|count| workloads.labels(count))?;
    let short_studies = tenfold(30, &|count| workloads.short_study(count))?;

    let mut shaped = Vec::new();
    for shape in &SHAPES {
        let make = |n| workloads.records(&format!("{} {n}", shape.name), || (shape.records)(n));
        shaped.push((shape.name, shape.command, tenfold(shape.count, &make)?));
    }
    let shaped = shaped
        .iter()
        .map(|(work, command, inputs)| (*work, *command, inputs));

    let commands = [
        ("verify", "verify --json", &studies),
        ("import", "import", &studies),
        ("report", "report --json", &studies),
        ("scan", "scan --json", &studies),
        ("sample", "sample", &studies),
        ("grade", "grade --json", &answers),
        ("export", "export worksheets", &studies),
        ("pack", "pack", &studies),
        ("merge", "export adjudication", &labels),
        ("link", "pack --link http://127.0.0.1/", &short_studies),
    ];
    let mut rows = Vec::new();
    for (work, arguments, [small, large]) in commands.into_iter().chain(shaped) {
        let commands = [
            &mut groundsheet(arguments, small),
            &mut groundsheet(arguments, large),
        ];
        let [small, large] = compare(commands, runs)?;
        let row = |measure, unit, ours, theirs| Comparison {
            work: format!("{work}: {measure}"),
            unit,
            ours,
            against: "a tenth of the input",
            theirs,
            target: Target::AtMost(TENFOLD_ALLOWANCE),
        };
        rows.push(row("time", "ms", large.milliseconds, small.milliseconds));
        rows.push(row("memory", "MB", large.megabytes, small.megabytes));
    }
    rows.extend(peak_memory(workloads)?);
    Ok(rows)
}

fn peak_memory(workloads: &Workloads) -> Result<Vec<Comparison>> {
    let labels = workloads.long_labels()?;
    let line = workloads.records("one long line", one_long_line)?;
    let works = [
        ("labels CSV of 14 MB: memory", "export adjudication", labels),
        ("one-line output of 70 MB: memory", "verify --json", line),
    ];
    let row = |(work, arguments, input): (&str, &str, PathBuf)| {
        Ok(Comparison {
            work: work.into(),
            unit: "MB",
            ours: cost(&mut groundsheet(arguments, &input))?.megabytes,
            against: "the limit",
            theirs: MOST_MEGABYTES,
            target: Target::AtMost(1.0),
        })
    };
    works.into_iter().map(row).collect()
}

fn groundsheet(arguments: &str, input: &Path) -> Command {
    let mut command = Command::new(binary());
    command.args(arguments.split(' ')).arg(input);
    command
}

pub fn cost_of_verify(study: &Path, runs: u16) -> Result<Cost> {
    let [cost] = compare([&mut groundsheet("verify --json", study)], runs)?;
    Ok(cost)
}

/// Wall time, CPU time and peak memory.
pub struct Cost {
    pub milliseconds: f64,
    pub cpu_milliseconds: f64,
    megabytes: f64,
}

/// The median cost of each command. They take turns, so that other load falls on all.
fn compare<const N: usize>(mut commands: [&mut Command; N], runs: u16) -> Result<[Cost; N]> {
    let mut costs = [const { Vec::new() }; N];
    for _ in 0..runs {
        for (command, costs) in commands.iter_mut().zip(&mut costs) {
            costs.push(cost(command).with_context(|| format!("could not time {command:?}"))?);
        }
    }
    Ok(costs.map(|costs| Cost {
        milliseconds: median(costs.iter().map(|cost| cost.milliseconds).collect()),
        cpu_milliseconds: median(costs.iter().map(|cost| cost.cpu_milliseconds).collect()),
        megabytes: median(costs.iter().map(|cost| cost.megabytes).collect()),
    }))
}

fn cost(command: &mut Command) -> Result<Cost> {
    let start = Instant::now();
    let mut child = command
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        .spawn()?;
    let mut messages = String::new();
    if let Some(mut stderr) = child.stderr.take() {
        stderr.read_to_string(&mut messages)?;
    }
    let end = child.wait4()?;
    ensure!(end.status.success(), "{}\n{messages}", end.status);
    Ok(Cost {
        milliseconds: start.elapsed().as_secs_f64() * 1e3,
        cpu_milliseconds: (end.rusage.utime + end.rusage.stime).as_secs_f64() * 1e3,
        megabytes: end.rusage.maxrss as f64 / 1e6,
    })
}
