//! Leaves the one-file app at `$OUT_DIR/groundsheet.html`, for `open` and `pack`.
//!
//! `GROUNDSHEET_PAGE` names a page that is already built, or is empty to ask for none.
//! Without it a release build, such as `cargo install`, builds the page itself.
//! With no page the file is empty, and the two commands say what is missing.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

const PAGE: &str = "GROUNDSHEET_PAGE";

/// Folders and files of the workspace that go into the page.
const PAGE_SOURCES: [&str; 6] = [
    "app",
    "crates",
    "public",
    "xtask",
    "index.html",
    "Cargo.lock",
];

/// Settings of the outer build that would be wrong for WebAssembly.
const OUTER_SETTINGS: [&str; 6] = [
    "CARGO_BUILD_TARGET",
    "CARGO_CFG_",
    "CARGO_ENCODED_RUSTFLAGS",
    "CARGO_FEATURE_",
    "RUSTC_WORKSPACE_WRAPPER",
    "RUSTFLAGS",
];

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    println!("cargo::rerun-if-env-changed={PAGE}");
    let page = PathBuf::from(env::var("OUT_DIR")?).join("groundsheet.html");
    match env::var_os(PAGE).map(PathBuf::from) {
        Some(built) if !built.as_os_str().is_empty() => {
            watch(&built);
            fs::copy(&built, &page).map_err(|error| format!("{}: {error}", built.display()))?;
        }
        None if env::var("PROFILE")? == "release" && has_wasm_target()? => build(&page)?,
        _ => fs::write(&page, "")?,
    }
    Ok(())
}

fn has_wasm_target() -> Result<bool> {
    let output = Command::new(env::var("RUSTC")?)
        .args(["--print=target-libdir", "--target=wasm32-unknown-unknown"])
        .output()?;
    let library = PathBuf::from(String::from_utf8(output.stdout)?.trim());
    watch(&library);
    // pip shows no warnings, so its user would never learn what to run.
    let add = ["target", "add", "wasm32-unknown-unknown"];
    let is_added = || Command::new("rustup").args(add).status().is_ok() && library.is_dir();
    if !library.is_dir() && !is_added() {
        println!(
            "cargo::warning=`open` and `pack` need the page: \
             run `rustup target add wasm32-unknown-unknown` and build again"
        );
    }
    Ok(library.is_dir())
}

/// Runs `cargo xtask one-file` in folders of its own, since the outer Cargo holds a lock on the usual ones.
fn build(page: &Path) -> Result<()> {
    let workspace = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?).join("../..");
    for source in PAGE_SOURCES {
        watch(&workspace.join(source));
    }
    let kept = env::vars_os().filter(|(name, _)| {
        let name = name.to_string_lossy();
        !OUTER_SETTINGS.iter().any(|prefix| name.starts_with(prefix))
    });
    let scratch = page.with_file_name("page");
    let status = Command::new(env::var("CARGO")?)
        .current_dir(workspace)
        .env_clear()
        .envs(kept)
        .env("CARGO_TARGET_DIR", &scratch)
        .env("CARGO_BUILD_BUILD_DIR", &scratch)
        .args(["run", "--locked", "--profile=xtask", "--package=xtask"])
        .args(["--features=one-file", "--", "one-file", "--target-dir"])
        .args([&scratch, page])
        .status()?;
    if !status.success() {
        return Err(
            format!("the page did not build; to do without it, set {PAGE} to nothing").into(),
        );
    }
    Ok(())
}

fn watch(path: &Path) {
    println!("cargo::rerun-if-changed={}", path.display());
}
