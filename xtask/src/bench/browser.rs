//! The page, in headless Chromium.

use std::net::{Ipv4Addr, TcpListener};
use std::path::Path;
use std::process::{Child, Command};

use anyhow::{Result, bail};
use serde_json::Value;
use xshell::cmd;

use super::command_line::cost_of_verify;
use super::table::{Comparison, Target, figure, median};
use super::workloads::{SMALL_STUDY, Workloads};

/// Moving, filtering and labelling may take this many times as long in a large study.
const LARGE_STUDY_ALLOWANCE: f64 = 2.0;
/// A main thread that is busy for longer than this, in milliseconds, feels frozen.
const FREEZE: f64 = 200.0;
const MOST_KILOBYTES: f64 = 1_000.0;

pub fn viewer(workloads: &Workloads, runs: u16) -> Result<Vec<Comparison>> {
    let sh = &workloads.tools.shell;
    workloads.tools.node_packages()?;
    let site = sh.create_temp_dir()?;
    for file in sh.read_dir("dist")? {
        sh.copy_file(file, site.path())?;
    }
    sh.copy_file(workloads.inspect_log()?, site.path().join("log.eval"))?;

    let theirs = time_viewer(workloads, &workloads.inspect_view()?, "", &[], runs)?;
    let fragment = "#src=log.eval&sort=id&rater=a";
    let controls = ["--row={id}", "--transcript=# {id} step", "--next-key=j"];
    let ours = time_viewer(workloads, site.path(), fragment, &controls, runs)?;
    [
        (
            "2,000 samples: first row",
            "/median/first_row_ms",
            "ms",
            Target::Faster(3.0),
        ),
        (
            "2,000 samples: open",
            "/median/open_ms",
            "ms",
            Target::Faster(8.0),
        ),
        (
            "2,000 samples: next",
            "/median/next_ms",
            "ms",
            Target::Faster(4.0),
        ),
        (
            "2,000 samples: renderer memory",
            "/median/rss_mb",
            "MB",
            Target::AtMost(0.8),
        ),
    ]
    .into_iter()
    .map(|(work, pointer, unit, target)| {
        Ok(Comparison {
            work: work.into(),
            unit,
            ours: figure(&ours, pointer)?,
            against: "Inspect View",
            theirs: figure(&theirs, pointer)?,
            target,
        })
    })
    .chain([Ok(Comparison {
        work: "The page's code under brotli".into(),
        unit: "KB",
        ours: figure(&ours, "/app_code/brotli_11")? / 1e3,
        against: "the budget",
        theirs: MOST_KILOBYTES,
        target: Target::AtMost(1.0),
    })])
    .collect()
}

pub fn loading(workloads: &Workloads, runs: u16) -> Result<Vec<Comparison>> {
    workloads.tools.node_packages()?;
    let study = workloads.study(3_000)?;
    let verify = cost_of_verify(&study, runs)?;
    let loads = (0..runs).map(|_| time_page(workloads, "loading", &study));
    let loads = loads.collect::<Result<Vec<_>>>()?;
    // The page verifies on one core, so its times are all set against one core's.
    [
        ("CPU time", "/cpu", 4.0),
        ("first row", "/firstRow", 1.0),
        ("last verified row", "/lastRow", 4.0),
    ]
    .into_iter()
    .map(|(measure, pointer, most)| {
        let figures = loads.iter().map(|load| figure(load, pointer));
        Ok(Comparison {
            work: format!("3,000 sessions: {measure}"),
            unit: "ms",
            ours: median(figures.collect::<Result<_>>()?),
            against: "CPU time of verify",
            theirs: verify.cpu_milliseconds,
            target: Target::AtMost(most),
        })
    })
    .collect()
}

pub fn large(workloads: &Workloads) -> Result<Vec<Comparison>> {
    workloads.tools.node_packages()?;
    let small = time_page(workloads, "worksheet", &workloads.study(SMALL_STUDY)?)?;
    let mut rows = Vec::new();
    for (name, study) in [
        ("20,000 sessions", workloads.study(20_000)?),
        ("5,000 steps", workloads.many_steps()?),
        ("10 MB output", workloads.long_output()?),
    ] {
        let large = time_page(workloads, "worksheet", &study)?;
        for action in ["move", "filter", "search", "label"] {
            rows.push(Comparison {
                work: format!("{name}: {action}"),
                unit: "ms",
                ours: median_time(&large, action)?,
                against: "120 sessions",
                theirs: median_time(&small, action)?,
                target: Target::AtMost(LARGE_STUDY_ALLOWANCE),
            });
        }
        rows.push(Comparison {
            work: format!("{name}: longest freeze"),
            unit: "ms",
            ours: figure(&large, "/freeze")?,
            against: "a felt pause",
            theirs: FREEZE,
            target: Target::AtMost(1.0),
        });
    }
    Ok(rows)
}

fn time_viewer(
    workloads: &Workloads,
    site: &Path,
    fragment: &str,
    controls: &[&str],
    runs: u16,
) -> Result<Value> {
    let sh = &workloads.tools.shell;
    let host = Host::start(workloads, site)?;
    let (url, runs) = (format!("{}{fragment}", host.url), runs.to_string());
    // From standard input and in tests/, the script finds that folder's Playwright.
    let _in_tests = sh.push_dir("tests");
    let output = cmd!(
        sh,
        "node --input-type=module - {url} --sizes --runs {runs} {controls...}"
    )
    .stdin(sh.read_file(workloads.script("time_viewer.mjs"))?)
    .read()?;
    let result: Value = serde_json::from_str(&output)?;
    let last_run = result["runs"].as_array().and_then(|runs| runs.last());
    if let Some(error) = last_run.and_then(|run| run["error"].as_str()) {
        bail!("could not time {url}: {error}");
    }
    Ok(result)
}

/// Runs one of the timers in `tests/bench`.
fn time_page(workloads: &Workloads, timer: &str, study: &Path) -> Result<Value> {
    let sh = &workloads.tools.shell;
    let scratch = sh.create_temp_dir()?;
    let result = scratch.path().join("result.json");
    let timer = workloads.tools.npm(&["run", "bench", "--", timer])?;
    timer.env("STUDY", study).env("RESULT", &result).run()?;
    Ok(serde_json::from_str(&sh.read_file(result)?)?)
}

fn median_time(result: &Value, action: &str) -> Result<f64> {
    Ok(median(serde_json::from_value(result[action].clone())?))
}

/// A static server on loopback, which stops when this is dropped.
struct Host {
    url: String,
    server: Child,
}

impl Host {
    /// It is listening well before a browser has started.
    fn start(workloads: &Workloads, folder: &Path) -> Result<Self> {
        let port = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?
            .local_addr()?
            .port();
        let (serve, port) = (workloads.script("serve.mjs"), port.to_string());
        let server = cmd!(workloads.tools.shell, "node {serve} {folder} {port}");
        Ok(Self {
            url: format!("http://127.0.0.1:{port}/"),
            server: Command::from(server).spawn()?,
        })
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        // This fails only when the server has already gone.
        let _ = self.server.kill().and_then(|()| self.server.wait());
    }
}
