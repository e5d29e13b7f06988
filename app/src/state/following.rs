//! Keeps the worksheet on screen in step with the open row, by asking the worker.

use super::App;
use crate::browser::engine;
use gloo::timers::future::TimeoutFuture;
use groundsheet_desk::sheet::{Viewing, Worksheet};
use groundsheet_worker::questions::GetWorksheet;
use leptos::prelude::*;
use leptos::task::spawn_local;

/// Long enough for the open session to be drawn first.
const LOOK_AHEAD_MS: u32 = 60;

/// Tracing cannot be interrupted, so the rater must first stay about as long as it will take.
fn linger_ms(worksheet: &Worksheet) -> u32 {
    (80 + worksheet.bytes / 15_000 + worksheet.step_count / 50) as u32
}

#[derive(Clone, PartialEq)]
struct SheetRequest {
    position: usize,
    id: String,
    viewing: Viewing,
    /// Rises when files have been read, which may change any session.
    reading: usize,
}

impl SheetRequest {
    fn at(app: App, position: usize, reading: usize) -> Option<Self> {
        let desk = app.desk.read();
        let is_session = desk.answer_index(position).is_none();
        let work = desk.human_work(position).filter(|_| is_session)?;
        let own = work.own.unwrap_or_default();
        let viewing = Viewing {
            policy: app.list.policy.get(),
            hidden: desk.is_hidden(position),
            search: app.list.query.read().search.clone(),
            attached: own.attached.into_iter().collect(),
        };
        Some(Self {
            position,
            id: desk.id(position)?.to_owned(),
            viewing,
            reading,
        })
    }

    async fn ask(&self, patient: bool) -> Result<Option<Worksheet>, String> {
        let (position, viewing) = (self.position, self.viewing.clone());
        engine::ask(GetWorksheet {
            position,
            viewing,
            patient,
        })
        .await
    }
}

#[derive(Clone, Copy)]
struct SheetFetcher {
    app: App,
    wanted: Memo<Option<SheetRequest>>,
    /// One question at a time: a held key skips sessions rather than queueing them.
    asking: RwSignal<bool>,
    answered: StoredValue<Option<SheetRequest>>,
    ahead: StoredValue<Option<(SheetRequest, Worksheet)>>,
}

impl App {
    pub(super) fn follow_open_session(self) {
        let reading = Memo::new(move |before: Option<&usize>| {
            self.contents.track();
            before.map_or(0, |count| count + 1)
        });
        let fetcher = SheetFetcher {
            app: self,
            wanted: Memo::new(move |_| {
                SheetRequest::at(self, self.list.open.get()?, reading.get())
            }),
            asking: RwSignal::new(false),
            answered: StoredValue::new(None),
            ahead: StoredValue::new(None),
        };
        Effect::new(move || fetcher.catch_up());
    }
}

impl SheetFetcher {
    fn catch_up(self) {
        let Some(wanted) = self.wanted.get() else {
            self.answered.set_value(None);
            return self.app.sheet.clear();
        };
        if !self.asking.get() && self.answered.read_value().as_ref() != Some(&wanted) {
            self.asking.set(true);
            spawn_local(self.fetch(wanted));
        }
    }

    fn still_wants(self, asked: &SheetRequest) -> bool {
        self.wanted.read_untracked().as_ref() == Some(asked)
    }

    async fn fetch(self, asked: SheetRequest) {
        let ahead = self.ahead.write_value().take();
        let worksheet = match ahead.filter(|(next, _)| *next == asked) {
            Some((_, worksheet)) => Some(worksheet),
            None => self.app.or_complain(asked.ask(false).await).flatten(),
        };
        if self.still_wants(&asked) {
            self.answered.set_value(Some(asked.clone()));
            spawn_local(self.look_ahead(asked.reading));
            if let Some(worksheet) = worksheet {
                self.arrive(worksheet, asked);
            }
        }
        self.asking.set(false);
    }

    fn arrive(self, worksheet: Worksheet, asked: SheetRequest) {
        let position = asked.position;
        if !worksheet.traced {
            spawn_local(self.trace_after(linger_ms(&worksheet), asked));
        }
        let keep_place = self.app.sheet.opens_alike(&worksheet, position);
        self.app.show(worksheet, position, keep_place);
    }

    /// Fetches the next session's worksheet, so that it shows in the same frame as the key press.
    async fn look_ahead(self, reading: usize) {
        TimeoutFuture::new(LOOK_AHEAD_MS).await;
        let list = self.app.list;
        let next = untrack(|| {
            let position = list.queue.read().neighbour(list.open.get(), 1)?;
            SheetRequest::at(self.app, position, reading)
        });
        if let Some(next) = next
            && let Ok(Some(worksheet)) = next.ask(false).await
        {
            self.ahead.set_value(Some((next, worksheet)));
        }
    }

    /// Fills in a large session's worksheet, if the rater stays on it.
    async fn trace_after(self, delay_ms: u32, asked: SheetRequest) {
        TimeoutFuture::new(delay_ms).await;
        if !self.still_wants(&asked) {
            return;
        }
        let sheet = self.app.sheet;
        let jump = sheet.jump.get_untracked();
        let traced = self.app.or_complain(asked.ask(true).await).flatten();
        if let Some(worksheet) = traced.filter(|_| self.still_wants(&asked)) {
            if sheet.jump.get_untracked() == jump {
                sheet.retint(&worksheet.steps);
            }
            self.app.show(worksheet, asked.position, true);
        }
    }
}
