//! The optional NLI model: loading it, and grading the answers again with it.

use super::App;
use crate::browser::files::Incoming;
use crate::browser::model::{ModelWorker, Replies};
use crate::browser::{engine, now};
use futures::StreamExt;
use groundsheet_answers::{GradedAnswer, Judgement, MODEL_FILES, ModelReply, ModelRequest};
use groundsheet_worker::questions::GetAnswerRecord;
use leptos::prelude::*;
use leptos::task::spawn_local;
use std::collections::HashMap;
use wasm_bindgen::JsValue;

/// The list is redrawn this often at most while verdicts come in.
const REDRAW_MS: u64 = 300;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum ModelState {
    #[default]
    Absent,
    Loading {
        megabytes: usize,
    },
    Loaded {
        name: String,
    },
}

#[derive(Clone, Copy, Default)]
pub struct Model {
    pub state: RwSignal<ModelState>,
    worker: StoredValue<Option<ModelWorker>, LocalStorage>,
    /// Whoever waits for a reply holds these, so only one request is under way at a time.
    replies: StoredValue<Option<Replies>, LocalStorage>,
    /// By the record's content hash, which a judgement's highlights must fit.
    judgements: StoredValue<HashMap<String, Judgement>>,
}

impl Model {
    /// The judgement behind a row that was graded with the model.
    pub fn judgement(self, row: &GradedAnswer) -> Option<Judgement> {
        self.judgements.read_value().get(&row.content_hash).cloned()
    }

    /// The last reply to a request. `None` if the model was put away meanwhile.
    async fn ask(
        self,
        replies: &mut Replies,
        request: ModelRequest,
        files: Vec<JsValue>,
    ) -> Option<ModelReply> {
        self.worker.read_value().as_ref()?.send(&request, files);
        loop {
            match replies.next().await? {
                ModelReply::Downloaded { megabytes } => {
                    self.state.set(ModelState::Loading { megabytes })
                }
                reply => return self.worker.read_value().is_some().then_some(reply),
            }
        }
    }
}

impl App {
    pub fn download_model(self, name: &str) {
        let name = name.trim().to_owned();
        spawn_local(self.load_model(name.clone(), ModelRequest::Download { name }, Vec::new()));
    }

    pub fn open_model(self, picked: &[Incoming]) {
        let folder = picked
            .first()
            .and_then(|file| Some(file.name.split_once('/')?.0));
        let name = folder.unwrap_or("from a folder").to_owned();
        let blob = |wanted| {
            let file = picked
                .iter()
                .find(|file| file.name == format!("{name}/{wanted}"));
            let blob = file.map(|file| file.blob.clone().into());
            blob.ok_or_else(|| {
                format!(
                    "That folder has no {wanted}. A model is {}.",
                    MODEL_FILES.join(", ")
                )
            })
        };
        if let Some(files) = self.or_complain(MODEL_FILES.into_iter().map(blob).collect()) {
            spawn_local(self.load_model(name.clone(), ModelRequest::Open { name }, files));
        }
    }

    /// Goes back to the rules alone.
    pub fn put_model_away(self) {
        let model = self.answers.model;
        model.worker.set_value(None);
        model.replies.set_value(None);
        model.judgements.write_value().clear();
        model.state.set(ModelState::Absent);
        self.grade_answers();
    }

    async fn load_model(self, name: String, request: ModelRequest, files: Vec<JsValue>) {
        let model = self.answers.model;
        model.state.set(ModelState::Loading { megabytes: 0 });
        let (worker, mut replies) = match ModelWorker::start().await {
            Ok(_) if *model.state.read_untracked() == ModelState::Absent => return,
            Ok(started) => started,
            Err(cause) => return self.model_failed(&cause),
        };
        model.worker.set_value(Some(worker));
        match model.ask(&mut replies, request, files).await {
            Some(ModelReply::Failed(cause)) => self.model_failed(&cause),
            Some(_) => {
                model.state.set(ModelState::Loaded { name });
                model.replies.set_value(Some(replies));
                self.consult_model().await;
            }
            None => {}
        }
    }

    fn model_failed(self, cause: &str) {
        self.complain(format!("The model could not be used: {cause}."));
        self.put_model_away();
    }

    /// Has the model look at every answer that it has not seen, the listed ones first.
    pub(super) async fn consult_model(self) {
        let (answers, model) = (self.answers, self.answers.model);
        let Some(mut replies) = model.replies.write_value().take() else {
            return;
        };
        let mut drawn = now();
        // Files may be added meanwhile, which makes new rows.
        while answers
            .rows
            .read_untracked()
            .iter()
            .any(|row| row.model.is_none())
        {
            let all = 0..answers.rows.read_untracked().len();
            for position in answers.order.get_untracked().into_iter().chain(all) {
                if self.consult_on(position, &mut replies).await.is_none() {
                    return;
                }
                if now() > drawn + REDRAW_MS {
                    drawn = now();
                    answers.rows.notify();
                }
            }
        }
        answers.rows.notify();
        model.replies.set_value(Some(replies));
    }

    /// `None` once the model is gone.
    async fn consult_on(self, position: usize, replies: &mut Replies) -> Option<()> {
        let (rows, model) = (self.answers.rows, self.answers.model);
        let unseen = rows
            .read_untracked()
            .get(position)
            .filter(|row| row.model.is_none())
            .cloned();
        let Some(GradedAnswer { content_hash, .. }) = unseen else {
            return Some(());
        };
        if !model.judgements.read_value().contains_key(&content_hash) {
            let question = GetAnswerRecord {
                position,
                content_hash: content_hash.clone(),
            };
            let Some(record) = engine::ask(question).await.ok()? else {
                return Some(());
            };
            match model
                .ask(replies, ModelRequest::Grade(record), Vec::new())
                .await?
            {
                ModelReply::Graded(judgement) => drop(
                    model
                        .judgements
                        .write_value()
                        .insert(content_hash, judgement),
                ),
                ModelReply::Failed(cause) => self.model_failed(&cause),
                _ => {}
            }
        }
        model.worker.read_value().as_ref()?;
        if let Some(row) = rows.write_untracked().get_mut(position)
            && let Some(judgement) = model.judgement(row)
        {
            row.take_verdict(&judgement);
        }
        Some(())
    }
}
