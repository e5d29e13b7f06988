//! The queue: its order, its filters, and which row is open.

use super::{App, Tab};
use crate::browser::engine;
use groundsheet_desk::queue::{CHANGED, Desk, Facet, Listing, Overview, Query, Queue, Sort};
use groundsheet_verifier::Policy;
use groundsheet_worker::questions::Search;
use leptos::prelude::*;
use leptos::task::spawn_local;
use std::collections::BTreeSet;

/// Sessions picked in another view, such as one cell of the report.
#[derive(Clone, Debug, PartialEq)]
pub struct Subset {
    pub title: String,
    pub ids: Vec<String>,
}

#[derive(Clone, Copy)]
pub struct List {
    pub query: RwSignal<Query>,
    pub policy: RwSignal<Policy>,
    pub subset: RwSignal<Option<Subset>>,
    pub filters_open: RwSignal<bool>,
    pub searching: RwSignal<bool>,
    pub queue: Memo<Queue>,
    pub open_id: RwSignal<Option<String>>,
    pub open: Memo<Option<usize>>,

    found: RwSignal<BTreeSet<usize>>,
    order: Memo<Vec<usize>>,
    /// Labelling does not fire this, so a labelled row keeps its place whatever the filters say.
    arrangement: Trigger,
}

impl List {
    pub(super) fn new(desk: RwSignal<Desk>) -> Self {
        let query = RwSignal::new(Query::default());
        let policy = RwSignal::new(Policy::default());
        let subset = RwSignal::new(None::<Subset>);
        let found = RwSignal::new(BTreeSet::new());
        let open_id = RwSignal::new(None::<String>);
        let arrangement = Trigger::new();
        let sort = Memo::new(move |_| query.read().sort.clone());
        let order = Memo::new(move |_| {
            arrangement.track();
            let desk = desk.read_untracked();
            let mut order = desk.order(&sort.read(), policy.get());
            if let Some(subset) = &*subset.read() {
                let chosen: BTreeSet<usize> = subset
                    .ids
                    .iter()
                    .filter_map(|id| desk.position(id))
                    .collect();
                order.retain(|position| chosen.contains(position) && !desk.is_hidden(*position));
            }
            order
        });
        let queue = Memo::new(move |_| {
            arrangement.track();
            let order = order.read();
            desk.read_untracked()
                .narrow(&order, &query.read(), policy.get(), &found.read())
        });
        let open = Memo::new(move |_| desk.read().position(open_id.read().as_deref()?));
        let (filters_open, searching) = (RwSignal::new(false), RwSignal::new(false));
        Self {
            query,
            policy,
            subset,
            filters_open,
            searching,
            queue,
            open_id,
            open,

            found,
            order,
            arrangement,
        }
    }

    pub(super) fn rearrange(self) {
        self.arrangement.notify();
    }

    pub fn clear_filters(self) {
        self.subset.set(None);
        self.query.update(|query| {
            *query = Query {
                sort: query.sort.clone(),
                ..Query::default()
            }
        });
    }
}

impl App {
    /// What the list shows at this index.
    pub fn listing_at(self, index: usize) -> Option<Listing> {
        let position = *self.list.queue.read().positions.get(index)?;
        self.desk.read().listing(position, self.list.policy.get())
    }

    /// A session's id as the rater may see it. Any other id stays as it is.
    pub fn shown_id(self, id: &str) -> String {
        let desk = self.desk.read_untracked();
        let shown = desk.position(id).and_then(|at| desk.shown_id(at));
        shown.map_or_else(|| id.to_owned(), Into::into)
    }

    pub fn filter_choices(self) -> Vec<(Facet, Vec<(String, usize)>)> {
        let List {
            order,
            query,
            policy,
            found,
            ..
        } = self.list;
        self.desk
            .read()
            .facet_choices(&order.read(), &query.read(), policy.get(), &found.read())
    }

