//! Builds the page with Trunk, and the command line with the page inside it.

use std::env::consts::EXE_SUFFIX;
use std::path::PathBuf;

use anyhow::Result;
use xshell::{Cmd, cmd};

use crate::site::ONE_FILE;
use crate::tools::{Tools, WASM_TARGET};

#[derive(Clone, Copy, PartialEq)]
pub enum Profile {
    /// Quick to rebuild.
    Dev,
    /// As it ships.
    Release,
}

impl Profile {
    fn cargo_name(self) -> &'static str {
        match self {
            Self::Dev => "page-dev",
            Self::Release => "page",
        }
    }
}

pub fn binary() -> PathBuf {
    crate::root().join(format!("target/release/groundsheet{EXE_SUFFIX}"))
}

pub fn one_file() -> PathBuf {
    crate::root().join("dist").join(ONE_FILE)
}

/// Leaves `dist/` and `target/release/groundsheet`.
pub fn everything(tools: &Tools) -> Result<()> {
    page(tools, Profile::Release)?;
    cmd!(
        tools.shell,
        "cargo build --release --package groundsheet --target-dir target"
    )
    .env("GROUNDSHEET_PAGE", one_file())
    .run()?;
    Ok(())
}

/// Leaves `dist/`.
pub fn page(tools: &Tools, profile: Profile) -> Result<()> {
    tools.wasm_target()?;
    tools.trunk()?;
    if !tools.has_trunk_helpers()? {
        // Compile first, so that a fault in the code is not taken for a failed download.
        let name = profile.cargo_name();
        let compile = cmd!(tools.shell, "cargo build --package groundsheet-app");
        compile
            .args(["--target", WASM_TARGET, "--profile", name])
            .run()?;
        if trunk(tools, "build", profile).run().is_ok() {
            return Ok(());
        }
        eprintln!("Trunk could not download its tools, so they will come another way.");
        tools.install_trunk_helpers()?;
    }
    Ok(trunk(tools, "build", profile).run()?)
}

pub fn serve(tools: &Tools, profile: Profile, port: u16) -> Result<()> {
    page(tools, profile)?;
    let serve = trunk(tools, "serve", profile).arg(format!("--port={port}"));
    Ok(serve.run()?)
}

fn trunk<'a>(tools: &'a Tools, action: &str, profile: Profile) -> Cmd<'a> {
    let name = profile.cargo_name();
    // To Trunk, `--release` means running wasm-opt.
    let release = (profile == Profile::Release).then_some("--release");
    cmd!(
        tools.shell,
        "trunk {action} --skip-version-check --cargo-profile {name} {release...}"
    )
}
