//! Finds the scorers whose numbers ever exceed 1.
//!
//! A 1 is a pass from a scorer of 0 to 1, and the worst mark from a scorer of 1 to 10. So no
//! number can be read before the whole log has been surveyed, and only a number sets that off.

use crate::json::{Json, decode, scan};
use serde_json::Value;
use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

/// Each such scorer, and the first session in which it went above 1.
#[derive(Default)]
pub struct Findings(HashMap<String, String>);

#[derive(Clone)]
pub struct Survey(Arc<LazyLock<Findings, Surveyor>>);

type Surveyor = Box<dyn FnOnce() -> Findings + Send>;

impl Survey {
    pub fn when_needed(survey: impl FnOnce() -> Findings + Send + 'static) -> Self {
        Self(Arc::new(LazyLock::new(Box::new(survey))))
    }

    pub fn done(findings: Findings) -> Self {
        Self::when_needed(|| findings)
    }

    pub fn first_above_one(&self, scorer: &str) -> Option<&str> {
        self.0.0.get(scorer).map(String::as_str)
    }
}

impl Findings {
    /// Takes in an undecoded sample, or its summary.
    pub fn add(&mut self, sample: &[u8]) {
        let decoded =
            |key| decode(scan::member(sample, key).unwrap_or_default()).unwrap_or_default();
        for (scorer, _) in numeric_scores(sample).filter(|(_, number)| *number > 1.0) {
            let session = || super::session_id(&decoded("id"), &decoded("epoch"));
            self.0.entry(scorer).or_insert_with(session);
        }
    }
}

impl<'a> FromIterator<&'a [u8]> for Findings {
    fn from_iter<I: IntoIterator<Item = &'a [u8]>>(samples: I) -> Self {
        let mut findings = Self::default();
        samples.into_iter().for_each(|sample| findings.add(sample));
        findings
    }
}

pub fn has_numeric_score(sample: &[u8]) -> bool {
    numeric_scores(sample).next().is_some()
}

fn numeric_scores(sample: &[u8]) -> impl Iterator<Item = (String, f64)> {
    let scores = scan::members(scan::member(sample, "scores").unwrap_or_default());
    scores.filter_map(|(scorer, score)| {
        let number = decode::<Value>(scan::member(score, "value")?)
            .ok()?
            .number()?;
        let unescaped: Value = decode(format!("\"{scorer}\"").as_bytes()).ok()?;
        Some((unescaped.into_text(), number))
    })
}
