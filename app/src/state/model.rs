//! The optional NLI model: loading it, and grading the answers again with it.

use super::App;
use crate::browser::files::Incoming;
use crate::browser::model::{ModelWorker, Replies};
use crate::browser::{engine, now};
use futures::StreamExt;
use groundsheet_answers::{MODEL_FILES, ModelReply, ModelRequest};
use groundsheet_worker::protocol::Request;
use groundsheet_worker::questions::{ForModel, NextForModel, TakeJudgement};
use leptos::prelude::*;
use leptos::task::spawn_local;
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
    /// How many answers the model has yet to see.
    pub left: RwSignal<usize>,
    worker: StoredValue<Option<ModelWorker>, LocalStorage>,
    /// Whoever waits for a reply holds these, so only one request is under way at a time.
    replies: StoredValue<Option<Replies>, LocalStorage>,
    pub(super) graded_the_open_answer: Trigger,
}

impl Model {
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
        model.state.set(ModelState::Absent);
        engine::send(&Request::ForgetModel, []);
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
                model.left.set(self.contents.read_untracked().answers);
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

    /// Has the model look at every answer that it has not seen, from the open one on.
    pub(super) async fn consult_model(self) {
        let model = self.answers.model;
        let Some(mut replies) = model.replies.write_value().take() else {
            return;
        };
        let mut drawn = now();
        loop {
            let from = self.open_answer().unwrap_or_default();
            let next = self
                .or_complain(engine::ask(NextForModel { from }).await)
                .flatten();
            if next.is_none() || now() > drawn + REDRAW_MS {
                drawn = now();
                self.desk.notify();
                self.list.rearrange();
            }
            model.left.set(next.as_ref().map_or(0, |next| next.left));
            let Some(next) = next else { break };
            if self.consult_on(next, &mut replies).await.is_none() {
                return;
            }
        }
        model.replies.set_value(Some(replies));
    }

    fn open_answer(self) -> Option<usize> {
        let position = self.list.open.get_untracked()?;
        self.desk.read_untracked().answer_index(position)
    }

    /// `None` once the model is gone.
    async fn consult_on(self, next: ForModel, replies: &mut Replies) -> Option<()> {
        let (model, ForModel { index, record, .. }) = (self.answers.model, next);
        let content_hash = record.content_hash();
        let judgement = match model
            .ask(replies, ModelRequest::Grade(record), Vec::new())
            .await?
        {
            ModelReply::Graded(judgement) => judgement,
            ModelReply::Failed(cause) => {
                self.model_failed(&cause);
                return None;
            }
            _ => return Some(()),
        };
        let question = TakeJudgement {
            index,
            content_hash,
            judgement,
        };
        if let Some(row) = engine::ask(question).await.ok()? {
            self.desk.write_untracked().regrade(row);
        }
        if self.open_answer() == Some(index) {
            model.graded_the_open_answer.notify();
        }
        Some(())
    }
}
