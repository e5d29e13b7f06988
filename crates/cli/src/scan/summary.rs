//! `scan` for a person: what was found, where, and the worst sessions.

use super::{Args, Scanned};
use crate::input::Scan;
use crate::output::Stdout;
use crate::terminal::safe;
use anyhow::Result;
use groundsheet_study::{Risks, counted, driver_sentences, grouped, meta_text};
use groundsheet_verifier::{FindingKind, Outcome, clip};
use itertools::Itertools;
use std::collections::HashMap;
use std::io::Write;
use strum::VariantArray;
use unicode_width::UnicodeWidthStr;

const PROSE_WIDTH: usize = 96;
const LONGEST_VALUE: usize = 60;

pub fn write(
    out: &mut Stdout,
    scan: &Scan,
    sessions: &[Scanned],
    risks: &Risks,
    args: &Args,
) -> Result<()> {
    if sessions.is_empty() {
        return Ok(());
    }
    let all = sessions.iter().collect_vec();
    let flagged = count(&all, |it| !it.entry.findings.is_empty());
    writeln!(
        out,
        "Findings in {} of {}.",
        grouped(flagged),
        counted(all.len(), "session")
    )?;
    let kinds = FindingKind::VARIANTS.iter().copied();
    let kinds = kinds
        .filter(|&kind| all.iter().any(|it| it.has(kind)))
        .collect_vec();
    if !kinds.is_empty() {
        write_table(out, &by_kind(&all, &kinds), 2)?;
    }
    for key in &args.by {
        write_table(out, &by_value(&all, &kinds, key), 1)?;
    }
    write_worst(out, scan, &all, risks, args.top)?;
    writeln!(
        out,
        "\n{}",
        textwrap::fill(&risks.standing.summary(), PROSE_WIDTH)
    )?;
    Ok(())
}

fn count(sessions: &[&Scanned], counts: impl Fn(&Scanned) -> bool) -> usize {
    sessions.iter().filter(|session| counts(session)).count()
}

fn recorded(sessions: &[&Scanned], outcome: Outcome) -> usize {
    count(sessions, |it| it.entry.recorded() == outcome)
}

fn has_outcomes(sessions: &[&Scanned]) -> bool {
    recorded(sessions, Outcome::Unknown) < sessions.len()
}

fn by_kind(all: &[&Scanned], kinds: &[FindingKind]) -> Vec<Vec<String>> {
    let columns = if has_outcomes(all) { 5 } else { 3 };
    let row = |&kind: &FindingKind| {
        let found = all.iter().copied().filter(|it| it.has(kind)).collect_vec();
        let counts = [
            found.len(),
            recorded(&found, Outcome::Failure),
            recorded(&found, Outcome::Success),
        ];
        let cells = [kind.name(), kind.title()]
            .map(String::from)
            .into_iter()
            .chain(counts.map(grouped));
        cells.take(columns).collect()
    };
    let header =
        ["FINDING", "", "SESSIONS", "FAILED", "SUCCEEDED"].map(String::from)[..columns].to_vec();
    [header].into_iter().chain(kinds.iter().map(row)).collect()
}

