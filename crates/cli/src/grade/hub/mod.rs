//! Fetches a model from a Hugging Face hub, once.
//!
//! The `hf-hub` crate sets no time limit on a download and brings a second HTTP stack, so this
//! follows the conventions of the hub's clients with the one that is here already.

use super::progress_bar;
use crate::{output, terminal, tls};
use anyhow::{Context, Result, anyhow, bail};
use groundsheet_answers::{MODEL_FILES, hub_url, refuse_web_page};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{SyncSender, sync_channel};
use std::time::Duration;
use std::{fs, thread};
use ureq::http::{Response, Uri};
use ureq::{Agent, Body};

const MOST_REDIRECTS: usize = 10;

/// The contents of the [`MODEL_FILES`].
pub type Files = [Vec<u8>; 3];

#[derive(Clone)]
pub struct Hub {
    pub endpoint: String,
    pub token: Option<String>,
    /// How long the hub may stay silent.
    pub patience: Duration,
    pub cache: PathBuf,
}

enum Progress {
    Length(u64),
    Bytes(Vec<u8>),
    End(Result<()>),
}

impl Hub {
    /// Opens the cached model, or else fetches it. Only files that opened stay in the cache.
    pub fn open<T>(&self, model: &str, open: impl Fn(Files) -> Result<T>) -> Result<T> {
        let urls = MODEL_FILES
            .iter()
            .map(|file| hub_url(&self.endpoint, model, file));
        let urls: Vec<_> = urls.collect::<Option<_>>().with_context(|| {
            format!("{model}: no such folder, and not a name of the form owner/model")
        })?;
        let folder = self.cache.join(model);
        if let Ok(cached) = read_folder(&folder).and_then(&open) {
            return Ok(cached);
        }
        terminal::say(format_args!("Downloading {model} to {}", folder.display()));
        let mut files = Files::default();
        for (bytes, url) in files.iter_mut().zip(&urls) {
            *bytes = self.download(url).with_context(|| {
                format!("{model}: no such folder, and {url} could not be fetched")
            })?;
        }
        let opened = open(files.clone()).with_context(|| model.to_owned())?;
        fs::create_dir_all(&folder).with_context(|| folder.display().to_string())?;
        for (bytes, file) in files.iter().zip(MODEL_FILES) {
            output::write_file(&folder.join(file), |out| Ok(out.write_all(bytes)?))?;
        }
        Ok(opened)
    }

    /// `ureq` can limit the time for a whole body but not for a pause in it, so a thread reads.
    fn download(&self, url: &str) -> Result<Vec<u8>> {
        let (sender, receiver) = sync_channel(16);
        let (hub, url) = (self.clone(), url.to_owned());
        thread::spawn(move || {
            sender
                .send(Progress::End(hub.stream(&url, &sender)))
                .is_ok()
        });
        let bar = progress_bar(0, "{wide_bar} {bytes}/{total_bytes}")
            .with_finish(indicatif::ProgressFinish::AndClear);
        let mut file = Vec::new();
        loop {
            let progress = receiver.recv_timeout(self.patience).map_err(|_| {
                let seconds = self.patience.as_secs_f32();
                anyhow!(
                    "nothing came for {seconds} seconds; HF_HUB_DOWNLOAD_TIMEOUT sets this limit"
                )
            })?;
            match progress {
                Progress::Length(length) => bar.set_length(length),
                Progress::Bytes(bytes) => file.extend(bytes),
                Progress::End(result) => break result?,
            }
            bar.set_position(file.len() as u64);
        }
        refuse_web_page(&file).map_err(anyhow::Error::msg)?;
        Ok(file)
    }

    fn stream(&self, url: &str, progress: &SyncSender<Progress>) -> Result<()> {
        let body = self.get(url)?.into_body();
        progress.send(Progress::Length(body.content_length().unwrap_or(0)))?;
        let (mut body, mut buffer) = (body.into_reader(), vec![0; 1 << 16]);
        loop {
            match body.read(&mut buffer)? {
                0 => return Ok(()),
                length => progress.send(Progress::Bytes(buffer[..length].to_vec()))?,
            }
        }
    }

    /// Follows redirects itself, so that the token goes to the hub's own origin and no other.
    fn get(&self, url: &str) -> Result<Response<Body>> {
        let config = Agent::config_builder().tls_config(tls::config());
        let agent = config
            .max_redirects(0)
            .http_status_as_error(false)
            .build()
            .new_agent();
        let (hub, mut url) = (origin(&self.endpoint)?, url.to_owned());
        for _ in 0..MOST_REDIRECTS {
            let (host, mut request) = (origin(&url)?, agent.get(&url));
            if let Some(token) = self.token.as_ref().filter(|_| host == hub) {
                request = request.header("authorization", format!("Bearer {token}"));
            }
            let response = request.call()?;
            let (status, location) = (response.status(), response.headers().get("location"));
            url = match (status.as_u16(), location.map(|to| to.to_str()).transpose()?) {
                (200, _) => return Ok(response),
                (301..=308, Some(path)) if path.starts_with('/') => host + path,
                (301..=308, Some(elsewhere)) => elsewhere.to_owned(),
                (401 | 403, _) => bail!(
                    "the hub answered {status}; check the name, and HF_TOKEN if the model is private or gated"
                ),
                _ => bail!("the hub answered {status}"),
            };
        }
        bail!("the hub redirects without end")
    }
}

pub fn read_folder(folder: &Path) -> Result<Files> {
    let [config, tokenizer, weights] = MODEL_FILES.map(|file| {
        let path = folder.join(file);
        fs::read(&path).with_context(|| path.display().to_string())
    });
    Ok([config?, tokenizer?, weights?])
}

/// The scheme, host and port.
fn origin(url: &str) -> Result<String> {
    let uri: Uri = url.parse()?;
    let (scheme, authority) = uri
        .scheme()
        .zip(uri.authority())
        .context("that is no web address")?;
    Ok(format!("{scheme}://{authority}"))
}

#[cfg(test)]
mod tests;
