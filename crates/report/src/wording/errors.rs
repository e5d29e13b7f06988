//! Each judge's errors: by stratum, by cell, by policy and by skill.

use super::cells::{coefficient, count, name_or, rate, table};
use super::{Order, against, note, section};
use crate::analysis::{ErrorRates, JudgeResult};
use crate::{Block, Cell, Report, Section, Table, Tone};
use groundsheet_study::counted;
use itertools::Itertools;

pub const LENIENCY: &str = "Leniency | false passes of reference fails";
const CONTAMINATION: &str = "Contamination | false passes of judge passes";
pub const FALSE_FAILS: &str = "False fails | of reference passes";
const RATES: [&str; 3] = [LENIENCY, CONTAMINATION, FALSE_FAILS];

/// The results of every judge but the reference, in the order of the ranking.
fn results(report: &Report) -> impl Iterator<Item = &JudgeResult> {
    let order = Order::of(report);
    let results = report.judges.iter();
    let others = results.filter(|it| !report.reference.is_judge(&it.judge));
    others.sorted_by_key(|it| order.place(&it.judge))
}

fn candidates(report: &Report) -> impl Iterator<Item = &JudgeResult> {
    results(report).filter(|result| result.policy == report.settings.policy)
}

fn compared(report: &Report) -> impl Iterator<Item = &JudgeResult> {
    candidates(report).filter(|result| result.n > 0)
}

fn rate_row(headers: [Cell; 2], rates: &ErrorRates) -> Vec<Cell> {
    let rates = [&rates.leniency, &rates.contamination, &rates.false_fails];
    headers.into_iter().chain(rates.map(rate)).collect()
}

fn caption(report: &Report, subject: &str) -> String {
    against(
        report,
        &format!("{subject}, under {},", report.settings.policy.name()),
    )
}

pub fn rates(report: &Report) -> Option<Section> {
    candidates(report).next()?;
    let mut blocks = Vec::new();
    if compared(report).next().is_some() {
        let rows = compared(report).flat_map(stratum_rows);
        blocks.push(
            table(
                caption(report, "By stratum"),
                &["Judge", "Rows"],
                &RATES,
                rows,
            )
            .into(),
        );
        blocks.push(note(
            "Each rate has its 95% Wilson interval, plotted from 0 to 100%. Adversarial rows look \
             like a success and were not recorded as one. A corpus-wide rate counts rows by \
             their weight, and its interval uses Kish's effective n.",
        ));
        blocks.push(policies(report).into());
        blocks.push(note(
            "Agreement and AC1 never rank: on a corpus that is 95% good, a judge that always \
             passes agrees 95% of the time.",
        ));
    }
    blocks.push(left_out(report).into());
    Some(section(
        "Error rates",
        "By stratum and by policy, and what was left out",
        blocks,
    ))
}

fn stratum_rows(result: &JudgeResult) -> Vec<Vec<Cell>> {
    let strata = [
        ("all", Some(&result.all)),
        ("adversarial", Some(&result.adversarial)),
        ("representative", Some(&result.representative)),
        ("corpus-wide", result.corpus_wide.as_ref()),
    ];
    let headers = |name| [Cell::new(&result.judge), Cell::new(name)];
    let rows = strata.map(|(name, rates)| rates.map(|rates| rate_row(headers(name), rates)));
    rows.into_iter().flatten().collect()
}

fn policies(report: &Report) -> Table {
    let row = |result: &JudgeResult| {
        [
            Cell::new(&result.judge),
            Cell::new(result.policy.name()),
            rate(&result.all.leniency),
            rate(&result.all.false_fails),
            coefficient(&result.kappa_interval),
            rate(&result.agreement),
            coefficient(&result.ac1),
        ]
    };
    let results = results(report).filter(|result| result.n > 0);
    let columns = [LENIENCY, FALSE_FAILS, "Kappa", "Agreement", "AC1"];
    table(
        against(report, "By policy,"),
        &["Judge", "Policy"],
        &columns,
        results.map(row),
    )
}

fn left_out(report: &Report) -> Table {
    let row = |result: &JudgeResult| {
        let left_out = &result.left_out;
        [
            Cell::new(&result.judge),
            Cell::new(result.n),
            Cell::new(left_out.no_verdict),
            count(&left_out.judge_error),
            count(&left_out.unlabelled),
            count(&left_out.ambiguous),
            count(&left_out.unresolved),
            count(&left_out.reference_error),
        ]
    };
    let columns = [
        "Compared",
        "No verdict",
        "Judge error",
        "Unlabelled | by the reference",
        "Ambiguous",
        "Unresolved | tie or ungrounded pass",
        "Reference error",
    ];
    let rows = candidates(report).map(row);
    table("Sessions compared and left out", &["Judge"], &columns, rows)
}

pub fn matrices(report: &Report) -> Option<Section> {
    compared(report).next()?;
    let matrices = compared(report).map(|result| matrix(report, result).into());
    let explanation = format!(
        "A pass is what {} admits, held or not.",
        report.settings.policy.name()
    );
    Some(section(
        "Confusion matrices",
        "Each judge's passes and fails against the reference's",
        matrices.chain([Block::Note(explanation)]),
    ))
}

fn matrix(report: &Report, result: &JudgeResult) -> Table {
    let confusion = &result.confusion;
    let cells = [
        (&confusion.true_passes, "both pass", Tone::Plain),
        (&confusion.false_fails, "false fail", Tone::Doubtful),
        (&confusion.false_passes, "false pass", Tone::Bad),
        (&confusion.true_fails, "both fail", Tone::Plain),
    ];
    let [both_pass, false_fails, false_passes, both_fail] = cells.map(|(group, name, tone)| {
        let cell = count(&group.sessions).detailed(name);
        if group.sessions.is_empty() {
            cell
        } else {
            cell.toned(tone)
        }
    });
    let rows = [
        [Cell::new("Reference passes"), both_pass, false_fails],
        [Cell::new("Reference fails"), false_passes, both_fail],
    ];
    let (caption, total) = (against(report, &result.judge), counted(result.n, "session"));
    Table {
        is_matrix: true,
        ..table(caption, &[&total], &["Judge passes", "Judge fails"], rows)
    }
}

pub fn skills(report: &Report) -> Option<Section> {
    let results = || compared(report).flat_map(|it| it.skills.iter().map(move |skill| (it, skill)));
    results().find(|(_, result)| result.skill.is_some())?;
    let rows = results().map(|(judge, result)| {
        let skill = name_or(result.skill.as_deref(), "no skill");
        rate_row([Cell::new(&judge.judge), skill], &result.rates)
    });
    let skills = table(
        caption(report, "By skill"),
        &["Judge", "Skill"],
        &RATES,
        rows,
    );
    Some(section(
        "Skills",
        "Each judge's errors, skill by skill",
        [skills.into()],
    ))
}
