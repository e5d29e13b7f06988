//! Connects `groundsheet-worker` to the browser's messages, blobs and clock.

mod blob_reader;

use crate::browser::files::blob;
use crate::browser::message::{bytes, unwrap, wrap};
use blob_reader::BlobReader;
use gloo::events::EventListener;
use groundsheet_worker::protocol::Reply;
use groundsheet_worker::{FileBytes, Worker};
use std::cell::RefCell;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageChannel, MessageEvent, js_sys};

pub fn listen() {
    std::panic::set_hook(Box::new(|panic| {
        post(&Reply::Crashed(panic.to_string()), [])
    }));
    let worker = Rc::new(RefCell::new(Worker::new(js_sys::Date::now)));

    // Loading goes on in short turns, each a message to ourselves, so questions get in between.
    let turns = MessageChannel::new().unwrap_throw();
    let next_turn = turns.port2();
    let work = Rc::new({
        let worker = Rc::clone(&worker);
        move || {
            let mut worker = worker.borrow_mut();
            let goes_on = worker.take_turn();
            worker.take_updates().for_each(|update| post(&update, []));
            if goes_on {
                next_turn.post_message(&JsValue::NULL).unwrap_throw();
            }
        }
    });
    EventListener::new(&turns.port1(), "message", {
        let work = Rc::clone(&work);
        move |_| work()
    })
    .forget();
    turns.port1().start();

    EventListener::new(&scope(), "message", move |event| {
        let (request, attachments) =
            unwrap(event.unchecked_ref::<MessageEvent>().data()).unwrap_throw();
        let file = |blob: JsValue| FileBytes::new(BlobReader::new(blob.unchecked_into()));
        let files = attachments.into_iter().map(file).collect();
        let was_loading = worker.borrow().is_loading();
        if let Some((reply, answer)) = worker.borrow_mut().handle(request, files) {
            let file = answer.file.map(|file| blob(&file).into());
            post(&reply, [bytes(&answer.value)].into_iter().chain(file));
        }
        if !was_loading {
            work();
        }
    })
    .forget();
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

fn post(reply: &Reply, attachments: impl IntoIterator<Item = JsValue>) {
    scope()
        .post_message(&wrap(reply, attachments))
        .unwrap_throw();
}
