//! `verify` for a person: a row for each verdict, its quotes beneath it, and totals.

use super::CheckedVerdict;
use crate::terminal::safe;
use groundsheet_verifier::{Citation, Gate, Relevance};
use std::collections::BTreeMap;
use std::io::{self, Write};
use strum::VariantArray;
use unicode_width::UnicodeWidthStr;

/// One long id must not push every other row off the screen, so it gets a line of its own.
const WIDEST_COLUMN: usize = 48;
const QUOTE_CHARACTERS: usize = 100;

pub fn write(out: &mut impl Write, rows: &[CheckedVerdict]) -> io::Result<()> {
    if rows.is_empty() {
        return Ok(());
    }
    let ids = Column::fitting("SESSION", rows.iter().map(|row| &*row.session_id));
    let judges = Column::fitting("JUDGE", rows.iter().map(|row| &*row.judge));
    let start = |id, judge| ids.cell(id, 0) + "  " + &judges.cell(judge, ids.width + 2);
    writeln!(out, "{}  OVERALL  GATE", start("SESSION", "JUDGE"))?;
    for row in rows {
        let start = start(&row.session_id, &row.judge);
        let overall = row
            .checked
            .overall
            .map_or("-".into(), |mean| format!("{mean:.2}"));
        writeln!(out, "{start}  {overall:>7}  {}", gate(row))?;
        for citation in &row.checked.citations {
            writeln!(out, "    {}", cited(citation))?;
        }
        for cause in row.checked.causes() {
            writeln!(out, "    {}: {}", cause.hold.name(), safe(&cause.sentence))?;
            if let Some(tool) = &cause.tool {
                writeln!(
                    out,
                    "    If it is no model, add --tool {}=environment",
                    safe(tool)
                )?;
            }
        }
    }
    writeln!(out)?;
    write_totals(out, rows, &judges)
}

fn gate(row: &CheckedVerdict) -> String {
    let mut text = row.checked.gate.name().to_owned();
    for hold in &row.checked.holds {
        text += &format!(", held: {}", hold.name());
    }
    if let Some(error) = &row.checked.error {
        text += &format!(": {}", safe(error));
    }
    text
}

fn cited(citation: &Citation) -> String {
    let span = citation.span.as_ref();
    let place = span.map_or(String::new(), |span| format!("{}:{}", span.step, span.line));
    let mut characters = citation.quote.chars();
    let start: String = characters.by_ref().take(QUOTE_CHARACTERS).collect();
    let cut = characters.next().map_or("", |_| "…");
    let (channel, reason) = (citation.channel().name(), citation.reason.name());
    let mut text = format!(
        "{channel:<11}  {reason:<12}  {place:>7}  \"{}{cut}\"",
        safe(&start)
    );
    let irrelevance = match citation.relevance {
        Some(Relevance::NoAnchor) => Some("no_anchor"),
        Some(Relevance::ReportsFailure) => Some("reports_failure"),
        Some(Relevance::NothingRan) => Some("nothing_ran"),
        _ => None,
    };
    let cautions = citation.cautions.iter().map(|caution| caution.name());
    for remark in irrelevance.into_iter().chain(cautions) {
        text += &format!(" [{remark}]");
    }
    text
}

fn write_totals(out: &mut impl Write, rows: &[CheckedVerdict], judges: &Column) -> io::Result<()> {
    let mut totals = BTreeMap::<&str, BTreeMap<Gate, usize>>::new();
    for row in rows {
        let gates = totals.entry(&row.judge).or_default();
        *gates.entry(row.checked.gate).or_default() += 1;
    }
    let names = Vec::from_iter(Gate::VARIANTS.iter().map(|gate| gate.name()));
    writeln!(out, "{}  {}", judges.cell("JUDGE", 0), names.join("  "))?;
    for (judge, gates) in totals {
        let counts = Gate::VARIANTS.iter().copied().map(|gate| {
            let (count, width) = (gates.get(&gate).unwrap_or(&0), gate.name().len());
            format!("{count:>width$}")
        });
        writeln!(
            out,
            "{}  {}",
            judges.cell(judge, 0),
            Vec::from_iter(counts).join("  ")
        )?;
    }
    Ok(())
}

struct Column {
    width: usize,
}

impl Column {
    fn fitting<'a>(header: &'a str, cells: impl Iterator<Item = &'a str>) -> Self {
        let widths = cells.chain([header]).map(|cell| safe(cell).width());
        let width = widths.filter(|&width| width <= WIDEST_COLUMN).max();
        Self {
            width: width.unwrap_or_default(),
        }
    }

    /// After a text that is too wide, the row goes on in the next line. The column begins `indent`
    /// places from the left.
    fn cell(&self, text: &str, indent: usize) -> String {
        let text = safe(text);
        match self.width.checked_sub(text.width()) {
            Some(spare) => format!("{text}{}", " ".repeat(spare)),
            None => format!("{text}\n{}", " ".repeat(indent + self.width)),
        }
    }
}
