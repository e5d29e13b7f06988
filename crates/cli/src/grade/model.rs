//! Finds an NLI model in a folder, or fetches it from a hub once.

use super::progress_bar;
use crate::{output, terminal, tls};
use anyhow::{Context, Result};
use groundsheet_answers::{DEFAULT_HUB, MODEL_FILES, hub_url};
use groundsheet_nli::CrossEncoder;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs, io};
use ureq::Agent;

const PATIENCE: Duration = Duration::from_secs(120);

pub fn load(model: &str) -> Result<CrossEncoder> {
    let folder = if Path::new(model).is_dir() {
        PathBuf::from(model)
    } else {
        fetch(model)?
    };
    let [config, tokenizer, weights] = MODEL_FILES.map(|file| {
        let path = folder.join(file);
        fs::read(&path).with_context(|| path.display().to_string())
    });
    CrossEncoder::load(model, [config?, tokenizer?, weights?])
        .with_context(|| folder.display().to_string())
}

/// The folder in the cache that holds the model, once what it lacked is downloaded.
fn fetch(model: &str) -> Result<PathBuf> {
    let hub = env::var("HF_ENDPOINT").unwrap_or_else(|_| DEFAULT_HUB.to_owned());
    let cache = dirs::cache_dir().context("there is no cache folder; give --nli a folder")?;
    let folder = cache.join("groundsheet/models").join(model);
    for file in MODEL_FILES {
        let url = hub_url(&hub, model, file).with_context(|| {
            format!("{model}: no such folder, and not a name of the form owner/model")
        })?;
        if !folder.join(file).is_file() {
            download(&url, &folder, file).with_context(|| {
                format!("{model}: no such folder, and {url} could not be fetched")
            })?;
        }
    }
    Ok(folder)
}

/// A download that breaks off leaves no file behind.
fn download(url: &str, folder: &Path, file: &str) -> Result<()> {
    let config = Agent::config_builder()
        .tls_config(tls::config())
        .timeout_connect(Some(PATIENCE))
        .timeout_recv_response(Some(PATIENCE));
    let body = config.build().new_agent().get(url).call()?.into_body();
    terminal::say(format_args!("Downloading {url} to {}", folder.display()));
    let progress = progress_bar(
        body.content_length().unwrap_or(0),
        "{wide_bar} {bytes}/{total_bytes}",
    );
    fs::create_dir_all(folder)?;
    let mut body = progress.wrap_read(body.into_reader());
    output::write_file(&folder.join(file), |out| {
        Ok(io::copy(&mut body, out).map(drop)?)
    })?;
    progress.finish_and_clear();
    Ok(())
}
