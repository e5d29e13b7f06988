//! Files coming in, by picker, drop or fetch, and going out as downloads.

use super::describe;
use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use groundsheet_desk::address::decode;
use leptos::prelude::document;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::js_sys::{Array, Promise, Uint8Array};
use web_sys::{
    Blob, DataTransfer, File, FileSystemDirectoryEntry, FileSystemEntry, FileSystemFileEntry,
    HtmlAnchorElement, HtmlInputElement, Response, Url,
};

const KEEP_DOWNLOAD_MS: u32 = 60_000;

#[wasm_bindgen]
extern "C" {
    /// Gives the file, or the status of a refusal. The bootstrap may have begun the fetch already.
    #[wasm_bindgen(js_name = groundsheetFetch)]
    fn fetch_early(url: &str) -> Promise;
}

pub struct Incoming {
    pub name: String,
    pub in_folder: bool,
    pub blob: Blob,
}

impl Incoming {
    fn hosted(url: &str, blob: Blob) -> Self {
        let path = url.split(['?', '#']).next().unwrap_or(url);
        let path = path
            .split_once("://")
            .and_then(|(_, rest)| rest.split_once('/'))
            .map_or(path, |(_, path)| path);
        Self {
            name: decode(path.trim_start_matches('/')),
            in_folder: false,
            blob,
        }
    }
}

pub fn blob(bytes: &[u8]) -> Blob {
    Blob::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(bytes))).unwrap_throw()
}

/// Takes an input's files, and clears it so that the same file can be picked again.
pub fn picked(input: &HtmlInputElement) -> Vec<Incoming> {
    let list = input.files();
    let files = (0..).map_while(|index| list.as_ref()?.get(index));
    let mut files: Vec<Incoming> = files.map(from_picker).collect();
    if input.webkitdirectory() {
        sort_by_path(&mut files);
    }
    input.set_value("");
    files
}

fn from_picker(file: File) -> Incoming {
    let path = web_sys::js_sys::Reflect::get(&file, &"webkitRelativePath".into());
    let path = path
        .ok()
        .and_then(|path| path.as_string())
        .filter(|path| !path.is_empty());
    Incoming {
        in_folder: path.is_some(),
        name: path.unwrap_or_else(|| file.name()),
        blob: file.into(),
    }
}

/// The order in which the command line walks a folder.
fn sort_by_path(files: &mut [Incoming]) {
    files.sort_by(|a, b| a.name.split('/').cmp(b.name.split('/')));
}

pub fn pick_folder(on_files: impl FnOnce(Vec<Incoming>) + 'static) {
    let input: HtmlInputElement = document()
        .create_element("input")
        .unwrap_throw()
        .unchecked_into();
    input.set_type("file");
    input.set_webkitdirectory(true);
    let chosen = input.clone();
    EventListener::once(&input, "change", move |_| on_files(picked(&chosen))).forget();
    input.click();
}

/// A drop's items only last for its event, so they are taken at once and read afterwards.
pub fn dropped(
    transfer: &DataTransfer,
) -> impl Future<Output = (Vec<Incoming>, Vec<String>)> + use<> {
    let list = transfer.items();
    let items = (0..list.length()).filter_map(|index| list.get(index));
    let folder = |entry: Option<FileSystemEntry>| entry.filter(FileSystemEntry::is_directory);
    let items: Vec<(Option<FileSystemEntry>, Option<File>)> = items
        .map(|item| {
            (
                item.webkit_get_as_entry().ok().and_then(folder),
                item.get_as_file().ok().flatten(),
            )
        })
        .collect();
    async move {
        let (mut files, mut problems) = (Vec::new(), Vec::new());
        for item in items {
            match item {
                (Some(folder), _) => files.extend(walk(folder, &mut problems).await),
                (None, file) => files.extend(file.map(from_picker)),
            }
        }
        (files, problems)
    }
}

async fn walk(folder: FileSystemEntry, problems: &mut Vec<String>) -> Vec<Incoming> {
    let (mut files, mut unread) = (Vec::new(), vec![folder]);
    while let Some(entry) = unread.pop() {
        let name = entry.full_path().trim_start_matches('/').to_owned();
        let read = if entry.is_directory() {
            children(entry.unchecked_ref())
                .await
                .map(|entries| unread.extend(entries))
        } else {
            let blob = contents(entry.unchecked_ref()).await;
            blob.map(|blob| {
                files.push(Incoming {
                    name: name.clone(),
                    in_folder: true,
                    blob,
                })
            })
        };
        problems.extend(
            read.err()
                .map(|error| format!("{name}: {}", describe(&error))),
        );
    }
    sort_by_path(&mut files);
    files
}

async fn contents(file: &FileSystemFileEntry) -> Result<Blob, JsValue> {
    let opened =
        Promise::new(&mut |done, failed| file.file_with_callback_and_callback(&done, &failed));
    Ok(JsFuture::from(opened).await?.unchecked_into())
}

async fn children(folder: &FileSystemDirectoryEntry) -> Result<Vec<FileSystemEntry>, JsValue> {
    let (reader, mut entries) = (folder.create_reader(), Vec::new());
    loop {
        let read = Promise::new(&mut |done, failed| {
            reader
                .read_entries_with_callback_and_callback(&done, &failed)
                .unwrap_throw();
        });
        let batch: Array = JsFuture::from(read).await?.unchecked_into();
        if batch.length() == 0 {
            return Ok(entries);
        }
        entries.extend(batch.into_iter().map(JsCast::unchecked_into));
    }
}

pub async fn fetch(url: &str) -> Result<Incoming, String> {
    let refused = |error: JsValue| {
        format!(
            "{url} could not be fetched: the host is out of reach, or refused to let this page read it (CORS). {}",
            describe(&error)
        )
    };
    let blob = JsFuture::from(fetch_early(url)).await.map_err(refused)?;
    if let Some(status) = blob.as_f64() {
        return Err(format!(
            "{url} could not be fetched: the host refused it with status {status}."
        ));
    }
    Ok(Incoming::hosted(url, blob.unchecked_into()))
}

/// A copy that outlives the file on disk. A private window stores a picked file as a mere pointer to it.
pub async fn detached(blob: Blob) -> Result<Blob, String> {
    if !blob.is_instance_of::<File>() {
        return Ok(blob);
    }
    let copy = async {
        JsFuture::from(Response::new_with_opt_readable_stream(Some(&blob.stream()))?.blob()?).await
    };
    copy.await
        .map(JsCast::unchecked_into)
        .map_err(|error| describe(&error))
}

pub fn save(name: &str, blob: &Blob) {
    let url = Url::create_object_url_with_blob(blob).unwrap_throw();
    let link: HtmlAnchorElement = document()
        .create_element("a")
        .unwrap_throw()
        .unchecked_into();
    link.set_href(&url);
    link.set_download(name);
    link.click();
    Timeout::new(KEEP_DOWNLOAD_MS, move || {
        Url::revoke_object_url(&url).unwrap_throw()
    })
    .forget();
}
