//! The worker that holds an NLI model. It is a module of its own, so that the page stays small.

use groundsheet_answers::{
    DEFAULT_HUB, MODEL_FILES, ModelReply, ModelRequest, PATIENCE_SECONDS, grade, hub_url,
    refuse_web_page,
};
use groundsheet_nli::CrossEncoder;
use js_sys::{Array, Promise, Uint8Array};
use std::cell::RefCell;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{
    Blob, DedicatedWorkerGlobalScope, MessageEvent, ReadableStreamDefaultReader,
    ReadableStreamReadResult, Response,
};

const MEGABYTE: usize = 1_000_000;

thread_local! {
    static MODEL: RefCell<Option<CrossEncoder>> = const { RefCell::new(None) };
}

#[wasm_bindgen]
pub fn start_worker() {
    let on_message = Closure::<dyn Fn(MessageEvent)>::new(|event: MessageEvent| {
        spawn_local(async move {
            let reply = answer(event.data().unchecked_into()).await;
            post(&reply.unwrap_or_else(ModelReply::Failed));
        });
    });
    scope().set_onmessage(Some(on_message.into_js_value().unchecked_ref()));
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

fn post(reply: &ModelReply) {
    let bytes = postcard::to_allocvec(reply).expect_throw("a reply is plain data");
    scope()
        .post_message(&Uint8Array::from(bytes.as_slice()))
        .expect_throw("bytes can be posted");
}

async fn answer(message: Array) -> Result<ModelReply, String> {
    let request = Uint8Array::new(&message.shift()).to_vec();
    let mut files = MODEL_FILES.map(|_| Vec::new());
    let name = match postcard::from_bytes(&request).map_err(|error| error.to_string())? {
        ModelRequest::Grade(record) => {
            let graded = MODEL.with_borrow(|model| Some(grade(&record, Some(model.as_ref()?))));
            return graded
                .map(ModelReply::Graded)
                .ok_or("no model is loaded".into());
        }
        ModelRequest::Download { name } => {
            for (bytes, file) in files.iter_mut().zip(MODEL_FILES) {
                let url =
                    hub_url(DEFAULT_HUB, &name, file).ok_or("a name has the form owner/model")?;
                *bytes = download(&url)
                    .await
                    .map_err(|error| failure(&url, &error))?;
            }
            name
        }
        ModelRequest::Open { name } => {
            for (bytes, file) in files.iter_mut().zip(MODEL_FILES) {
                let blob = message.shift().unchecked_into();
                *bytes = read(&blob).await.map_err(|error| failure(file, &error))?;
            }
            name
        }
    };
    let model = CrossEncoder::load(&name, files).map_err(|error| error.to_string())?;
    MODEL.set(Some(model));
    Ok(ModelReply::Ready)
}

fn failure(file: &str, error: &JsValue) -> String {
    let cause = error.unchecked_ref::<js_sys::Error>().message();
    format!("{file}: {}", String::from(cause))
}

async fn read(blob: &Blob) -> Result<Vec<u8>, JsValue> {
    Ok(Uint8Array::new(&JsFuture::from(blob.array_buffer()).await?).to_vec())
}

/// Gives up on a hub that has gone silent.
async fn patiently(promise: Promise) -> Result<JsValue, JsValue> {
    let mut timer = Ok(0);
    let silence = Promise::new(&mut |resolve, _| {
        let delay = 1000 * i32::from(PATIENCE_SECONDS);
        timer = scope().set_timeout_with_callback_and_timeout_and_arguments_0(&resolve, delay);
    });
    let first = JsFuture::from(Promise::race(&Array::of2(&promise, &silence))).await?;
    scope().clear_timeout_with_handle(timer?);
    match first.is_undefined() {
        true => Err(JsError::new(&format!("nothing came for {PATIENCE_SECONDS} seconds")).into()),
        false => Ok(first),
    }
}

async fn download(url: &str) -> Result<Vec<u8>, JsValue> {
    let response: Response = patiently(scope().fetch_with_str(url))
        .await?
        .unchecked_into();
    let body = response.body().filter(|_| response.ok());
    let body =
        body.ok_or_else(|| JsError::new(&format!("the hub answered {}", response.status())))?;
    let reader = ReadableStreamDefaultReader::new(&body)?;
    let mut bytes = Vec::new();
    loop {
        let chunk: ReadableStreamReadResult = patiently(reader.read()).await?.unchecked_into();
        if chunk.get_done() == Some(true) {
            refuse_web_page(&bytes).map_err(JsError::new)?;
            return Ok(bytes);
        }
        let before = bytes.len() / MEGABYTE;
        bytes.append(&mut Uint8Array::new(&chunk.get_value()).to_vec());
        let megabytes = bytes.len() / MEGABYTE;
        if megabytes > before {
            post(&ModelReply::Downloaded { megabytes });
        }
    }
}
