//! Finds an NLI model in a folder, or on a hub.

use super::hub::{Hub, read_folder};
use anyhow::{Context, Result};
use groundsheet_answers::{DEFAULT_HUB, PATIENCE_SECONDS};
use groundsheet_nli::CrossEncoder;
use std::env;
use std::path::Path;
use std::time::Duration;

pub fn load(model: &str) -> Result<CrossEncoder> {
    let open = |files| Ok(CrossEncoder::load(model, files)?);
    match Path::new(model) {
        folder if folder.is_dir() => open(read_folder(folder)?).with_context(|| model.to_owned()),
        _ => configured_hub()?.open(model, open),
    }
}

/// By the variables that the hub's own clients read.
fn configured_hub() -> Result<Hub> {
    let set = |name| env::var(name).ok().filter(|value| !value.trim().is_empty());
    let cache = dirs::cache_dir().context("there is no cache folder; give --nli a folder")?;
    let seconds = set("HF_HUB_DOWNLOAD_TIMEOUT").and_then(|seconds| seconds.parse().ok());
    Ok(Hub {
        endpoint: set("HF_ENDPOINT").unwrap_or_else(|| DEFAULT_HUB.to_owned()),
        token: set("HF_TOKEN").map(|token| token.trim().to_owned()),
        patience: Duration::from_secs(seconds.unwrap_or(PATIENCE_SECONDS.into())),
        cache: cache.join("groundsheet/models"),
    })
}
