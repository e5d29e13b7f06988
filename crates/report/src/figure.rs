//! The pieces that every result is made of: sessions, rates, and figures that may be missing.

use crate::scope::ScopedSession;
use groundsheet_stats::{Agreement, Estimate, Share, Undefined};
use serde::{Serialize, Serializer};
use std::sync::Arc;

/// Of every two-sided interval, and of every one-sided limit.
pub const CONFIDENCE: f64 = 0.95;
/// The two-sided interval whose ends are the one-sided limits at [`CONFIDENCE`].
pub const EACH_SIDE: f64 = 0.90;

/// A value, or the reason that there is none. In JSON, a missing one is `null`.
#[derive(Clone, Debug, PartialEq)]
pub enum Figure<T> {
    Known(T),
    Missing(String),
}

impl<T> Figure<T> {
    pub fn missing(reason: &str) -> Self {
        Self::Missing(reason.to_owned())
    }

    /// Gives a better reason than "no rows", by naming the rows that are lacking.
    pub fn over(result: Result<T, Undefined>, when_empty: &str) -> Self {
        match result {
            Err(Undefined::NoRows) => Self::missing(when_empty),
            result => result.into(),
        }
    }

    pub fn known(&self) -> Option<&T> {
        match self {
            Self::Known(value) => Some(value),
            Self::Missing(_) => None,
        }
    }
}

impl<T> From<Result<T, Undefined>> for Figure<T> {
    fn from(result: Result<T, Undefined>) -> Self {
        result.map_or_else(|reason| Self::Missing(reason.to_string()), Self::Known)
    }
}

impl<T: Serialize> Serialize for Figure<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.known().serialize(serializer)
    }
}

/// The sessions behind a count. In JSON it is the count.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sessions(pub Vec<Arc<str>>);

impl Sessions {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn push(&mut self, row: &ScopedSession) {
        self.0.push(row.id.clone());
    }

    pub fn and(&self, other: &Self) -> Self {
        Self([&self.0[..], &other.0].concat())
    }

    /// For `serialize_with`, where the reader wants the ids.
    pub fn ids<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

impl<'a, 'b: 'a> FromIterator<&'a ScopedSession<'b>> for Sessions {
    fn from_iter<I: IntoIterator<Item = &'a ScopedSession<'b>>>(rows: I) -> Self {
        Self(rows.into_iter().map(|row| row.id.clone()).collect())
    }
}

impl Serialize for Sessions {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.len().serialize(serializer)
    }
}

/// `k` of `n`, with its Wilson interval.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Rate {
    pub k: usize,
    pub n: usize,
    pub estimate: Figure<Estimate>,
    /// Kish's, when the estimate is weighted and so is not `k / n`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub effective_n: Option<f64>,
    /// The sessions in which the `k` are found.
    #[serde(skip)]
    pub sessions: Sessions,
}

impl Rate {
    pub fn of_sessions(sessions: Sessions, n: usize, when_empty: &str) -> Self {
        Self::within(sessions.len(), n, sessions, when_empty)
    }

    /// Whether its whole interval is above this share.
    pub fn is_surely_over(&self, share: f64) -> bool {
        self.estimate.known().is_some_and(|it| it.low > share)
    }

    pub fn within(k: usize, n: usize, sessions: Sessions, when_empty: &str) -> Self {
        Self {
            k,
            n,
            estimate: Figure::over(Share::counted(k, n).wilson(CONFIDENCE), when_empty),
            effective_n: None,
            sessions,
        }
    }
}

/// A coefficient of agreement, with its interval if it has one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Coefficient {
    pub value: f64,
    pub low: Option<f64>,
    pub high: Option<f64>,
}

impl From<Agreement> for Coefficient {
    fn from(agreement: Agreement) -> Self {
        let interval = agreement.interval(CONFIDENCE);
        Self {
            value: agreement.value,
            low: interval.map(|interval| interval.low.max(-1.0)),
            high: interval.map(|interval| interval.high.min(1.0)),
        }
    }
}

impl From<f64> for Coefficient {
    fn from(value: f64) -> Self {
        let (low, high) = (None, None);
        Self { value, low, high }
    }
}
