//! From an address to an open study.

use super::files::{Files, with_info};
use super::sources::{bundle_in, pack};
use super::storage::{Stored, stored_study};
use super::{App, StudyRecord, Tab, stored_studies};
use crate::browser::files::Incoming;
use crate::browser::{dom, engine};
use futures::future::join;
use groundsheet_desk::address::Source;
use groundsheet_desk::queue::BlindMode;
use groundsheet_exchange::shown_under;
use groundsheet_verifier::{Policy, content_hash};
use groundsheet_worker::protocol::{Contents, LoadProgress, Request};
use leptos::prelude::*;
use leptos::task::spawn_local;

impl App {
    /// Leaves the open study for another, unless the user thinks better of it.
    pub fn go_to(self, source: Source) {
        let question =
            "This browser could not save your latest work. Leave without downloading it?";
        if self.would_lose_work() && !window().confirm_with_message(question).unwrap_or(false) {
            return;
        }
        self.tab.set(Tab::default());
        self.list.open_id.set(None);
        self.list.query.set(Default::default());
        let blind = source == Source::Demo && self.starts_blind.get_untracked();
        spawn_local(self.open(source, blind.then_some(BlindMode::All)));
    }

    /// Closes the open study at once. The rest waits for storage and the network.
    pub(super) fn open(self, source: Source, blind: Option<BlindMode>) -> impl Future<Output = ()> {
        let study = self.close();
        self.source.set(source.clone());
        self.loading
            .set(Some(LoadProgress::default()).filter(|_| source != Source::Start));
        async move {
            let bundle = bundle_in(&source).and_then(|bundle| self.or_complain(bundle));
            let senders_policy = bundle.as_deref().and_then(shown_under);
            let (fresh, (id, stored)) =
                join(self.source_files(&source, bundle), self.recall(&source)).await;
            if !engine::is_current(study) {
                return;
            }
            // After a reload the address names a session, and has the reader's own policy.
            if let Some(policy) = senders_policy
                && self.list.open_id.read_untracked().is_none()
                && self.list.policy.get_untracked() == Policy::default()
            {
                self.list.policy.set(policy);
            }
            self.ready.set(true);
            match id {
                Some(id) if stored.record.is_some() || !fresh.is_empty() => {
                    if source == Source::Unnamed && pack().is_none() {
                        self.source.set(Source::Stored(id.clone()));
                    }
                    // If what was shared is blind, the worker says so.
                    let is_shared = senders_policy.is_some() || matches!(source, Source::Link(_));
                    let new = new_record(id, &source, is_shared);
                    self.resume(new, blind, stored, fresh);
                }
                _ => self.nothing_to_open(&source),
            }
        }
    }

    fn close(self) -> u32 {
        self.study.set(None);
        self.contents.set(Contents::default());
        self.notices.set(Vec::new());
        self.undownloaded.write().clear();
        self.drafts.write().clear();
        self.files.set_value(Files::default());
        self.leave_storage();
        self.desk.update(|desk| *desk = desk.cleared());
        self.reporting.forget();
        self.scanning.wants_overview.set(None);
        self.scanning.standing.set(String::new());
        self.list.subset.set(None);

        self.list.rearrange();
        engine::begin_study()
    }

    fn nothing_to_open(self, source: &Source) {
        self.loading.set(None);

        if *source == Source::Unnamed && pack().is_none() {
            self.source.set(Source::Start);
        }
        if matches!(source, Source::Stored(_)) {
            self.complain(
                "That study is not stored in this browser. Ask its sender for a link or a file.",
            );
        }
    }

    /// The study's id, and what this browser kept of it.
    async fn recall(self, source: &Source) -> (Option<String>, Stored) {
        self.recall_rater().await;
        let named = |texts: &[String]| Some(content_hash(texts.iter().map(String::as_str)));
        let id = match (source, pack()) {
            (Source::Start, _) => None,
            (Source::Demo, _) => Some("demo".to_owned()),
            (Source::Stored(id), _) => Some(id.clone()),
            (Source::Link(payload), _) => named(std::slice::from_ref(payload)),
            (Source::Hosted(urls), _) => named(
                &urls
                    .iter()
                    .map(|url| dom::absolute_url(url))
                    .collect::<Vec<_>>(),
            ),
            (Source::Unnamed, Some(pack)) => named(&[pack.text_content().unwrap_or_default()]),
            // The start screen reports storage that cannot be read.
            (Source::Unnamed, None) => stored_studies()
                .await
                .ok()
                .and_then(|all| Some(all.first()?.id.clone())),
        };
        let Some(id) = id else {
            return (None, Stored::default());
        };
        let stored = stored_study(&id).await.unwrap_or_else(|cause| {
            self.complain(format!("What this browser saved of the study could not be read, and is left as it is: {cause}."));
            Stored::default()
        });
        (Some(id), stored)
    }

    fn resume(
        self,
        new: StudyRecord,
        blind: Option<BlindMode>,
        stored: Stored,
        fresh: Vec<(usize, Incoming)>,
    ) {
        let id = new.id.clone();
        let record = stored.record.unwrap_or(new);
        let expected_files = record.files.max(1);
        engine::send(&Request::SetOptions(record.options.clone()), []);
        engine::send(&Request::SetGate(record.gate.clone()), []);
        self.enter(record, blind);
        self.take_in(stored.work);
        self.recall_drafts(&id);

        let mut files = stored.files;
        for (index, file) in fresh {
            let (info, blob) = with_info(file, (0, index));
            self.files.write_value().new.insert(info.key.clone());
            // The stored one knows how the user chose to merge its labels.
            match files.iter_mut().find(|(kept, _)| kept.key == info.key) {
                Some((_, kept)) => *kept = blob,
                None => files.push((info, blob)),
            }
        }
        files.sort_by_key(|(info, _)| info.added);
        if files.len() < expected_files {
            self.complain("The page was closed before it had stored all of this study’s files. Add them again: your labels are kept.");
        }
        self.load(files);
    }
}

/// A study that this browser has not seen yet. One that `is_shared` shows all that its sender sent.
fn new_record(id: String, source: &Source, is_shared: bool) -> StudyRecord {
    let name = match source {
        Source::Demo => "Demo study",
        Source::Link(_) => "Linked worksheet",
        Source::Unnamed => "Packed worksheet",
        _ => "",
    };
    StudyRecord {
        id,
        name: name.to_owned(),
        blind: match is_shared {
            true => BlindMode::None,
            false => BlindMode::default(),
        },
        ..StudyRecord::default()
    }
}
