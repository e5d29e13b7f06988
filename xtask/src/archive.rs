//! Makes the release archive for this machine's platform.

use anyhow::Result;
use xshell::cmd;

use crate::build;
use crate::tools::Tools;

const DOCUMENTS: [&str; 3] = ["README.md", "CHANGELOG.md", "LICENSE"];
const COMPLETIONS: [(&str, &str); 4] = [
    ("bash", "groundsheet.bash"),
    ("fish", "groundsheet.fish"),
    ("powershell", "groundsheet.ps1"),
    ("zsh", "_groundsheet"),
];

/// Leaves `target/archive/groundsheet-VERSION-PLATFORM.tar.gz`.
pub fn make(tools: &Tools) -> Result<()> {
    build::everything(tools)?;
    let sh = &tools.shell;
    let platform = cmd!(sh, "rustc --print host-tuple").read()?;
    let name = format!("groundsheet-{}-{platform}", env!("CARGO_PKG_VERSION"));
    sh.remove_path("target/archive")?;
    let stage = sh.create_dir(format!("target/archive/{name}"))?;

    let binary = build::binary();
    sh.copy_file(&binary, &stage)?;
    sh.copy_file(build::one_file(), &stage)?;
    let tracked = cmd!(sh, "git ls-files docs {DOCUMENTS...}").read()?;
    for document in tracked.lines() {
        sh.write_file(stage.join(document), sh.read_binary_file(document)?)?;
    }
    for (shell, file) in COMPLETIONS {
        let script = cmd!(sh, "{binary} completions {shell}").read()?;
        sh.write_file(stage.join("completions").join(file), script + "\n")?;
    }

    let archive = format!("target/archive/{name}.tar.gz");
    cmd!(sh, "tar -czf {archive} -C target/archive {name}").run()?;
    println!("{archive}");
    Ok(())
}
