//! The page's end of the line to the worker that holds an NLI model.

use super::describe;
use super::message::{decode, wrap};
use futures::channel::mpsc::{UnboundedReceiver, unbounded};
use gloo::events::EventListener;
use groundsheet_answers::{ModelReply, ModelRequest};
use wasm_bindgen::prelude::*;
use web_sys::{MessageEvent, Worker};

#[wasm_bindgen]
extern "C" {
    /// Fetches or unpacks the model's runtime, and starts it.
    #[wasm_bindgen(js_name = groundsheetNliWorker, catch)]
    async fn start_runtime() -> Result<JsValue, JsValue>;
}

pub type Replies = UnboundedReceiver<ModelReply>;

/// Dropping it frees the model's memory, and ends its replies.
pub struct ModelWorker {
    worker: Worker,
    _listeners: [EventListener; 2],
}

impl ModelWorker {
    pub async fn start() -> Result<(Self, Replies), String> {
        let worker: Worker = start_runtime()
            .await
            .map_err(|error| describe(&error))?
            .unchecked_into();
        let (sender, replies) = unbounded();
        // Nobody listens any more once the model has been put away.
        let pass_on = move |reply| drop(sender.unbounded_send(reply));
        let on_message = EventListener::new(&worker, "message", {
            let pass_on = pass_on.clone();
            move |event| {
                let reply = decode(&event.unchecked_ref::<MessageEvent>().data());
                pass_on(reply.unwrap_or_else(ModelReply::Failed));
            }
        });
        let on_error = EventListener::new(&worker, "error", move |_| {
            pass_on(ModelReply::Failed(
                "it stopped, perhaps for lack of memory".to_owned(),
            ));
        });
        Ok((
            Self {
                worker,
                _listeners: [on_message, on_error],
            },
            replies,
        ))
    }

    pub fn send(&self, request: &ModelRequest, files: Vec<JsValue>) {
        self.worker
            .post_message(&wrap(request, files))
            .unwrap_throw();
    }
}

impl Drop for ModelWorker {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}
