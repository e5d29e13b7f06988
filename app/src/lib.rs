//! One WebAssembly module serves both threads. The scripts in `app/boot` call
//! [`start_page`] on the main thread and [`start_worker`] in the worker.

use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent, Worker, js_sys};

/// Mounts the page. Messages may be posted to `worker` at once.
#[wasm_bindgen]
pub fn start_page(worker: Worker) {
    let (reply, set_reply) = signal(None);
    let listener = Closure::<dyn Fn(MessageEvent)>::new(move |event: MessageEvent| {
        set_reply.set(event.data().as_string());
    });
    worker.set_onmessage(Some(listener.into_js_value().unchecked_ref()));
    worker.post_message(&"groundsheet".into()).unwrap_throw();

    if let Some(loading) = document().get_element_by_id("loading") {
        loading.remove();
    }
    mount_to_body(move || view! { <h1>{reply}</h1> });
}

/// Starts the worker. Its message handler must be in place when this returns.
#[wasm_bindgen]
pub fn start_worker() {
    let scope = || js_sys::global().unchecked_into::<DedicatedWorkerGlobalScope>();
    let echo = Closure::<dyn Fn(MessageEvent)>::new(move |event: MessageEvent| {
        scope().post_message(&event.data()).unwrap_throw();
    });
    scope().set_onmessage(Some(echo.into_js_value().unchecked_ref()));
}
