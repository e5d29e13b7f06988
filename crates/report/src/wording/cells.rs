//! How each kind of figure fills a cell.

use super::number::{decimal, percent, percent_interval, range};
use crate::figure::{Coefficient, Figure, Rate, Sessions};
use crate::{Block, Cell, Plot, Table, Tone};
use groundsheet_stats::Estimate;
use std::ops::RangeInclusive;

impl Cell {
    pub(crate) fn new(text: impl ToString) -> Self {
        Self {
            text: text.to_string(),
            ..Self::default()
        }
    }

    pub(crate) fn detailed(self, detail: impl ToString) -> Self {
        let detail = Some(detail.to_string());
        Self { detail, ..self }
    }

    pub(crate) fn toned(self, tone: Tone) -> Self {
        Self { tone, ..self }
    }

    pub(crate) fn opening(self, sessions: &Sessions) -> Self {
        Self {
            opens: sessions.len(),
            sessions: sessions.0.clone(),
            ..self
        }
    }

    pub(crate) fn plotted(
        self,
        estimate: &Estimate,
        track: RangeInclusive<f64>,
        mark: Option<f64>,
    ) -> Self {
        let plot = Some(Plot::new(estimate, track, mark));
        Self { plot, ..self }
    }
}

/// A column is written `Name` or `Name | what it counts`.
pub fn table(
    caption: impl ToString,
    row_headers: &[&str],
    columns: &[&str],
    rows: impl IntoIterator<Item = impl Into<Vec<Cell>>>,
) -> Table {
    let column = |text: &&str| match text.split_once(" | ") {
        Some((name, definition)) => Cell::new(name).detailed(definition),
        None => Cell::new(text),
    };
    Table {
        caption: caption.to_string(),
        columns: row_headers.iter().chain(columns).map(column).collect(),
        row_headers: row_headers.len(),
        rows: rows.into_iter().map(Into::into).collect(),
        is_matrix: false,
    }
}

impl From<Table> for Block {
    fn from(table: Table) -> Self {
        Self::Table(table)
    }
}

pub fn dash(reason: &str) -> Cell {
    Cell::new("—").detailed(reason).toned(Tone::Faint)
}

pub fn figure<T>(figure: &Figure<T>, cell: impl FnOnce(&T) -> Cell) -> Cell {
    match figure {
        Figure::Known(value) => cell(value),
        Figure::Missing(reason) => dash(reason),
    }
}

pub fn count(sessions: &Sessions) -> Cell {
    let cell = Cell::new(sessions.len()).opening(sessions);
    cell.toned(if sessions.is_empty() {
        Tone::Faint
    } else {
        Tone::Plain
    })
}

pub fn rate(rate: &Rate) -> Cell {
    figure(&rate.estimate, |estimate| {
        let counts = format!("{} of {}", rate.k, rate.n);
        let (value, interval) = (percent(estimate.value), percent_interval(estimate));
        let cell = match rate.effective_n {
            None => Cell::new(counts).detailed(format!("{value} ({interval})")),
            Some(n) => Cell::new(value).detailed(format!("{interval}, effective n {n:.0}")),
        };
        cell.opening(&rate.sessions)
            .plotted(estimate, 0.0..=1.0, None)
    })
}

pub fn coefficient(coefficient: &Figure<Coefficient>) -> Cell {
    figure(coefficient, |coefficient| Cell {
        detail: (coefficient.low.zip(coefficient.high)).map(|(low, high)| range(low, high, 2)),
        ..Cell::new(decimal(coefficient.value, 2))
    })
}

/// A name that the user's files may lack.
pub fn name_or(name: Option<&str>, otherwise: &str) -> Cell {
    name.map_or_else(|| Cell::new(otherwise).toned(Tone::Faint), Cell::new)
}
