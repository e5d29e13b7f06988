//! The open session: asks for its worksheet, and puts it on screen.

use super::App;
use crate::browser::engine;
use crate::protocol::{Question, Spot};
use gloo::timers::callback::Timeout;
use groundsheet_desk::sheet::{Quote, StepView, Viewing, Worksheet};
use leptos::prelude::*;
use leptos::task::spawn_local;
use std::sync::Arc;

/// Long enough for the open session to be drawn first.
const LOOK_AHEAD_MS: u32 = 60;

/// Tracing cannot be interrupted, so the rater must first stay about as long as it will take.
fn linger_ms(worksheet: &Worksheet) -> u32 {
    (80 + worksheet.bytes / 15_000 + worksheet.step_count / 50) as u32
}

#[derive(Clone, Copy, Default)]
pub struct Sheet {
    pub worksheet: RwSignal<Option<Arc<Worksheet>>>,
    pub steps: RwSignal<Vec<Arc<StepView>>>,
    pub spot: RwSignal<Spot>,
    /// Counts the jumps in the transcript, with the step of the latest.
    pub jump: RwSignal<(u32, usize)>,
    /// Which of the worksheet's citations the keys act on.
    pub citation: RwSignal<Option<usize>>,
    pub selection: RwSignal<Option<Quote>>,
    pub objective_unfolded: RwSignal<bool>,
    /// The session whose pass the page is asking about.
    pub questioned: RwSignal<Option<String>>,
}

#[derive(Clone, PartialEq)]
struct Wanted {
    position: usize,
    id: String,
    viewing: Viewing,
    /// Rises when files have been read, which may change any session.
    reading: usize,
}

impl Wanted {
    async fn ask(&self, patient: bool) -> Result<Option<Worksheet>, String> {
        let (position, viewing) = (self.position, self.viewing.clone());
        engine::ask(Question::Worksheet {
            position,
            viewing,
            patient,
        })
        .await
    }
}

impl Sheet {
    /// Swaps only the steps that tracing has changed, so the rest stay as the rater left them.
    fn retint(self, traced: &[StepView]) {
        for drawn in self.steps.write().iter_mut() {
            if let Some(step) = traced
                .iter()
                .find(|step| step.number == drawn.number && **step != **drawn)
            {
                *drawn = Arc::new(step.clone());
            }
        }
    }

    /// Whether the transcript in view is the one that this worksheet would open.
    fn opens_alike(self, new: &Worksheet, position: usize) -> bool {
        let drawn = self.worksheet.get_untracked();
        self.spot.read_untracked().position == position
            && drawn.is_some_and(|old| {
                (&old.content_hash, &old.highlight, old.citation)
                    == (&new.content_hash, &new.highlight, new.citation)
            })
    }
}

impl App {
    pub(super) fn follow_open_session(self) {
        let reading = Memo::new(move |before: Option<&usize>| {
            self.contents.track();
            before.map_or(0, |count| count + 1)
        });
        let wanted = Memo::new(move |_| self.wanted_at(self.list.open.get()?, reading.get()));
        // One question at a time: a held key skips sessions rather than queueing them.
        let asking = RwSignal::new(false);
        let answered = StoredValue::new(None::<Wanted>);
        let ahead = StoredValue::new(None::<(Wanted, Worksheet)>);
        Effect::new(move || match wanted.get() {
            None => {
                answered.set_value(None);
                self.sheet.worksheet.set(None);
                self.sheet.steps.set(Vec::new());
            }
            Some(asked) if !asking.get() && answered.read_value().as_ref() != Some(&asked) => {
                asking.set(true);
                spawn_local(async move {
                    let ready = ahead
                        .write_value()
                        .take()
                        .filter(|(next, _)| *next == asked);
                    let worksheet = match ready {
                        Some((_, worksheet)) => Some(worksheet),
                        None => self.or_complain(asked.ask(false).await).flatten(),
                    };
                    if wanted.read_untracked().as_ref() == Some(&asked) {
                        answered.set_value(Some(asked.clone()));
                        worksheet
                            .into_iter()
                            .for_each(|worksheet| self.arrive_at(worksheet, &asked, wanted));
                        Timeout::new(LOOK_AHEAD_MS, move || {
                            spawn_local(self.look_ahead(asked.reading, ahead))
                        })
                        .forget();
                    }
                    asking.set(false);
                });
            }
            Some(_) => {}
        });
    }

    fn wanted_at(self, position: usize, reading: usize) -> Option<Wanted> {
        let desk = self.desk.read();
        let viewing = Viewing {
            policy: self.list.policy.get(),
            hidden: desk.is_hidden(position),
            search: self.list.query.read().search.clone(),
            attached: desk
                .standing(position)?
                .own
                .unwrap_or_default()
                .attached
                .into_iter()
                .collect(),
        };
        Some(Wanted {
            position,
            id: desk.id(position)?.to_owned(),
            viewing,
            reading,
        })
    }

    fn arrive_at(self, worksheet: Worksheet, asked: &Wanted, wanted: Memo<Option<Wanted>>) {
        if !worksheet.traced {
            let later = self.trace_later(asked.clone(), wanted);
            Timeout::new(linger_ms(&worksheet), || spawn_local(later)).forget();
        }
        let keep_place = self.sheet.opens_alike(&worksheet, asked.position);
        self.show(worksheet, asked, keep_place);
    }

    /// Fetches the next session's worksheet, so that it shows in the same frame as the key press.
    async fn look_ahead(self, reading: usize, ahead: StoredValue<Option<(Wanted, Worksheet)>>) {
        let next = untrack(|| {
            self.wanted_at(
                self.list.queue.read().neighbour(self.list.open.get(), 1)?,
                reading,
            )
        });
        if let Some(next) = next
            && let Ok(Some(worksheet)) = next.ask(false).await
        {
            ahead.set_value(Some((next, worksheet)));
        }
    }

    /// Fills in a large session's worksheet, if the rater stays on it.
    async fn trace_later(self, asked: Wanted, wanted: Memo<Option<Wanted>>) {
        let still_wanted = || wanted.read_untracked().as_ref() == Some(&asked);
        if !still_wanted() {
            return;
        }
        let jump = self.sheet.jump.get_untracked();
        let answer = asked.ask(true).await;
        if let Some(worksheet) = self
            .or_complain(answer)
            .flatten()
            .filter(|_| still_wanted())
        {
            if self.sheet.jump.get_untracked() == jump {
                self.sheet.retint(&worksheet.steps);
            }
            self.show(worksheet, &asked, true);
        }
    }

    fn show(self, mut worksheet: Worksheet, asked: &Wanted, keep_place: bool) {
        let sheet = self.sheet;
        if !keep_place {
            let highlight = worksheet.highlight.clone();
            sheet.citation.set(worksheet.citation);
            sheet.objective_unfolded.set(false);
            let step = highlight.as_ref().map_or(0, |span| span.step);
            self.put_steps(
                Spot {
                    position: asked.position,
                    highlight,
                },
                step,
                std::mem::take(&mut worksheet.steps),
            );
        }
        if worksheet.sighted.is_some() {
            self.note_seen([asked.position]);
        }
        sheet.worksheet.set(Some(Arc::new(worksheet)));
    }
}
