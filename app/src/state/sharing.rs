//! Results going out, as downloads.

use super::App;
use super::storage::Work;
use crate::browser::files::{blob, fetch, save};
use crate::browser::{describe, dom, engine};
use groundsheet_exchange::{Choice, adjudication_json};
use groundsheet_worker::questions::{Download, Question, SavePack};
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

#[wasm_bindgen]
extern "C" {
    /// The one-file app as it was before it drew anything.
    #[wasm_bindgen(js_name = groundsheetSource)]
    fn own_source() -> String;
}

impl App {
    /// Saves the adjudication file. It needs neither storage nor the worker, so it always works.
    pub fn download(self) {
        let (name, json) = self.desk.with_untracked(|desk| {
            (
                adjudication_name(desk.rater()),
                adjudication_json(desk.log(), &self.contents.read_untracked().gate),
            )
        });
        save(&name, &blob(json.as_bytes()));
        let downloaded = std::mem::take(&mut *self.undownloaded.write());
        self.keep(downloaded.into_iter().map(Work::Event), true);
    }

    /// Saves the file that the worker answers this question with.
    pub fn save(self, question: impl Question<Answer = Download> + 'static) {
        spawn_local(async move {
            if let Some(Some(notice)) = self.or_complain(engine::download(question).await) {
                self.say(notice);
            }
        });
    }

    pub fn save_as_one_file(self, mut choice: Choice) {
        choice.shown_under = Some(self.list.policy.get_untracked());
        spawn_local(async move {
            if let Some(app_html) = self.or_complain(app_source().await) {
                self.save(SavePack { choice, app_html });
            }
        });
    }
}

/// Named after the rater, so that colleagues' files do not overwrite each other in a shared folder.
fn adjudication_name(rater: &str) -> String {
    let rater: String = rater
        .chars()
        .filter(|letter| letter.is_alphanumeric() || "-_".contains(*letter))
        .collect();
    let dot = if rater.is_empty() { "" } else { "." };
    format!("adjudication{dot}{rater}.json")
}

async fn app_source() -> Result<String, String> {
    if dom::is_one_file() {
        return Ok(own_source());
    }
    let file = fetch("groundsheet.html").await?;
    let text = JsFuture::from(file.blob.text()).await;
    let text = text.map_err(|error| describe(&error))?;
    Ok(text.as_string().unwrap_or_default())
}
