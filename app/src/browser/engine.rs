//! The page's end of the line to the worker.

use super::files;
use super::message::{decode, unwrap, wrap};
use futures::channel::oneshot;
use gloo::events::EventListener;
use groundsheet_worker::protocol::{Reply, Request, Update};
use groundsheet_worker::questions::{AnyQuestion, Download, Question};
use serde::de::DeserializeOwned;
use std::cell::RefCell;
use std::collections::HashMap;
use wasm_bindgen::prelude::*;
use web_sys::{ErrorEvent, MessageEvent, Worker};

type Answer = Result<Vec<JsValue>, String>;

const STOPPED: &str = "The part of the page that reads files has stopped";

#[derive(Default)]
struct Engine {
    /// `None` once it has crashed.
    worker: Option<Worker>,
    study: u32,
    last_ticket: u32,
    waiting: HashMap<u32, oneshot::Sender<Answer>>,
}

thread_local! {
    static ENGINE: RefCell<Engine> = RefCell::default();
}

pub fn connect(
    worker: Worker,
    on_update: impl Fn(Update) + 'static,
    on_crash: impl Fn(String) + Copy + 'static,
) {
    let crash = move |cause: String| {
        if ENGINE.take().worker.inspect(Worker::terminate).is_some() {
            on_crash(format!("{STOPPED}, perhaps for lack of memory ({cause})."));
        }
    };
    EventListener::new(&worker, "error", move |event| {
        event.prevent_default();
        crash(event.dyn_ref().map(ErrorEvent::message).unwrap_or_default());
    })
    .forget();
    EventListener::new(&worker, "message", move |event| {
        match unwrap(event.unchecked_ref::<MessageEvent>().data()) {
            Ok((Reply::Answer { ticket, failure }, attachments)) => {
                if let Some(asker) = ENGINE.with_borrow_mut(|engine| engine.waiting.remove(&ticket))
                {
                    // The asker may have stopped waiting.
                    let _ = asker.send(failure.map_or(Ok(attachments), Err));
                }
            }
            Ok((Reply::Update { study, update }, _)) => {
                if ENGINE.with_borrow(|engine| engine.study == study) {
                    on_update(update);
                }
            }
            Ok((Reply::Crashed(cause), _)) | Err(cause) => crash(cause),
        }
    })
    .forget();
    ENGINE.with_borrow_mut(|engine| engine.worker = Some(worker));
}

/// Empties the worker, and returns the number that [`is_current`] knows the new study by.
pub fn begin_study() -> u32 {
    let study = ENGINE.with_borrow_mut(|engine| {
        engine.study += 1;
        engine.study
    });
    send(&Request::Begin { study }, []);
    study
}

pub fn is_current(study: u32) -> bool {
    ENGINE.with_borrow(|engine| engine.study == study)
}

pub fn send(request: &Request, attachments: impl IntoIterator<Item = JsValue>) {
    if let Some(worker) = ENGINE.with_borrow(|engine| engine.worker.clone()) {
        worker
            .post_message(&wrap(request, attachments))
            .unwrap_throw();
    }
}

pub async fn ask<Q: Question<Answer: DeserializeOwned>>(question: Q) -> Result<Q::Answer, String> {
    decode(&exchange(question.into()).await?[0])
}

/// Saves the file that the worker answers with, and says what was masked in it, if anything.
pub async fn download(
    question: impl Question<Answer = Download>,
) -> Result<Option<String>, String> {
    let parts = exchange(question.into()).await?;
    let (name, masked): (String, Option<String>) = decode(&parts[0])?;
    files::save(&name, parts[1].unchecked_ref());
    Ok(masked.map(|masked| format!("Saved {name}, with {masked}.")))
}

async fn exchange(question: AnyQuestion) -> Answer {
    let (sender, receiver) = oneshot::channel();
    let ticket = ENGINE.with_borrow_mut(|engine| {
        engine.last_ticket += 1;
        if engine.worker.is_some() {
            engine.waiting.insert(engine.last_ticket, sender);
        } else {
            drop(sender);
        }
        engine.last_ticket
    });
    let question = Box::new(question);
    send(&Request::Ask { ticket, question }, []);
    receiver.await.map_err(|_| format!("{STOPPED}."))?
}
