//! Results going out, as downloads.

use super::App;
use super::storage::Work;
use crate::browser::files::{blob, fetch, save};
use crate::browser::{describe, dom, engine};
use crate::protocol::{FileName, Question};
use groundsheet_exchange::{Choice, adjudication_json};
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

#[wasm_bindgen]
extern "C" {
    /// The one-file app as it was before it drew anything.
    #[wasm_bindgen(js_name = groundsheetSource)]
    fn own_source() -> JsValue;
}

impl App {
    /// Saves the adjudication file. It needs neither storage nor the worker, so it always works.
    pub fn download(self) {
        let (name, json) = self.desk.with_untracked(|desk| {
            (
                adjudication_name(desk.rater()),
                adjudication_json(desk.log()),
            )
        });
        save(&name, &blob(json.as_bytes()));
        let downloaded = std::mem::take(&mut *self.undownloaded.write());
        self.keep(downloaded.into_iter().map(Work::Event), true);
    }

    /// Saves the file that the worker answers this question with.
    pub fn save_answer(self, question: Question) {
        spawn_local(async move {
            self.or_complain(save_file(question, Vec::new()).await);
        });
    }

    pub fn save_as_one_file(self, choice: Choice) {
        spawn_local(async move {
            let saved =
                async { save_file(Question::Pack(choice), vec![app_source().await?]).await };
            self.or_complain(saved.await);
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

async fn save_file(question: Question, attachments: Vec<JsValue>) -> Result<(), String> {
    let (FileName(name), file) = engine::exchange(question, attachments).await?;
    save(&name, file.unchecked_ref());
    Ok(())
}

async fn app_source() -> Result<JsValue, String> {
    if dom::is_one_file() {
        return Ok(own_source());
    }
    let file = fetch("groundsheet.html").await?;
    JsFuture::from(file.blob.text())
        .await
        .map_err(|error| describe(&error))
}
