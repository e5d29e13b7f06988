//! Every check of the project, in stages.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::ValueEnum;
use xshell::{Cmd, cmd};

use crate::page::{APP, NLI};
use crate::tools::{Tools, WASM_TARGET};
use crate::{build, python};

/// Packages that hold the model runtime, which is too slow to run unoptimised.
const MODEL_PACKAGES: [&str; 2] = ["groundsheet-nli", NLI];
/// Packages that never run in a browser.
const NATIVE_PACKAGES: [&str; 3] = ["groundsheet", python::PACKAGE, "xtask"];
/// Packages that run only in a browser, where the journeys test them.
const BROWSER_PACKAGES: [&str; 2] = [APP, NLI];

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Stage {
    /// rustfmt, clippy, eslint, tsc, ruff, mypy and shellcheck
    Lint,
    /// The native tests of every crate, unoptimised, without NLI
    #[value(alias = "rust")]
    Quick,
    /// The tests of the model runtime, optimised
    Nli,
    /// The build, then the browser and command-line journeys
    Journeys,
    /// The wheel, its tests, and the examples in the docs
    Python,
    /// Comparisons with the data in the folder that GROUNDSHEET_SHARED names
    Reference,
}

/// Runs `chosen`, or with none chosen, all that can run.
pub fn run(tools: &Tools, chosen: &[Stage]) -> Result<()> {
    let wanted = |stage| chosen.is_empty() || chosen.contains(&stage);
    if wanted(Stage::Lint) || wanted(Stage::Journeys) {
        tools.node_packages()?;
    }
    if wanted(Stage::Journeys) {
        // Names a missing browser now, not after the long builds.
        tools
            .npm(&["run", "journeys", "--", "--list"])?
            .ignore_stdout()
            .run()?;
    }
    if wanted(Stage::Lint) {
        lint(tools)?;
    }
    if wanted(Stage::Quick) {
        cargo_test(tools).run()?;
    }
    if wanted(Stage::Nli) {
        // With the command line selected too, its build and this one share the compiled runtime.
        let packages = ["--package=groundsheet", "--package=groundsheet-nli"];
        cmd!(
            tools.shell,
            "cargo test --locked --release --test loading {packages...}"
        )
        .env("GROUNDSHEET_PAGE", "")
        .run()?;
    }
    if wanted(Stage::Journeys) {
        build::everything(tools)?;
        tools.npm(&["run", "journeys"])?.run()?;
    }
    if wanted(Stage::Python) {
        python::test(tools)?;
    }
    if chosen.contains(&Stage::Reference) || (chosen.is_empty() && shared_folder().is_ok()) {
        reference(tools)?;
    }
    Ok(())
}

/// The folder of reference data and peers, which is no part of the checkout.
pub fn shared_folder() -> Result<PathBuf> {
    let folder = std::env::var_os("GROUNDSHEET_SHARED")
        .context("set GROUNDSHEET_SHARED to the folder of reference data")?;
    std::fs::canonicalize(&folder)
        .with_context(|| format!("GROUNDSHEET_SHARED is {}", folder.display()))
}

fn lint(tools: &Tools) -> Result<()> {
    let sh = &tools.shell;
    cmd!(sh, "cargo fmt --all --check").run()?;
    tools.npm(&["run", "lint"])?.run()?;
    tools.program("shellcheck", "shellcheck")?;
    cmd!(sh, "shellcheck .ci/run").run()?;
    python::lint(tools)?;

    tools.wasm_target()?;
    let clippy = || {
        cmd!(
            sh,
            "cargo clippy --locked --workspace --all-targets --all-features --keep-going"
        )
    };
    let deny = ["--", "--deny", "warnings"];
    clippy()
        .args(excluding(&BROWSER_PACKAGES))
        .args(deny)
        .run()?;
    let on_wasm = clippy().args(["--target", WASM_TARGET]);
    Ok(on_wasm.args(excluding(&NATIVE_PACKAGES)).args(deny).run()?)
}

fn reference(tools: &Tools) -> Result<()> {
    let shared = shared_folder()?;
    cargo_test(tools)
        .env("GROUNDSHEET_SHARED", &shared)
        .args(["--test", "reference_*", "--", "--ignored", "--show-output"])
        .run()?;
    // Those tests have built the program.
    let program = crate::root().join("target/debug/groundsheet");
    let cases = cmd!(
        tools.shell,
        "python3 {shared}/bench/check_cases.py {shared}/data/cases {program}"
    );
    Ok(cases.run()?)
}

fn cargo_test(tools: &Tools) -> Cmd<'_> {
    cmd!(
        tools.shell,
        "cargo test --locked --workspace --no-default-features --no-fail-fast --target-dir target"
    )
    .args(excluding(&[python::PACKAGE]))
    .args(excluding(&BROWSER_PACKAGES))
    .args(excluding(&MODEL_PACKAGES))
}

fn excluding(packages: &[&str]) -> impl Iterator<Item = String> {
    packages
        .iter()
        .map(|package| format!("--exclude={package}"))
}
