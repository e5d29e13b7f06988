//! Turns Trunk's output into the static site.

use std::path::Path;

use anyhow::Result;
use sha2::{Digest, Sha256};
use xshell::Shell;

use crate::page::{Module, Page};

pub const ONE_FILE: &str = "groundsheet.html";
const INDEX: &str = "index.html";

/// Replaces the files in `directory`, where Trunk left the app's module.
pub fn assemble(directory: &Path) -> Result<()> {
    let sh = Shell::new()?;
    let page = Page::read(&sh, Module::read(&sh, directory, "groundsheet-app")?)?;
    sh.change_dir(directory);
    for file in sh.read_dir(".")? {
        sh.remove_path(file)?;
    }

    let wasm = format!("groundsheet-{}.wasm", fingerprint(&page.app.wasm));
    let index = page.hosted(&wasm)?;
    sh.write_file(&wasm, &page.app.wasm)?;
    sh.write_file(INDEX, &index)?;
    sh.write_file(ONE_FILE, page.one_file()?)?;

    // The index names or holds every other part, so its hash is the site's version.
    let version = fingerprint(index.as_bytes());
    let service_worker = format!(
        "const VERSION = {version:?};\nconst PAGES = {:?};\nconst MODULES = {:?};\n{}",
        [INDEX, ONE_FILE],
        [wasm],
        sh.read_file(crate::root().join("app/boot/offline.js"))?,
    );
    Ok(sh.write_file("offline.js", service_worker)?)
}

fn fingerprint(bytes: &[u8]) -> String {
    format!("{:.16x}", Sha256::digest(bytes))
}
