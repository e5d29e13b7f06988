//! The benchmark CSV, plain or with what the study found.

use super::csv;
use groundsheet_formats::{BenchmarkRow, Stratum};
use groundsheet_labels::Decision;
use groundsheet_study::{Entry, Study};
use groundsheet_verifier::Policy;
use std::collections::{BTreeSet, HashMap, HashSet};

const OWN_COLUMNS: [&str; 5] = ["session_id", "skill", "outcome", "stratum", "weight"];
const CRITERION: &str = "success_criterion";

/// Benchmark rows, as `groundsheet-formats` reads them.
pub fn rows_csv(rows: &[BenchmarkRow]) -> Vec<u8> {
    table(rows, &[], |_| Vec::new())
}

/// The `added` columns come last. They replace any of the same name, which an earlier export left.
fn table(
    rows: &[BenchmarkRow],
    added: &[String],
    cells_for: impl Fn(usize) -> Vec<String>,
) -> Vec<u8> {
    let has_criteria = rows.iter().any(|row| row.success_criterion.is_some());
    let mut seen = HashSet::new();
    let extras: Vec<Column> = rows
        .iter()
        .flat_map(|row| extra_cells(row).map(|(column, _)| column))
        .filter(|&column| seen.insert(column) && !added.iter().any(|header| header == column.0))
        .collect();
    let header = OWN_COLUMNS
        .into_iter()
        .chain(has_criteria.then_some(CRITERION))
        .chain(extras.iter().map(|(header, _)| *header))
        .chain(added.iter().map(String::as_str));
    let body = rows.iter().enumerate().map(|(index, row)| {
        let mut cells = own_cells(row);
        cells.extend(has_criteria.then(|| row.success_criterion.clone().unwrap_or_default()));
        let extra: HashMap<Column, &str> = extra_cells(row).collect();
        let cell = |column| extra.get(column).copied().unwrap_or_default().to_owned();
        cells.extend(extras.iter().map(cell));
        cells.extend(cells_for(index));
        cells
    });
    csv([header.map(String::from).collect()].into_iter().chain(body))
}

/// A header, and how many columns before it have the same one.
type Column<'a> = (&'a str, usize);

fn extra_cells(row: &BenchmarkRow) -> impl Iterator<Item = (Column<'_>, &str)> {
    let mut repeats = HashMap::new();
    row.extra.iter().map(move |(header, cell)| {
        let repeat = repeats
            .entry(header)
            .and_modify(|count| *count += 1)
            .or_insert(0);
        ((header.as_str(), *repeat), cell.as_str())
    })
}

fn own_cells(row: &BenchmarkRow) -> Vec<String> {
    let stratum = row.stratum.map_or("", |stratum| match stratum {
        Stratum::Representative => "representative",
        Stratum::Adversarial => "adversarial",
    });
    vec![
        row.session_id.clone(),
        row.skill.clone().unwrap_or_default(),
        row.outcome.clone().unwrap_or_default(),
        stratum.to_owned(),
        row.weight
            .map(|weight| weight.to_string())
            .unwrap_or_default(),
    ]
}

/// The benchmark's rows, with each judge's gate and holds under `strict`, and the humans' label.
///
/// Any other session would join the benchmark when the file is read again, so all sessions are
/// written only for a study that has no benchmark.
pub fn benchmark_csv(study: &Study) -> Vec<u8> {
    let has_benchmark = study.entries.iter().any(|entry| entry.row.is_some());
    let entries = study.entries.iter();
    let entries: Vec<&Entry> = entries
        .filter(|entry| entry.row.is_some() || !has_benchmark)
        .collect();
    let judged = entries.iter().flat_map(|entry| &entry.judged);
    let judges: BTreeSet<&str> = judged.map(|judged| &*judged.judge).collect();
    let rows: Vec<BenchmarkRow> = entries.iter().map(|entry| filled_row(entry)).collect();
    let per_judge = |judge| [format!("gate_{judge}"), format!("holds_{judge}")];
    let mut headers: Vec<String> = judges.iter().flat_map(per_judge).collect();
    headers.extend(["final_label", "keep_out"].map(String::from));
    table(&rows, &headers, |index| {
        findings(study, entries[index], &judges)
    })
}

/// The session fills the row's gaps, and changes nothing that the row states.
fn filled_row(entry: &Entry) -> BenchmarkRow {
    let row = entry.row.clone().unwrap_or_default();
    BenchmarkRow {
        session_id: entry.id.clone(),
        skill: row.skill.or_else(|| entry.skill.clone()),
        outcome: row.outcome.or_else(|| entry.outcome.clone()),
        ..row
    }
}

fn findings(study: &Study, entry: &Entry, judges: &BTreeSet<&str>) -> Vec<String> {
    let mut cells = Vec::new();
    for judge in judges {
        let checked = entry.checked(judge, Policy::Strict);
        let gate = checked.map_or("", |checked| checked.gate.name());
        let holds = checked.iter().flat_map(|checked| &checked.holds);
        let holds: Vec<&str> = holds.map(|hold| hold.name()).collect();
        cells.extend([gate.to_owned(), holds.join(";")]);
    }
    let review = study.review(entry);
    let label = match review.decision() {
        Decision::Unlabelled => "",
        Decision::Unresolved => "unresolved",
        Decision::Labelled(label) => label.name(),
    };
    cells.extend([label.to_owned(), review.keep_out().to_string()]);
    cells
}
