//! The lines of `verify --json`. Scripts rely on these names.

use super::CheckedVerdict;
use crate::output;
use anyhow::Result;
use groundsheet_verifier::{Cause, Channel, Citation, Gate, Hold, Reason, Relevance};
use serde::Serialize;
use std::io::Write;

#[derive(Serialize)]
struct Line<'a> {
    session_id: &'a str,
    judge: &'a str,
    gate: Gate,
    holds: &'a [Hold],
    #[serde(skip_serializing_if = "Vec::is_empty")]
    causes: Vec<&'a Cause>,
    overall: Option<f64>,
    citations: Vec<Cited<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<&'a str>,
}

#[derive(Serialize)]
struct Cited<'a> {
    quote: &'a str,
    channel: Channel,
    reason: Reason,
    step: Option<usize>,
    line: Option<usize>,
    cautions: Vec<&'static str>,
    relevance: Option<Relevance>,
}

pub fn write(out: &mut impl Write, sessions: Vec<Result<Vec<u8>>>) -> Result<()> {
    sessions
        .into_iter()
        .try_for_each(|lines| Ok(out.write_all(&lines?)?))
}

pub fn lines(rows: &[CheckedVerdict]) -> Result<Vec<u8>> {
    let mut lines = Vec::new();
    for row in rows {
        let line = Line {
            session_id: &row.session_id,
            judge: &row.judge,
            gate: row.checked.gate,
            holds: &row.checked.holds,
            causes: row.checked.causes(),
            overall: row.checked.overall,
            citations: row.checked.citations.iter().map(cited).collect(),
            error: row.checked.error.as_deref(),
        };
        lines.push(output::json_line(&line)?);
    }
    Ok(lines.concat())
}

fn cited(citation: &Citation) -> Cited<'_> {
    Cited {
        quote: &citation.quote,
        channel: citation.channel(),
        reason: citation.reason,
        step: citation.span.as_ref().map(|span| span.step),
        line: citation.span.as_ref().map(|span| span.line),
        cautions: citation.cautions.iter().map(|c| c.name()).collect(),
        relevance: citation.relevance,
    }
}
