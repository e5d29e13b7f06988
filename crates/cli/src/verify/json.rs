//! The lines of `verify --json`. Scripts rely on these names.

use super::CheckedVerdict;
use crate::output;
use anyhow::Result;
use groundsheet_verifier::{Cause, Channel, Checked, Citation, Gate, Hold, Reason, Relevance};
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
    let lines = rows
        .iter()
        .map(|row| output::json_line(&verdict_line(&row.session_id, &row.judge, &row.checked)));
    Ok(lines.collect::<Result<Vec<_>, _>>()?.concat())
}

/// What `verify --json` prints for one verdict.
pub fn verdict_line<'a>(
    session_id: &'a str,
    judge: &'a str,
    checked: &'a Checked,
) -> impl Serialize {
    Line {
        session_id,
        judge,
        gate: checked.gate,
        holds: &checked.holds,
        causes: checked.causes(),
        overall: checked.overall,
        citations: checked.citations.iter().map(cited).collect(),
        error: checked.error.as_deref(),
    }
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
