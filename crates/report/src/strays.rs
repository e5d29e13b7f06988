//! Labels that joined no session, but may be about one.
//!
//! Sessions that share an id become `id@path`, so one session can be `a`, `a@run.json` or
//! `a@monday/run.json`, depending on what else was read with it. The study joins the labels that it
//! can be sure of; these are the rest.

use crate::scope::ScopedSession;
use groundsheet_labels::Review;
use groundsheet_study::{Study, plain_id};
use std::collections::{HashMap, HashSet};

pub struct Strays<'a> {
    study: &'a Study,
    by_plain_id: HashMap<&'a str, Vec<&'a str>>,
}

impl<'a> Strays<'a> {
    pub fn new(study: &'a Study) -> Self {
        let known: HashSet<&str> = study.entries.iter().map(|it| it.id.as_str()).collect();
        let mut by_plain_id = HashMap::<_, Vec<_>>::new();
        for id in study.log.session_ids().filter(|id| !known.contains(id)) {
            by_plain_id.entry(plain_id(id)).or_default().push(id);
        }
        Self { study, by_plain_id }
    }

    /// What raters said under each other name that this session may have had.
    pub fn reviews(&self, row: &ScopedSession) -> impl Iterator<Item = Review> {
        let ids = self
            .by_plain_id
            .get(plain_id(&row.id))
            .into_iter()
            .flatten();
        ids.map(|id| self.study.log.review(id, &row.entry.content_hash))
    }
}
