//! `groundsheet open`: a private pack, shown in the user's browser.

use crate::bundle::Contents;
use crate::exit::Exit;
use crate::pack::App;
use crate::{output, terminal};
use anyhow::{Context, Result};
use groundsheet_exchange::{Favour, Keys, write_pack};
use groundsheet_verifier::content_hash;
use std::fs::{self, DirBuilder, DirEntry};
use std::io::{self, Write};
use std::path::{self, Path, PathBuf};
use std::time::Duration;

/// A pack has to outlive this process, since the browser reads it again on every reload.
const KEPT_FOR: Duration = Duration::from_secs(7 * 24 * 60 * 60);

const SNAP_BROWSERS: [&str; 5] = ["firefox", "chromium", "brave", "opera", "vivaldi"];

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    contents: Contents,
    #[command(flatten)]
    app: App,
}

pub fn run(args: &Args) -> Result<Exit> {
    let html = args.app.html()?;
    let bundle = args.contents.read()?;
    let exit = bundle.scan.report();
    let folder = private_folder()?;
    remove_old_packs(&folder);
    let pack = folder.join(name_for(&args.contents.inputs.paths, bundle.is_blind())?);
    output::write_file(&pack, |out| {
        // It never leaves the machine, so it shows the logs as they are.
        write_pack(out, &html, |out| {
            bundle.write(out, &Keys::kept(), Favour::Speed)
        })
    })?;
    let pack = pack.to_string_lossy();
    writeln!(io::stdout(), "{}", terminal::safe(&pack))?;
    webbrowser::open(&pack).with_context(|| format!("no browser started; open {pack} yourself"))?;
    Ok(exit)
}

fn private_folder() -> Result<PathBuf> {
    let folder = match dirs::home_dir().filter(|home| has_snap_browser(home)) {
        Some(home) => home.join("groundsheet-open"),
        None => dirs::cache_dir()
            .context("you have no cache folder; use `pack` instead")?
            .join("groundsheet")
            .join("open"),
    };
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    let made = builder.recursive(true).create(&folder);
    made.with_context(|| format!("cannot make {}", folder.display()))?;
    Ok(folder)
}

/// A snap may read the home folder, but none of its hidden folders, such as `.cache`.
fn has_snap_browser(home: &Path) -> bool {
    let places = [home.join("snap"), PathBuf::from("/snap/bin")];
    let is_installed = |name: &&str| places.iter().any(|place| place.join(name).exists());
    SNAP_BROWSERS.iter().any(is_installed)
}

/// The same paths give the same name, because Firefox keeps a local page's stored labels by its path.
fn name_for(paths: &[PathBuf], blind: bool) -> Result<String> {
    let whole = |path: &PathBuf| path.canonicalize().or_else(|_| path::absolute(path));
    let mut paths = paths.iter().map(whole).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    let names: Vec<_> = paths.iter().map(|path| path.to_string_lossy()).collect();
    let hash = content_hash(names.iter().map(|name| &**name)).replace(':', "-");
    Ok(format!("{hash}{}.html", if blind { "-blind" } else { "" }))
}

fn remove_old_packs(folder: &Path) {
    let age = |entry: &DirEntry| entry.metadata().ok()?.modified().ok()?.elapsed().ok();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        // The folder may be in plain sight, and hold the user's own files too.
        let name = entry.file_name().to_string_lossy().into_owned();
        let is_pack = name.starts_with("v1-") && name.ends_with(".html");
        if is_pack && age(&entry).is_some_and(|age| age > KEPT_FOR) {
            // One that cannot be removed now is tried again next time.
            let _ = fs::remove_file(entry.path());
        }
    }
}
