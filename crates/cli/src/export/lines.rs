//! What the lines of a corpus hold.

use super::Masking;
use crate::input::Scan;
use anyhow::Result;
use groundsheet_exchange::{CorpusFormat, write_corpus};
use std::io::Write;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// OpenAI chat with `tool_calls` and `tools`, for a trainer
    Messages,
    /// As `import` prints them, without the answer key
    Sessions,
    /// Each record as it came
    Original,
}

#[derive(clap::Args)]
pub struct CorpusLines {
    /// What each line holds
    #[arg(long, default_value = "sessions")]
    format: Format,
    #[command(flatten)]
    masking: Masking,
}

impl CorpusLines {
    pub fn write(
        &self,
        out: &mut dyn Write,
        scan: &Scan,
        admitted: impl Fn(&str) -> bool,
    ) -> Result<()> {
        self.masking.apply(|keys| match self.format {
            Format::Messages => write_corpus(out, scan, admitted, CorpusFormat::Messages, keys),
            Format::Sessions => write_corpus(out, scan, admitted, CorpusFormat::Sessions, keys),
            Format::Original => scan.map_originals(
                |position| admitted(&scan.join.plan(position).id),
                |json| keys.json(json + "\n"),
                |line| Ok(out.write_all(&line)?),
            ),
        })
    }
}
