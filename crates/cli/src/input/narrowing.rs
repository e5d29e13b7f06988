//! `--where`: which of the joined sessions a command works on.

use super::Scan;
use crate::terminal;
use anyhow::{Result, bail};
use groundsheet_labels::Log;
use groundsheet_study::{Entry, MetaFilter, meta_text};
use groundsheet_verifier::{Meta, clip};
use itertools::Itertools;
use std::collections::BTreeSet;

/// How many keys or values a message offers.
const MOST_OFFERED: usize = 12;

pub fn condition(text: &str) -> Result<(String, String), &'static str> {
    let pair = text.split_once('=').filter(|(key, _)| !key.is_empty());
    let (key, value) = pair.ok_or("expected KEY=VALUE, such as model=small")?;
    Ok((key.to_owned(), value.to_owned()))
}

impl Scan {
    /// Takes each session's `meta`, by position.
    pub(super) fn narrow(&mut self, filter: &MetaFilter, metas: &[&Meta]) -> Result<()> {
        if filter.0.is_empty() {
            return Ok(());
        }
        for (key, value) in &filter.0 {
            if let Err(error) = require_key("--where", key, metas) {
                self.report();
                return Err(error);
            }
            let alone = MetaFilter(vec![(key.clone(), value.clone())]);
            if !metas.iter().any(|meta| alone.matches(meta)) {
                let values = offer(metas.iter().filter_map(|meta| meta_text(meta, key)));
                terminal::say(format_args!(
                    "warning: --where {key}={value}: no session has this value; there are {values}"
                ));
            }
        }
        self.is_chosen = Some(metas.iter().map(|meta| filter.matches(meta)).collect());
        Ok(())
    }

    pub fn is_chosen(&self, position: usize) -> bool {
        self.is_chosen.as_ref().is_none_or(|all| all[position])
    }

    pub fn chosen(&self) -> impl Iterator<Item = usize> {
        (0..self.join.sessions()).filter(|&position| self.is_chosen(position))
    }

    /// `None` without `--where`.
    pub fn chosen_ids(&self) -> Option<BTreeSet<String>> {
        let ids = self.join.ids().zip(self.is_chosen.as_ref()?);
        Some(
            ids.filter(|(_, is_chosen)| **is_chosen)
                .map(|(id, _)| id.to_owned())
                .collect(),
        )
    }

    /// The events of the chosen sessions.
    pub fn of_chosen(&self, log: Log) -> Log {
        let Some(ids) = self.chosen_ids() else {
            return log;
        };
        let events = log.events().filter(|event| ids.contains(&event.session_id));
        events.cloned().collect_vec().into()
    }

    pub(super) fn keep_chosen<T>(&self, by_position: &mut Vec<T>) {
        let mut positions = 0..;
        by_position.retain(|_| {
            positions
                .next()
                .is_some_and(|position| self.is_chosen(position))
        });
    }
}

/// Refuses a `meta` key that no session has, which is likely a slip.
pub fn require_meta_key(flag: &str, key: &str, entries: &[Entry]) -> Result<()> {
    require_key(
        flag,
        key,
        &entries.iter().map(|entry| &entry.meta).collect_vec(),
    )
}

fn require_key(flag: &str, key: &str, metas: &[&Meta]) -> Result<()> {
    if metas.iter().any(|meta| meta.contains_key(key)) {
        return Ok(());
    }
    match &*offer(metas.iter().flat_map(|meta| meta.keys().cloned())) {
        "" => bail!("{flag} {key}: no session has any `meta`"),
        keys => bail!("{flag} {key}: no session has this key in its `meta`; there are {keys}"),
    }
}

fn offer(names: impl Iterator<Item = String>) -> String {
    let names = BTreeSet::from_iter(names);
    let more = if names.len() > MOST_OFFERED {
        ", …"
    } else {
        ""
    };
    names
        .iter()
        .take(MOST_OFFERED)
        .map(|name| clip(name, 60))
        .join(", ")
        + more
}
