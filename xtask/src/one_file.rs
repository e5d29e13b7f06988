//! Builds the one-file app with nothing but Cargo, for the command line's build script.
//!
//! There is no wasm-opt on this path, so the page is a little larger than Trunk's.

use std::path::Path;

use anyhow::Result;
use wasm_bindgen_cli_support::Bindgen;
use xshell::{Shell, cmd};

use crate::page::{APP, Module, NLI, Page};
use crate::tools::WASM_TARGET;

pub fn build(target_dir: &Path, output: &Path) -> Result<()> {
    let sh = Shell::new()?;
    sh.change_dir(crate::root());
    let app = module(&sh, target_dir, APP)?;
    let nli = module(&sh, target_dir, NLI)?;
    Ok(sh.write_file(output, Page::read(&sh, app, Some(nli))?.one_file()?)?)
}

fn module(sh: &Shell, target_dir: &Path, package: &str) -> Result<Module> {
    cmd!(
        sh,
        "cargo build --locked --package {package} --profile page"
    )
    .args(["--target", WASM_TARGET, "--target-dir"])
    .arg(target_dir)
    .run()?;
    let built = target_dir.join(WASM_TARGET).join("page");
    let bound = built.join("bound");
    Bindgen::new()
        .input_path(built.join(format!("{}.wasm", package.replace('-', "_"))))
        .out_name(package)
        .no_modules(true)?
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(&bound)?;
    Module::read(sh, &bound, package)
}
