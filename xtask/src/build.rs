//! Builds the page with Trunk, and the command line with the page inside it.

use std::env::consts::EXE_SUFFIX;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, ensure};
use xshell::{Cmd, cmd};

use crate::page::{APP, NLI};
use crate::site::ONE_FILE;
use crate::tools::{Tools, WASM_TARGET};

/// Where Trunk leaves the model runtime, for the hook that assembles the site.
const NLI_OUTPUT: &str = "target/nli";

/// Which page to build. The default is the one that ships.
#[derive(clap::Args, Default)]
pub struct Variant {
    /// An unoptimised page without the model runtime, for a quick edit loop
    #[arg(long)]
    pub dev: bool,
    /// With --dev, build the model runtime too
    #[arg(long, requires = "dev")]
    nli: bool,
}

pub fn binary() -> PathBuf {
    crate::root().join(format!("target/release/groundsheet{EXE_SUFFIX}"))
}

pub fn one_file() -> PathBuf {
    crate::root().join("dist").join(ONE_FILE)
}

/// Leaves `dist/` and `target/release/groundsheet`.
pub fn everything(tools: &Tools) -> Result<()> {
    page(tools, &Variant::default())?;
    cmd!(
        tools.shell,
        "cargo build --release --package groundsheet --target-dir target"
    )
    .env("GROUNDSHEET_PAGE", one_file())
    .run()?;
    Ok(())
}

/// Leaves `dist/`.
pub fn page(tools: &Tools, variant: &Variant) -> Result<()> {
    prepare(tools, variant)?;
    Ok(trunk(tools, "build", variant.dev).run()?)
}

/// Compiles the page, and builds the model runtime for the hook that assembles the site.
pub fn prepare(tools: &Tools, variant: &Variant) -> Result<()> {
    compile(tools, APP, variant.dev)?;
    if !variant.dev || variant.nli {
        // Always optimised: no model would finish otherwise.
        compile(tools, NLI, false)?;
        let output = crate::root().join(NLI_OUTPUT);
        let build = trunk(tools, "build", false).args(["--config=app/nli/Trunk.toml", "--dist"]);
        build.arg(&output).run()?;
        tools.shell.set_var("GROUNDSHEET_NLI_MODULE", output);
    }
    Ok(())
}

/// Compiles a package to WebAssembly, and meanwhile installs what Trunk needs to finish it.
pub fn compile(tools: &Tools, package: &str, dev: bool) -> Result<()> {
    tools.wasm_target()?;
    let profile = profile(dev);
    let cargo = cmd!(
        tools.shell,
        "cargo build --package {package} --target {WASM_TARGET} --profile {profile}"
    );
    let mut cargo = Command::from(cargo).spawn()?;
    let installed = tools.trunk(!dev);
    ensure!(cargo.wait()?.success(), "{package} did not compile");
    installed
}

pub fn trunk<'a>(tools: &'a Tools, action: &str, dev: bool) -> Cmd<'a> {
    let profile = profile(dev);
    // To Trunk, `--release` means running wasm-opt.
    let release = (!dev).then_some("--release");
    cmd!(
        tools.shell,
        "trunk {action} --skip-version-check --cargo-profile {profile} {release...}"
    )
}

fn profile(dev: bool) -> &'static str {
    if dev { "page-dev" } else { "page" }
}