/// A row for each value, the one with the greatest share of findings first.
fn by_value(all: &[&Scanned], kinds: &[FindingKind], key: &str) -> Vec<Vec<String>> {
    let groups = all
        .iter()
        .copied()
        .into_group_map_by(|it| meta_text(&it.entry.meta, key));
    let flagged = |group: &[&Scanned]| count(group, |it| !it.entry.findings.is_empty());
    let groups = groups.into_iter().sorted_by(|(a, in_a), (b, in_b)| {
        (flagged(in_b) * in_a.len())
            .cmp(&(flagged(in_a) * in_b.len()))
            .then_with(|| a.cmp(b))
    });
    let shows_outcomes = has_outcomes(all);
    let row = |(value, group): (Option<String>, Vec<&Scanned>)| {
        let share = |part: usize| {
            format!(
                "{} ({}%)",
                grouped(part),
                (100 * part + group.len() / 2) / group.len()
            )
        };
        let mut cells = vec![
            clip(value.as_deref().unwrap_or("(none)"), LONGEST_VALUE),
            grouped(group.len()),
        ];
        cells.extend(shows_outcomes.then(|| share(recorded(&group, Outcome::Failure))));
        cells.push(share(flagged(&group)));
        cells.extend(
            kinds
                .iter()
                .map(|&kind| grouped(count(&group, |it| it.has(kind)))),
        );
        cells
    };
    let header = [key, "SESSIONS"]
        .into_iter()
        .chain(shows_outcomes.then_some("FAILED"))
        .chain(["ANY FINDING"]);
    let header = header
        .chain(kinds.iter().map(|kind| kind.name()))
        .map(String::from)
        .collect();
    [header].into_iter().chain(groups.map(row)).collect()
}

/// The first `text_columns` are set left, and the numbers right.
fn write_table(out: &mut Stdout, rows: &[Vec<String>], text_columns: usize) -> Result<()> {
    let width = |column: usize| {
        rows.iter()
            .map(|row| safe(&row[column]).width())
            .max()
            .unwrap_or(0)
    };
    let widths = (0..rows[0].len()).map(width).collect_vec();
    writeln!(out)?;
    for row in rows {
        let mut cells = row.iter().enumerate().map(|(column, cell)| {
            let cell = safe(cell);
            let gap = " ".repeat(widths[column] - cell.width());
            if column < text_columns {
                format!("{cell}{gap}")
            } else {
                format!("{gap}{cell}")
            }
        });
        writeln!(out, "{}", cells.join("  "))?;
    }
    Ok(())
}

fn write_worst(
    out: &mut Stdout,
    scan: &Scan,
    all: &[&Scanned],
    risks: &Risks,
    top: usize,
) -> Result<()> {
    let doubted = all
        .iter()
        .filter(|it| it.risk.is_some() || !it.entry.findings.is_empty());
    let concern = |it: &Scanned| groundsheet_study::concern(&it.entry.findings, it.risk);
    let worst = doubted
        .sorted_by_key(|it| (concern(it), &it.entry.id))
        .take(top)
        .collect_vec();
    if worst.is_empty() {
        return Ok(());
    }
    // Only their text can name the words behind a risk, so these few are read again.
    let entries: HashMap<&str, _> = worst.iter().map(|it| (&*it.entry.id, it.entry)).collect();
    let wanted = worst
        .iter()
        .filter(|it| it.risk.is_some())
        .map(|it| it.position)
        .sorted()
        .collect_vec();
    let mut drivers = HashMap::new();
    scan.map_sessions(
        |position| wanted.binary_search(&position).is_ok(),
        |plan, session| {
            (
                driver_sentences(&risks.drivers(entries[&*plan.id], Some(&session))),
                plan.id,
            )
        },
        |(sentences, id)| {
            drivers.insert(id, sentences);
            Ok(())
        },
    )?;
    writeln!(out, "\nWorst first:")?;
    for Scanned { entry, risk, .. } in worst {
        let outcome = entry
            .outcome
            .as_ref()
            .map(|it| format!("  (recorded {})", safe(&clip(it, LONGEST_VALUE))));
        writeln!(out, "\n{}{}", safe(&entry.id), outcome.unwrap_or_default())?;
        for finding in &entry.findings {
            let step = finding
                .step
                .map(|step| format!(", step {step}"))
                .unwrap_or_default();
            writeln!(
                out,
                "  {}{step}: {}",
                finding.kind.name(),
                safe(&finding.sentence)
            )?;
        }
        if let Some((risk, drivers)) = risk.zip(drivers.get(&entry.id)) {
            writeln!(
                out,
                "  {}",
                format!("risk {risk:.2}. {}", safe(drivers)).trim_end()
            )?;
        }
    }
    Ok(())
}