    /// Labels do not change it, so it is not counted again for each.
    pub fn overview(self) -> Overview {
        let list = self.list;
        list.arrangement.track();
        let (order, query, found) = (list.order.read(), list.query.read(), list.found.read());
        self.desk
            .read_untracked()
            .overview(&order, &query, list.policy.get(), &found)
    }

    pub fn open_at(self, position: usize) {
        let id = self.desk.read_untracked().id(position).map(str::to_owned);
        self.list.open_id.set(id);
    }

    /// Goes to the tab that lists this row.
    fn show_tab_of(self, position: Option<usize>) {
        let is_answer = position.and_then(|at| self.desk.read_untracked().answer_index(at));
        self.show_tab(is_answer.map_or(Tab::Worksheet, |_| Tab::Answers));
    }

    /// Opens a row from any tab.
    pub fn go_to_row(self, position: usize) {
        self.show_tab_of(Some(position));
        self.open_at(position);
    }

    /// Lists these sessions or answers, and opens the first.
    pub fn open_subset(self, subset: Subset) {
        let first = subset.ids.first();
        self.show_tab_of(first.and_then(|id| self.desk.with_untracked(|desk| desk.position(id))));
        self.list.clear_filters();
        self.list.subset.set(Some(subset));
        self.open_first_listed();
    }

    pub fn open_first_listed(self) {
        if let Some(position) = self
            .list
            .queue
            .with_untracked(|queue| queue.neighbour(None, 0))
        {
            self.open_at(position);
        }
    }

    pub fn move_by(self, offset: isize) {
        let from = self.list.open.get_untracked();
        if let Some(position) = self
            .list
            .queue
            .with_untracked(|queue| queue.neighbour(from, offset))
        {
            self.open_at(position);
        }
    }

    pub fn move_on(self) {
        if !self.open_next_unlabelled() {
            self.say(self.all_labelled());
        }
    }

    pub(super) fn all_labelled(self) -> String {
        let noun = self.desk.read_untracked().listed().noun();
        format!("Every listed {noun} has your label.")
    }

    pub fn list_changed(self) {
        self.show_tab_of(
            self.desk
                .with_untracked(|desk| desk.changed_sessions().next()),
        );
        self.list.clear_filters();
        self.list
            .query
            .write()
            .filters
            .insert(Facet::Label, CHANGED.to_owned());
        self.open_first_listed();
    }

    /// Says whether there was one.
    pub fn open_next_unlabelled(self) -> bool {
        let from = self.list.open.get_untracked();
        let next = self
            .list
            .queue
            .with_untracked(|queue| queue.next_unlabelled(&self.desk.read_untracked(), from));
        next.map(|position| self.open_at(position)).is_some()
    }

    pub(super) fn open_first_if_none(self) {
        // An order that owes nothing to the verdicts has its first row before they are all in.
        let unordered = matches!(
            self.list.query.read_untracked().sort,
            Sort::Id | Sort::Input
        );
        let early = unordered && self.list.open_id.read_untracked().is_none();
        if (early || self.loading.read_untracked().is_none())
            && self.list.open.get_untracked().is_none()
            && !self.open_next_unlabelled()
        {
            self.open_first_listed();
        }
    }

    /// Searches the transcripts a stretch at a time, until the search text changes.
    pub(super) fn follow_search(self) {
        let List {
            query,
            found,
            searching,
            ..
        } = self.list;
        let needle = Memo::new(move |_| query.read().search.trim().to_owned());
        Effect::new(move || {
            self.contents.track();
            let wanted = needle.get();
            found.set(BTreeSet::new());
            searching.set(!wanted.is_empty());
            spawn_local(async move {
                let mut next = (!wanted.is_empty()).then_some(0);
                while let Some(from) = next {
                    let hits = engine::ask(Search {
                        needle: wanted.clone(),
                        from,
                    })
                    .await;
                    if *needle.read_untracked() != wanted {
                        return;
                    }
                    let Some(hits) = self.or_complain(hits) else {
                        break;
                    };
                    if !hits.positions.is_empty() {
                        found.write().extend(hits.positions);
                    }
                    next = hits.next;
                }
                searching.set(false);
            });
        });
    }
}
