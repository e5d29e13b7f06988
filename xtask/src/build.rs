//! Builds the page with Trunk, and the command line with the page inside it.

use std::env::consts::EXE_SUFFIX;
use std::path::PathBuf;

use anyhow::Result;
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
    tools.wasm_target()?;
    tools.trunk()?;
    if !variant.dev || variant.nli {
        // Always optimised: no model would finish otherwise.
        let output = crate::root().join(NLI_OUTPUT);
        let options = [
            "--config=app/nli/Trunk.toml".into(),
            format!("--dist={}", output.display()),
        ];
        build_module(tools, NLI, false, &options)?;
        tools.shell.set_var("GROUNDSHEET_NLI_MODULE", output);
    }
    build_module(tools, APP, variant.dev, &[])
}

pub fn serve(tools: &Tools, variant: &Variant, port: u16) -> Result<()> {
    page(tools, variant)?;
    let serve = trunk(tools, "serve", variant.dev).arg(format!("--port={port}"));
    Ok(serve.run()?)
}

fn build_module(tools: &Tools, package: &str, dev: bool, options: &[String]) -> Result<()> {
    // Compile first, so that a fault in the code is not taken for a failed download.
    let profile = profile(dev);
    cmd!(
        tools.shell,
        "cargo build --package {package} --target {WASM_TARGET} --profile {profile}"
    )
    .run()?;

    let build = || trunk(tools, "build", dev).args(options).run();
    if !tools.has_trunk_helpers()? {
        if build().is_ok() {
            return Ok(());
        }
        eprintln!("Trunk could not download its tools, so they will come another way.");
        tools.install_trunk_helpers()?;
    }
    Ok(build()?)
}

fn trunk<'a>(tools: &'a Tools, action: &str, dev: bool) -> Cmd<'a> {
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
