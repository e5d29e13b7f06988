//! One WebAssembly module serves both threads. The scripts in `app/boot` call
//! [`start_page`] on the main thread and [`start_worker`] in the worker.

mod browser;
mod state;
mod views;
mod worker;

use gloo::timers::callback::Timeout;
use leptos::prelude::*;
use wasm_bindgen::prelude::*;

/// Mounts the page. Messages may be posted to `worker` at once.
#[wasm_bindgen]
pub fn start_page(worker: web_sys::Worker) {
    mount_to_body(move || {
        provide_context(state::App::start(worker));
        // Drawing waits a turn, so that the worker is given its first job before it and not after.
        let draws = RwSignal::new(false);
        Timeout::new(0, move || {
            browser::dom::find("#loading").inspect(|loading| loading.remove());
            draws.set(true);
        })
        .forget();
        move || draws.get().then(views::Shell)
    });
}

/// Starts the worker. Its message handler must be in place when this returns.
#[wasm_bindgen]
pub fn start_worker() {
    worker::listen();
}
