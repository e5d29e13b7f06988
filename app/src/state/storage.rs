//! What this browser keeps, so that no work is lost.
//!
//! Users' storage outlives a release, so these keys and values only ever gain fields:
//!
//! | Table | Key | Value |
//! |---|---|---|
//! | records | `rater` | the name |
//! | records | `study`, id | [`StudyRecord`] |
//! | records | `work`, id, the work's JSON | [`Work`], and whether it has been downloaded |
//! | files | id, the file's key | `FileInfo`, and the blob |
//!
//! Work is its own key, so two tabs can only add to each other's. What a rater has seen is filed
//! under [`EVERY_STUDY`]. Labels that came in a file are kept as that file.

use super::files::File;
use crate::browser::database::{self, Change, Table, key};
use crate::browser::files::detached;

use futures::future::try_join3;

use groundsheet_desk::queue::{BlindMode, Round};
use groundsheet_formats::Options;
use groundsheet_labels::Event;
use groundsheet_verifier::GateSettings;
use groundsheet_worker::encoding::{from_json, to_json};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;
use web_sys::js_sys::Array;

const EVERY_STUDY: &str = "";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct StudyRecord {
    pub id: String,
    pub name: String,
    pub used_at: u64,
    /// How many files it had. Fewer in storage means that copying them was cut short.
    pub files: usize,
    pub sessions: usize,
    pub labelled: usize,
    pub undownloaded: usize,
    /// This and `round` are what a new tab starts with.
    pub blind: BlindMode,
    pub round: Round,
    /// Stay on a session after labelling it.
    pub stay: bool,
    pub options: Options,
    pub gate: GateSettings,
    pub report: groundsheet_worker::questions::ReportSettings,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Work {
    Event(Event),
    /// The rater has had this session's verdicts on screen.
    Seen {
        rater: String,
        content_hash: String,
    },
}

#[derive(Default)]
pub(super) struct Stored {
    pub record: Option<StudyRecord>,
    pub files: Vec<File>,
    /// Each with whether it is also in a file.
    pub work: Vec<(Work, bool)>,
}

async fn read<T: DeserializeOwned>(
    table: Table,
    prefix: &[&str],
) -> Result<Vec<(T, JsValue)>, String> {
    let values = database::list(table, key(prefix)).await?;
    let parse = |value: Array| {
        let json = value.get(0).as_string().unwrap_or_default();
        Ok((from_json(&json)?, value.get(1)))
    };
    values
        .into_iter()
        .map(JsCast::unchecked_into)
        .map(parse)
        .collect()
}

/// The latest first.
pub async fn stored_studies() -> Result<Vec<StudyRecord>, String> {
    let mut records: Vec<StudyRecord> = read(Table::Records, &["study"])
        .await?
        .into_iter()
        .map(|(record, _)| record)
        .collect();
    records.sort_by_key(|record| std::cmp::Reverse(record.used_at));
    Ok(records)
}

pub(super) async fn stored_study(id: &str) -> Result<Stored, String> {
    let (records, work, files) = try_join3(
        read(Table::Records, &["study", id]),
        read(Table::Records, &["work", id]),
        stored_files(id),
    )
    .await?;
    Ok(Stored {
        record: records.into_iter().next().map(|(record, _)| record),
        files,
        work: work.into_iter().map(|(work, _)| work).collect(),
    })
}

pub(super) async fn stored_files(id: &str) -> Result<Vec<File>, String> {
    let files = read(Table::Files, &[id]).await?.into_iter();
    Ok(files
        .filter_map(|(info, blob)| Some((info, blob.dyn_into().ok()?)))
        .collect())
}

/// Unreadable storage is reported when a study is read or written.
pub(super) async fn stored_sightings() -> Vec<(Work, bool)> {
    let sightings = read(Table::Records, &["work", EVERY_STUDY])
        .await
        .unwrap_or_default();
    sightings.into_iter().map(|(work, _)| work).collect()
}

/// Each piece of work comes with its study, and with whether it has been downloaded.
pub(super) async fn store_work(
    record: &StudyRecord,
    work: &[(String, Work, bool)],
) -> Result<(), String> {
    let puts = work.iter().map(|(study, work, downloaded)| {
        let owner = if let Work::Seen { .. } = work {
            EVERY_STUDY
        } else {
            study
        };
        put(&["work", owner, &to_json(work)], &(work, downloaded))
    });
    let changes = puts.chain([put(&["study", &record.id], record)]);
    database::write(Table::Records, changes.collect()).await
}

/// Leaves the stored copies in `files`.
pub(super) async fn store_files(
    id: &str,
    files: &mut [File],
    dropped_keys: &[String],
) -> Result<(), String> {
    let mut changes: Vec<Change> = dropped_keys
        .iter()
        .map(|file| Change::Delete(key(&[id, file])))
        .collect();
    for (info, blob) in files {
        *blob = detached(blob.clone()).await?;
        changes.push(Change::Put(
            key(&[id, &info.key]),
            Array::of2(&to_json(info).into(), blob),
        ));
    }
    database::write(Table::Files, changes).await
}

pub(super) async fn delete_study(id: &str) -> Result<(), String> {
    database::write(Table::Files, vec![Change::Delete(key(&[id]))]).await?;
    let changes = ["work", "study"].map(|kind| Change::Delete(key(&[kind, id])));
    database::write(Table::Records, changes.into()).await
}

pub(super) async fn stored_rater() -> Option<String> {
    Some(read(Table::Records, &["rater"]).await.ok()?.pop()?.0)
}

pub(super) async fn store_rater(name: &str) -> Result<(), String> {
    database::write(Table::Records, vec![put(&["rater"], &name)]).await
}

fn put(parts: &[&str], value: &impl Serialize) -> Change {
    Change::Put(key(parts), Array::of1(&to_json(value).into()))
}
