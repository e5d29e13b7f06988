//! Builds the wheel, and checks the project's Python.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::cmd;

use crate::build::{self, Variant};
use crate::tools::{Tools, in_environment};

pub const PACKAGE: &str = "groundsheet-python";
const MATURIN: &str = "maturin==1.17.3";
const WHEELS: &str = "target/wheels";

/// Leaves one wheel in `target/wheels/`, with the page inside.
pub fn wheel(tools: &Tools) -> Result<()> {
    let sh = &tools.shell;
    let maturin = tools.python(&[MATURIN])?.with_file_name("maturin");
    build::page(tools, &Variant::default())?;
    sh.remove_path(WHEELS)?;
    cmd!(
        sh,
        "{maturin} build --release --target-dir target --out {WHEELS}"
    )
    .env("GROUNDSHEET_PAGE", build::one_file())
    .run()?;
    Ok(())
}

/// Makes `folder` an environment that holds the built wheel and nothing else, and gives its interpreter.
pub fn install_wheel(tools: &Tools, folder: &Path) -> Result<PathBuf> {
    let sh = &tools.shell;
    let wheel = sh.read_dir(WHEELS)?.pop().context("no wheel was built")?;
    tools.empty_environment(folder)?;
    let python = in_environment(folder, "python");
    cmd!(sh, "{python} -m pip install --quiet --no-index {wheel}").run()?;
    Ok(python)
}

pub fn lint(tools: &Tools) -> Result<()> {
    let python = test_tools(tools)?;
    for check in ["ruff check", "ruff format --check", "mypy"] {
        cmd!(tools.shell, "{python} -m")
            .args(check.split(' '))
            .run()?;
    }
    Ok(())
}

/// Tests the wheel as a user has it: installed outside the checkout.
pub fn test(tools: &Tools) -> Result<()> {
    let sh = &tools.shell;
    let python = test_tools(tools)?;
    wheel(tools)?;
    let folder = sh.create_temp_dir()?;
    let user = install_wheel(tools, folder.path())?;
    let code = "import sysconfig; print(sysconfig.get_path('platlib'))";
    cmd!(sh, "{python} -m pytest -p no:cacheprovider")
        .env("PYTHONPATH", cmd!(sh, "{user} -c {code}").read()?)
        .env("GROUNDSHEET_BIN", user.with_file_name("groundsheet"))
        .run()?;
    Ok(())
}

fn test_tools(tools: &Tools) -> Result<PathBuf> {
    let requirements = tools.shell.read_file("tests/python/requirements.txt")?;
    tools.python(&Vec::from_iter(requirements.lines()))
}
