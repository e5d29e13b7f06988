//! Turns Trunk's output into the static site.

use std::path::Path;

use anyhow::Result;
use xshell::Shell;

use crate::page::{APP, Module, NLI, Page, fingerprint};

pub const ONE_FILE: &str = "groundsheet.html";
const INDEX: &str = "index.html";

/// Replaces the files in `directory`, where Trunk left the app's module.
/// It left the model runtime's in `nli`, if that was built.
pub fn assemble(directory: &Path, nli: Option<&Path>) -> Result<()> {
    let sh = Shell::new()?;
    let nli = nli.map(|nli| Module::read(&sh, nli, NLI)).transpose()?;
    let page = Page::read(&sh, Module::read(&sh, directory, APP)?, nli)?;
    sh.change_dir(directory);
    for file in sh.read_dir(".")? {
        sh.remove_path(file)?;
    }

    let mut modules = Vec::new();
    for module in [&page.app].into_iter().chain(&page.nli) {
        sh.write_file(&module.file_name, &module.wasm)?;
        modules.push(&module.file_name);
    }
    let index = page.hosted()?;
    sh.write_file(INDEX, &index)?;
    sh.write_file(ONE_FILE, page.one_file()?)?;

    // The index names or holds every other part, so its hash is the site's version.
    let version = fingerprint(index.as_bytes());
    let service_worker = format!(
        "const VERSION = {version:?};\nconst PAGES = {:?};\nconst MODULES = {modules:?};\n{}",
        [INDEX, ONE_FILE],
        sh.read_file(crate::root().join("app/boot/offline.js"))?,
    );
    Ok(sh.write_file("offline.js", service_worker)?)
}
