//! IndexedDB as two sorted maps. A key is a list of texts; a value is a JSON text and perhaps a blob.

use super::describe;
use futures::FutureExt;
use futures::future::{LocalBoxFuture, Shared};
use idb::builder::ObjectStoreBuilder;
use idb::{Database, KeyRange, Query, TransactionMode, TransactionResult};
use std::rc::Rc;
use std::sync::Once;
use strum::IntoStaticStr;
use wasm_bindgen::prelude::*;
use web_sys::js_sys::Array;

/// Files have a table of their own, so that a label never waits behind a large one.
#[derive(Clone, Copy, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Table {
    Records,
    Files,
}

impl Table {
    fn name(self) -> &'static str {
        self.into()
    }
}

pub enum Change {
    Put(Array, Array),
    /// Deletes every key that starts with this one.
    Delete(Array),
}

pub fn key(parts: &[&str]) -> Array {
    parts.iter().copied().map(JsValue::from).collect()
}

type Opening = Shared<LocalBoxFuture<'static, Result<Rc<Database>, String>>>;

thread_local! {
    static DATABASE: Opening = open().boxed_local().shared();
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = ["navigator", "storage"], catch)]
    async fn persist() -> Result<JsValue, JsValue>;
}

/// Asks the browser, once, not to clear the storage when the disk runs low. It may say no.
pub fn ask_to_persist() {
    static ASKED: Once = Once::new();
    ASKED.call_once(|| leptos::task::spawn_local(async { drop(persist().await) }));
}

async fn open() -> Result<Rc<Database>, String> {
    let tables = [Table::Records, Table::Files].map(|table| ObjectStoreBuilder::new(table.name()));
    let builder = tables.into_iter().fold(
        Database::builder("groundsheet").version(1),
        |builder, table| builder.add_object_store(table),
    );
    builder.build().await.map(Rc::new).map_err(explain)
}

/// Every value whose key starts with `prefix`.
pub async fn list(table: Table, prefix: Array) -> Result<Vec<JsValue>, String> {
    let database = DATABASE.with(Clone::clone).await?;
    let read = async {
        let transaction = database.transaction(&[table.name()], TransactionMode::ReadOnly)?;
        transaction
            .object_store(table.name())?
            .get_all(Some(starting_with(&prefix)?), None)?
            .await
    };
    read.await.map_err(explain)
}

/// Makes all of the changes or none.
pub async fn write(table: Table, changes: Vec<Change>) -> Result<(), String> {
    let database = DATABASE.with(Clone::clone).await?;
    let write = async {
        let transaction = database.transaction(&[table.name()], TransactionMode::ReadWrite)?;
        let store = transaction.object_store(table.name())?;
        for change in changes {
            match change {
                Change::Put(key, value) => drop(store.put(&value, Some(&key))?),
                Change::Delete(prefix) => drop(store.delete(starting_with(&prefix)?)?),
            }
        }
        transaction.commit()?.await
    };
    match write.await.map_err(explain)? {
        TransactionResult::Committed => Ok(()),
        TransactionResult::Aborted => {
            Err("its storage is full, or it refused the write".to_owned())
        }
    }
}

/// An array sorts after every text, so it bounds all longer keys.
fn starting_with(prefix: &Array) -> Result<Query, idb::Error> {
    let upper = prefix.concat(&Array::of1(&Array::new()));
    Ok(KeyRange::bound(prefix, &upper, None, None)?.into())
}

fn explain(error: idb::Error) -> String {
    match error {
        idb::Error::DomException(exception) => describe(&exception),
        idb::Error::UpdateFailed(cause) | idb::Error::TransactionOpenFailed(cause) => {
            describe(&cause)
        }
        other => other.to_string(),
    }
}
