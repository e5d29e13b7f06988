//! The A/B.

use super::cells::{count, figure, rate, table};
use super::number::{p_value, points, roughly};
use super::{against, first_ids, section as titled};
use crate::analysis::{Change, Comparison, Finding, Gap, Reference, Verdict};
use crate::{Block, Cell, Report, Section, Table, Tone};
use groundsheet_study::counted;

/// Past this many, the rest of a list is in the JSON report or behind a click.
const IDS_SHOWN: usize = 12;

pub fn section(report: &Report) -> Option<Section> {
    let trial = &report.ab;
    trial.comparisons.first()?;
    let titled = |blocks: Vec<Block>| {
        let section = titled(
            "A/B",
            "Whether a change of prompt or policy is worth adopting",
            blocks,
        );
        section.open_if(!report.settings.arms.is_empty())
    };
    if trial.n == 0 {
        let lack = "Inconclusive: no session was decided by the reference and scored by every arm.";
        return Some(titled(vec![Block::Text(lack.to_owned())]));
    }
    let mut blocks = Vec::new();
    for comparison in &trial.comparisons {
        blocks.push(verdict(report, comparison));
        blocks.push(changes(report, comparison).into());
        blocks.extend(changed_sessions(comparison).map(Block::from));
    }
    blocks.push(Block::Note(format!(
        "Every arm faces the same {}. Differences are in percentage points, with Tango's 95% \
         interval; for false fails, its one-sided 95% limits. The line on a plot is zero, or for \
         false fails the margin of {} points. The intervals decide; p is from the \
         exact McNemar test, which is more cautious.",
        counted(trial.n, "session"),
        report.settings.margin_points,
    )));
    Some(titled(blocks))
}

fn verdict(report: &Report, comparison: &Comparison) -> Block {
    let (arm, baseline) = (&comparison.arm, &comparison.baseline);
    let (tone, verdict, is_provisional) = match comparison.verdict {
        Verdict::Adopt => (Tone::Good, "Adopt", comparison.provisional),
        Verdict::Reject => (Tone::Bad, "Reject", report.provisional),
        Verdict::Inconclusive => (Tone::Doubtful, "Inconclusive", false),
    };
    let qualifier = if is_provisional {
        ", provisionally"
    } else {
        ""
    };
    let headline = format!("{verdict}{qualifier}: {arm} in place of {baseline}");
    let mut sentences: Vec<String> = comparison.findings.iter().map(finding).collect();
    if comparison.verdict == Verdict::Adopt {
        sentences.extend(grounds(report, comparison).map(str::to_owned));
    }
    let text = sentences.join(" ");
    Block::Verdict {
        tone,
        headline,
        text,
    }
}

fn grounds(report: &Report, comparison: &Comparison) -> impl Iterator<Item = &'static str> {
    let adversarial = match comparison.adversarial_false_passes.before.n {
        0 => "There was no adversarial fail to try it on.",
        _ => "It does no worse on the adversarial rows.",
    };
    let same_gate = "The reference is a judge that faces the same gate, so confirm this against \
                     human labels.";
    [
        "False passes are down, and any rise in false fails is under the margin.",
        adversarial,
    ]
    .into_iter()
    .chain(matches!(report.reference, Reference::Judge(_)).then_some(same_gate))
}

fn finding(finding: &Finding) -> String {
    let (text, gap) = match finding {
        Finding::FalsePassesUp => ("False passes are up.", None),
        Finding::FalseFailsOverMargin => ("False fails rise by more than the margin.", None),
        Finding::ComparedWithItself => (
            "A judge compared with itself shows nothing: use different arms, and a reference that \
             is none of them.",
            None,
        ),
        Finding::NoReferenceFails => ("Sessions that the reference fails are missing.", None),
        Finding::NoReferencePasses => ("Sessions that the reference passes are missing.", None),
        Finding::AdversarialFalsePassesUp => ("False passes are up on the adversarial rows.", None),
        Finding::FalsePassesNotShownDown(gap) => {
            ("False passes are not shown to be down", Some(gap))
        }
        Finding::FalseFailsNotShownUnderMargin(gap) => (
            "False fails are not shown to stay under the margin",
            Some(gap),
        ),
    };
    gap.map_or_else(
        || text.to_owned(),
        |gap| format!("{text}; {}.", forecast(gap)),
    )
}

fn forecast(gap: &Gap) -> String {
    let Some(more) = gap.more_sessions else {
        return "at these rates, no number of sessions would show it".to_owned();
    };
    let shown = if gap.favourable {
        "it"
    } else {
        "that this fails"
    };
    let more = counted(roughly(more), "more session");
    format!("at these rates, about {more} would show {shown}")
}

fn changes(report: &Report, comparison: &Comparison) -> Table {
    let margin = report.settings.margin_points / 100.0;
    let kinds = [
        (
            "False passes",
            "of reference fails",
            &comparison.false_passes,
            0.0,
        ),
        (
            "False passes, adversarial",
            "of reference fails",
            &comparison.adversarial_false_passes,
            0.0,
        ),
        (
            "False fails",
            "of reference passes",
            &comparison.false_fails,
            margin,
        ),
    ];
    let differences = kinds
        .iter()
        .filter_map(|(_, _, it, _)| it.difference.known());
    let reach = 1.05 * differences.fold(margin, |reach, it| reach.max(it.high).max(-it.low));
    let row = |(name, base, change, line): (&str, &str, &Change, f64)| {
        let difference = figure(&change.difference, |difference| {
            Cell::new(points(difference.value))
                .detailed(format!(
                    "{} to {}",
                    points(difference.low),
                    points(difference.high)
                ))
                .plotted(difference, -reach..=reach, Some(line))
                .opening(&change.fixed.and(&change.introduced))
        });
        let p = figure(&change.mcnemar_p, |&p| Cell::new(p_value(p)));
        [
            Cell::new(name).detailed(base),
            rate(&change.before),
            rate(&change.after),
            difference,
            p,
        ]
    };
    let (arm, baseline) = (&comparison.arm, &comparison.baseline);
    let caption = against(report, &format!("From {baseline} to {arm},"));
    let mut table = table(
        caption,
        &["Error"],
        &["Difference | points", "p"],
        kinds.map(row),
    );
    table.columns.splice(1..1, [baseline, arm].map(Cell::new));
    table
}

fn changed_sessions(comparison: &Comparison) -> Option<Table> {
    let (false_passes, false_fails) = (&comparison.false_passes, &comparison.false_fails);
    let kinds = [
        ("False pass stopped", &false_passes.fixed),
        ("False pass added", &false_passes.introduced),
        ("False fail stopped", &false_fails.fixed),
        ("False fail added", &false_fails.introduced),
    ];
    let changed = kinds
        .into_iter()
        .filter(|(_, sessions)| !sessions.is_empty());
    let rows = changed.map(|(name, sessions)| {
        let ids = first_ids(&sessions.0, IDS_SHOWN);
        [Cell::new(name), count(sessions), Cell::new(ids)]
    });
    let caption = format!("Sessions that changed under {}", comparison.arm);
    let table = table(caption, &["Change"], &["Sessions", "Ids"], rows);
    (!table.rows.is_empty()).then_some(table)
}
