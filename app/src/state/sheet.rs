//! The open session: its worksheet, and the part of its transcript in view.

use super::App;
use super::storage::Work;
use crate::browser::{dom, engine};
use crate::protocol::{Question, Spot};
use gloo::timers::callback::Timeout;
use groundsheet_desk::sheet::{Quote, Reach, StepView, Viewing, Worksheet};
use groundsheet_verifier::Span;
use leptos::prelude::*;
use leptos::task::spawn_local;
use std::sync::Arc;

/// Steps scrolled far out of view are dropped, so the page stays light on a long session.
const MOST_STEPS: usize = 120;
/// How long the rater stays on a large session before the worker spends time on it.
const LINGER_MS: u32 = 80;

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
        let wanted = Memo::new(move |_| {
            let position = self.list.open.get()?;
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
                reading: reading.get(),
            })
        });
        // One question at a time: a held key skips sessions rather than queueing them.
        let asking = RwSignal::new(false);
        let answered = StoredValue::new(None::<Wanted>);
        Effect::new(move || match wanted.get() {
            None => {
                answered.set_value(None);
                self.sheet.worksheet.set(None);
                self.sheet.steps.set(Vec::new());
            }
            Some(asked) if !asking.get() && answered.read_value().as_ref() != Some(&asked) => {
                asking.set(true);
                spawn_local(async move {
                    let question = Question::Worksheet {
                        position: asked.position,
                        viewing: asked.viewing.clone(),
                        patient: false,
                    };
                    let answer = engine::ask::<Option<Worksheet>>(question).await;
                    if wanted.read_untracked().as_ref() == Some(&asked) {
                        answered.set_value(Some(asked.clone()));
                        if let Some(worksheet) = self.or_complain(answer).flatten() {
                            if !worksheet.traced {
                                let later = self.trace_later(asked.clone(), wanted);
                                Timeout::new(LINGER_MS, || spawn_local(later)).forget();
                            }
                            let keep_place = self.sheet.opens_alike(&worksheet, asked.position);
                            self.show(worksheet, &asked, keep_place);
                        }
                    }
                    asking.set(false);
                });
            }
            Some(_) => {}
        });
    }

    /// Fills in a large session's worksheet, if the rater stays on it.
    async fn trace_later(self, asked: Wanted, wanted: Memo<Option<Wanted>>) {
        let still_wanted = || wanted.read_untracked().as_ref() == Some(&asked);
        if !still_wanted() {
            return;
        }
        let jump = self.sheet.jump.get_untracked();
        let question = Question::Worksheet {
            position: asked.position,
            viewing: asked.viewing.clone(),
            patient: true,
        };
        let answer = engine::ask::<Option<Worksheet>>(question).await;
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
        let rater = self.desk.read_untracked().rater().to_owned();
        let reveals = worksheet
            .sighted
            .as_ref()
            .is_some_and(|sighted| sighted.reveals_anything());
        if reveals && self.desk.write_untracked().mark_seen(&rater, &worksheet.id) {
            self.keep(
                [Work::Seen {
                    rater,
                    session_id: worksheet.id.clone(),
                }],
                false,
            );
        }
        sheet.worksheet.set(Some(Arc::new(worksheet)));
    }

    fn put_steps(self, spot: Spot, step: usize, steps: Vec<StepView>) {
        self.sheet.selection.set(None);
        self.sheet.spot.set(spot);
        self.sheet.jump.update(|jump| *jump = (jump.0 + 1, step));
        self.sheet
            .steps
            .set(steps.into_iter().map(Arc::new).collect());
    }

    pub fn show_span(self, span: Span) {
        self.jump_to(span.step, Some(span));
    }

    pub fn jump_to_end(self) {
        if let Some(worksheet) = self.sheet.worksheet.get_untracked() {
            self.jump_to(worksheet.step_count, None);
        }
    }

    pub fn jump_to(self, step: usize, highlight: Option<Span>) {
        let spot = Spot {
            highlight,
            ..self.sheet.spot.get_untracked()
        };
        spawn_local(async move {
            let steps = engine::ask(Question::Steps {
                at: spot.clone(),
                reach: Reach::Around(step),
            })
            .await;
            let still_open = self.sheet.spot.read_untracked().position == spot.position;
            if let Some(steps) = self.or_complain(steps).filter(|_| still_open) {
                self.put_steps(spot, step, steps);
            }
        });
    }

    /// Fetches the steps beyond one end of those drawn. `before_change` runs just before they go in.
    pub async fn extend_steps(self, reach: Reach, before_change: impl FnOnce()) {
        let jump = self.sheet.jump.get_untracked();
        let more = engine::ask::<Vec<StepView>>(Question::Steps {
            at: self.sheet.spot.get_untracked(),
            reach,
        })
        .await;
        let Some(more) = self
            .or_complain(more)
            .filter(|_| self.sheet.jump.get_untracked() == jump)
        else {
            return;
        };
        before_change();
        let more = more.into_iter().map(Arc::new);
        self.sheet.steps.update(|steps| {
            if let Reach::Before(_) = reach {
                steps.splice(..0, more);
                steps.truncate(MOST_STEPS);
            } else {
                steps.extend(more);
                steps.drain(..steps.len().saturating_sub(MOST_STEPS));
            }
        });
    }

    pub fn focus_citation(self, index: usize) {
        let Some(worksheet) = self.sheet.worksheet.get_untracked() else {
            return;
        };
        if let Some((_, quote)) = worksheet.citations().nth(index) {
            self.sheet.citation.set(Some(index));
            request_animation_frame(|| dom::reveal(".quote[aria-current]"));
            quote
                .span
                .clone()
                .into_iter()
                .for_each(|span| self.show_span(span));
        }
    }

    pub fn cycle_citation(self, backwards: bool) {
        let count = self
            .sheet
            .worksheet
            .get_untracked()
            .map_or(0, |worksheet| worksheet.citations().count());
        let next = match (self.sheet.citation.get_untracked(), backwards) {
            (Some(index), false) => index + 1,
            (index, true) => index.unwrap_or(0) + count.saturating_sub(1),
            (None, false) => 0,
        };
        next.checked_rem(count)
            .into_iter()
            .for_each(|index| self.focus_citation(index));
    }

    /// Asks the verifier whose text the reviewer has selected.
    pub fn check_selection(self) {
        let Some(stretch) = crate::browser::selection::selected() else {
            return self.sheet.selection.set(None);
        };
        let at = self.sheet.spot.get_untracked();
        spawn_local(async move {
            let quote = engine::ask(Question::Selection {
                at: at.clone(),
                stretch,
            })
            .await;
            if *self.sheet.spot.read_untracked() == at {
                self.sheet.selection.set(self.or_complain(quote));
            }
        });
    }
}
