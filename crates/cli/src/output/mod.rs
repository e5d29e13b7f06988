//! Where results go.

mod draft;

pub use draft::draft_of;
pub use groundsheet_exchange::json_line;

use crate::input::Scan;
use anyhow::{Context, Result, bail};
use std::fs::{self, File};
use std::io::{self, BufWriter, IsTerminal, StdoutLock, Write};
use std::path::{Path, PathBuf};

pub type Stdout = BufWriter<StdoutLock<'static>>;

/// Buffered standard output. Flush it, so that a failed write is noticed.
pub fn stdout() -> Stdout {
    BufWriter::with_capacity(1 << 16, io::stdout().lock())
}

/// The `--out` argument.
#[derive(clap::Args)]
pub struct Destination {
    /// Write to this file instead of standard output
    #[arg(short, long, alias = "output", value_name = "FILE")]
    out: Option<PathBuf>,
}

impl Destination {
    pub fn file(&self) -> Option<&Path> {
        self.out.as_deref().filter(|path| *path != "-")
    }

    /// For output that nobody would want on their screen.
    pub fn refuse_terminal(&self) -> Result<()> {
        if self.file().is_none() && io::stdout().is_terminal() {
            bail!("this is not for reading in a terminal; name a file with --out");
        }
        Ok(())
    }

    /// Writes what `fill` gives, but never over an input.
    pub fn write(
        &self,
        scan: &Scan,
        fill: impl FnOnce(&mut dyn Write) -> Result<()>,
    ) -> Result<()> {
        let Some(path) = self.file() else {
            return buffered(io::stdout().lock(), fill);
        };
        scan.protect(path)?;
        write_file(path, fill)
    }

    /// [`write`](Self::write) for text, which a terminal shows without obeying it.
    pub fn write_text(&self, scan: &Scan, bytes: &[u8]) -> Result<()> {
        self.write(scan, |out| {
            if self.file().is_some() || !io::stdout().is_terminal() {
                return Ok(out.write_all(bytes)?);
            }
            let text = String::from_utf8_lossy(bytes);
            Ok(write!(
                out,
                "{}",
                groundsheet_exchange::visible(&text, &['\n', '\t'])
            )?)
        })
    }
}

/// Replaces a file only once all of its new content is written.
pub fn write_file(path: &Path, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let write = || {
        let old = fs::metadata(path).ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return buffered(File::create(path)?, fill);
        }
        // A link keeps pointing at the file.
        let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let mut draft = draft_of(&path)?;
        if let Some(old) = old {
            draft.as_file().set_permissions(old.permissions())?;
        }
        buffered(draft.as_file_mut(), fill)?;
        draft.persist(path).map_err(|failure| failure.error)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

fn buffered(out: impl Write, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, out);
    fill(&mut out)?;
    Ok(out.flush()?)
}
