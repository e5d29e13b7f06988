//! Checks the dependencies and the GitHub workflows.

use anyhow::Result;
use xshell::cmd;

use crate::tools::Tools;

/// Security advisories need GitHub, so the workflow `audit.yml` checks those.
pub fn run(tools: &Tools) -> Result<()> {
    let sh = &tools.shell;
    tools.program("cargo-deny", "cargo-deny")?;
    cmd!(sh, "cargo-deny --locked check bans licenses sources").run()?;
    tools.program("actionlint", "actionlint")?;
    Ok(cmd!(sh, "actionlint").run()?)
}
