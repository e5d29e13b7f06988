//! The worker: it holds the transcripts, and does all parsing and verifying.

mod answers;
mod blob_reader;
mod headings;
mod loader;
mod questions;
mod report;
mod shelf;

use crate::protocol::{Reply, Request, unwrap, wrap};
use gloo::events::EventListener;
use loader::Loader;
use std::cell::RefCell;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageChannel, MessageEvent, js_sys};

pub fn listen() {
    std::panic::set_hook(Box::new(|panic| {
        post(&Reply::Crashed(panic.to_string()), [])
    }));
    let loader = Rc::new(RefCell::new(Loader::default()));

    // Loading goes on in short turns, each a message to ourselves, so questions get in between.
    let turns = MessageChannel::new().unwrap_throw();
    let next_turn = turns.port2();
    let work = Rc::new({
        let loader = Rc::clone(&loader);
        move || {
            if loader.borrow_mut().take_turn() {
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
        let was_busy = loader.borrow().is_busy();
        handle(&mut loader.borrow_mut(), request, attachments);
        if !was_busy {
            work();
        }
    })
    .forget();
}

fn handle(loader: &mut Loader, request: Request, attachments: Vec<JsValue>) {
    match request {
        Request::Begin { study } => *loader = Loader::for_study(study),
        Request::Load(files) => {
            loader.add(
                files
                    .into_iter()
                    .zip(attachments.into_iter().map(JsCast::unchecked_into)),
            );
        }
        Request::Remove { key } => loader.remove(&key),
        Request::SetOptions(options) => loader.set_options(options),
        Request::Events(events) => loader.log.extend(events),
        Request::Ask { ticket, question } => {
            let answer = questions::answer(loader, question, attachments);
            let failure = answer.as_ref().err().cloned();
            post(
                &Reply::Answer { ticket, failure },
                answer.unwrap_or_default(),
            );
        }
    }
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

fn post(reply: &Reply, attachments: impl IntoIterator<Item = JsValue>) {
    scope()
        .post_message(&wrap(reply, attachments))
        .unwrap_throw();
}
