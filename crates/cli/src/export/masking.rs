//! The `--keep-keys` argument.

use crate::terminal;
use anyhow::Result;
use groundsheet_exchange::Keys;

#[derive(clap::Args)]
pub struct Masking {
    /// Leave the access tokens and private keys that the logs hold unmasked
    #[arg(long)]
    pub keep_keys: bool,
}

impl Masking {
    /// Runs a writer, and says how many keys it masked.
    pub fn apply(&self, write: impl FnOnce(&Keys) -> Result<()>) -> Result<()> {
        let keys = match self.keep_keys {
            true => Keys::kept(),
            false => Keys::masked(),
        };
        write(&keys)?;
        if let Some(summary) = keys.summary() {
            terminal::say(format_args!("note: {summary}"));
        }
        Ok(())
    }
}
