//! What this browser keeps, so that no work is lost.
//!
//! Users' storage outlives a release, so these keys and values only ever gain fields:
//!
//! | Table | Key | Value |
//! |---|---|---|
//! | records | `rater` | the name |
//! | records | `study`, id | [`StudyRecord`] |
//! | records | `work`, id, the work's JSON | [`Work`], and whether it has been downloaded |
//! | files | id, the file's key | [`FileInfo`], and the blob |
//!
//! Work is its own key, so two tabs can only add to each other's. What a rater has seen is filed
//! under [`EVERY_STUDY`].

use super::App;
use crate::browser::database::{self, Change, Table, key};
use crate::browser::files::detached;
use crate::browser::now;
use futures::future::try_join3;
use gloo::events::{EventListener, EventListenerOptions};
use groundsheet_desk::queue::{BlindMode, Round};
use groundsheet_formats::Options;
use groundsheet_labels::Event;
use groundsheet_worker::encoding::{from_json, to_json};
use groundsheet_worker::protocol::FileInfo;
use leptos::prelude::*;
use leptos::task::spawn_local;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;
use web_sys::js_sys::Array;
use web_sys::{Blob, BroadcastChannel, MessageEvent};

const EVERY_STUDY: &str = "";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct StudyRecord {
    pub id: String,
    pub name: String,
    pub used_at: u64,
    pub sessions: usize,
    pub labelled: usize,
    pub undownloaded: usize,
    pub blind: BlindMode,
    pub round: Round,
    /// Stay on a session after labelling it.
    pub stay: bool,
    pub options: Options,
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
    pub files: Vec<(FileInfo, Blob)>,
    /// Each with whether it is also in a file.
    pub work: Vec<(Work, bool)>,
}

#[derive(Default)]
pub(super) struct StorageState {
    other_tabs: Option<BroadcastChannel>,
    /// Writes that failed, to try again with the next.
    refused: Vec<(String, Work, bool)>,
    /// Files that are kept once they prove to be part of the study.
    pub unproven: Vec<(FileInfo, Blob)>,
    pub files_refused: bool,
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
        read(Table::Files, &[id]),
    )
    .await?;
    Ok(Stored {
        record: records.into_iter().next().map(|(record, _)| record),
        files: files
            .into_iter()
            .filter_map(|(info, blob)| Some((info, blob.dyn_into().ok()?)))
            .collect(),
        work: work.into_iter().map(|(work, _)| work).collect(),
    })
}

/// Unreadable storage is reported when a study is read or written.
pub(super) async fn stored_sightings() -> Vec<(Work, bool)> {
    let sightings = read(Table::Records, &["work", EVERY_STUDY])
        .await
        .unwrap_or_default();
    sightings.into_iter().map(|(work, _)| work).collect()
}

async fn store_files(
    id: &str,
    files: Vec<(FileInfo, Blob)>,
    dropped_keys: &[String],
) -> Result<(), String> {
    let mut changes: Vec<Change> = dropped_keys
        .iter()
        .map(|file| Change::Delete(key(&[id, file])))
        .collect();
    for (info, blob) in files {
        changes.push(Change::Put(
            key(&[id, &info.key]),
            Array::of2(&to_json(&info).into(), &detached(blob).await?.into()),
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

impl App {
    /// Writes work, with the study's record, and tells other tabs.
    pub(super) fn keep(self, work: impl IntoIterator<Item = Work>, downloaded: bool) {
        let Some(record) = self.fresh_record() else {
            return;
        };
        let owner = |work: &Work| match work {
            Work::Event(_) => record.id.clone(),
            Work::Seen { .. } => EVERY_STUDY.to_owned(),
        };
        let new: Vec<_> = work
            .into_iter()
            .map(|work| (owner(&work), work, downloaded))
            .collect();
        if let Some(channel) = self
            .storage
            .read_value()
            .other_tabs
            .as_ref()
            .filter(|_| !new.is_empty())
        {
            channel.post_message(&to_json(&new).into()).unwrap_throw();
        }
        let mut writes = std::mem::take(&mut self.storage.write_value().refused);
        writes.extend(new);
        let puts = writes
            .iter()
            .map(|(id, work, downloaded)| put(&["work", id, &to_json(work)], &(work, downloaded)));
        let changes = puts.chain([put(&["study", &record.id], &record)]).collect();
        spawn_local(async move {
            match database::write(Table::Records, changes).await {
                Err(cause) => {
                    self.storage.write_value().refused.extend(writes);
                    self.storage_failed("your latest work", &cause);
                }
                Ok(()) => self.storage_worked(),
            }
        });
    }

    pub(super) fn keep_files(self, files: Vec<(FileInfo, Blob)>, dropped_keys: Vec<String>) {
        let Some(StudyRecord { id, .. }) = self.study.get_untracked() else {
            return;
        };
        *self.copying.write() += 1;
        spawn_local(async move {
            if let Err(cause) = store_files(&id, files, &dropped_keys).await {
                self.storage.write_value().files_refused = true;
                self.storage_failed("a copy of the study’s files", &cause);
            }
            *self.copying.write() -= 1;
        });
    }

    pub(super) fn storage_failed(self, what: &str, cause: &str) {
        let advice = "Press Download before you close this tab.";
        self.storage_trouble.set(Some(format!(
            "This browser could not save {what}: {cause}. {advice}"
        )));
    }

    fn storage_worked(self) {
        let all_kept = self
            .storage
            .with_value(|storage| storage.refused.is_empty() && !storage.files_refused);
        if all_kept && self.storage_trouble.read_untracked().is_some() {
            self.storage_trouble.set(None);
        }
    }

    fn fresh_record(self) -> Option<StudyRecord> {
        let desk = self.desk.read_untracked();
        let sessions = desk.session_count() + self.contents.read_untracked().answers;
        Some(StudyRecord {
            used_at: now(),
            sessions,
            labelled: desk.log().session_ids().count().min(sessions),
            undownloaded: self.undownloaded.read_untracked().len(),
            ..self.study.get_untracked()?
        })
    }

    pub(super) fn follow_other_tabs(self) {
        let channel = BroadcastChannel::new("groundsheet").unwrap_throw();
        EventListener::new(&channel, "message", move |message| {
            let json = message.unchecked_ref::<MessageEvent>().data().as_string();
            let writes: Vec<(String, Work, bool)> =
                from_json(&json.unwrap_or_default()).unwrap_or_default();
            let open = self.study.get_untracked().map(|record| record.id);
            let here = writes
                .into_iter()
                .filter(|(id, ..)| id == EVERY_STUDY || Some(id) == open.as_ref());
            self.take_in(
                here.map(|(_, work, downloaded)| (work, downloaded))
                    .collect(),
            );
        })
        .forget();
        self.storage.write_value().other_tabs = Some(channel);

        let options = EventListenerOptions::enable_prevent_default();
        EventListener::new_with_options(&window(), "beforeunload", options, move |leaving| {
            if self.would_lose_work() {
                leaving.prevent_default();
            }
        })
        .forget();
    }

    /// Whether some work is neither in storage nor in a download.
    pub(super) fn would_lose_work(self) -> bool {
        !self.storage.read_value().refused.is_empty()
            && !self.undownloaded.read_untracked().is_empty()
    }
}
