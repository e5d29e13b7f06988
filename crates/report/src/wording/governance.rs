//! Which judges are validated, and the state of the corpus.

use super::cells::{count, dash, figure, rate, table};
use super::number::{decimal, percent, percent_interval};
use super::{against, note, section};
use crate::analysis::Validation;
use crate::{Block, Cell, Report, Section, Table, Tone};

pub fn validation(report: &Report) -> Option<Section> {
    let validation = &report.governance.validation;
    validation.first()?;
    let limit = report.settings.limit_percent;
    let bound = format!("Upper bound | must be under {limit}%");
    let columns = [
        "Status",
        "False passes | of blind human fails",
        &bound,
        "More fails needed | if it passes none",
        "Fails not counted | lacking two blind raters",
    ];
    let rows = validation.iter().map(|it| validation_row(report, it));
    let blocks = [
        table(
            "Under strict, against blind human labels",
            &["Judge"],
            &columns,
            rows,
        )
        .into(),
        note(
            "The bound is the one-sided 95% Clopper-Pearson. A fail counts only if two raters or \
             more labelled it blind: failing the sessions that the gate had already refused would \
             validate any judge.",
        ),
    ];
    Some(section(
        "Validation bounds",
        "The bound on each judge's false passes",
        blocks,
    ))
}

fn validation_row(report: &Report, validation: &Validation) -> [Cell; 6] {
    let status = match validation.validated {
        true if validation.passes_nothing => {
            Cell::new("Validated, but passes nothing").toned(Tone::Doubtful)
        }
        true => Cell::new("Validated").toned(Tone::Good),
        false if report.provenance.blind_count > 0 => dash("some sessions are still blind"),
        false => Cell::new("Not validated").toned(Tone::Doubtful),
    };
    let bound = |bound: &f64| Cell::new(decimal(100.0 * bound, 2) + "%");
    let needed = validation.more_fails_needed;
    [
        Cell::new(&validation.judge).detailed(setup(validation)),
        status,
        rate(&validation.false_passes),
        figure(&validation.upper_bound, bound),
        needed.map_or_else(|| dash("out of reach"), Cell::new),
        count(&validation.not_counted),
    ]
}

/// What the validation belongs to.
fn setup(validation: &Validation) -> String {
    let stated = ["model", "prompt"].map(|name| validation.setup.get(name).map(String::as_str));
    match stated {
        [None, None] => "states no model".to_owned(),
        _ => Vec::from_iter(stated.into_iter().flatten()).join(", "),
    }
}

pub fn corpus(report: &Report) -> Option<Section> {
    if report.provenance.session_count == 0 {
        return None;
    }
    let mut blocks: Vec<Block> = vec![scan(report).into(), backlog(report).into()];
    if !report.governance.pass_rates.is_empty() {
        blocks.push(pass_rates(report).into());
        blocks.push(note(
            "The corrected rate (Rogan-Gladen) removes the judge's known errors. Its interval \
             carries the uncertainty of both the judged sessions and the labelled ones.",
        ));
    }
    Some(section(
        "Corpus health",
        "False claims of success, the review backlog and the true pass rate",
        blocks,
    ))
}

fn scan(report: &Report) -> Table {
    let scan = &report.governance.scan;
    let others = report.settings.clean_outcomes.iter().map(String::as_str);
    let clean: Vec<&str> = ["success"].into_iter().chain(others).collect();
    let row = [
        Cell::new(clean.join(", ")),
        rate(&scan.in_output),
        rate(&scan.only_in_command),
        count(&scan.no_outcome),
    ];
    let columns = [
        "Token in the output | of sessions with an outcome",
        "Token only in a command | of sessions with an outcome",
        "No outcome | unknown, not unclean",
    ];
    let caption = "A success token, but an outcome that is not clean";
    table(caption, &["Clean outcomes"], &columns, [row])
}

fn backlog(report: &Report) -> Table {
    let backlog = &report.governance.backlog;
    let rows = [
        ("Quarantined", &backlog.quarantined),
        ("Held", &backlog.held),
        ("Disputed between judges", &backlog.judges_disagree),
        ("Disputed between raters", &backlog.raters_disagree),
        ("Judge error", &backlog.judge_error),
        ("Any of these", &backlog.total),
        ("Unlabelled, for any reason", &backlog.unlabelled),
    ];
    let rows = rows.map(|(name, sessions)| [Cell::new(name), count(sessions)]);
    table(
        "Review backlog",
        &["Waiting for a human"],
        &["Sessions"],
        rows,
    )
}

fn pass_rates(report: &Report) -> Table {
    let rows = report.governance.pass_rates.iter().map(|pass_rate| {
        let corrected = figure(&pass_rate.corrected, |rate| {
            let cell = Cell::new(percent(rate.value)).detailed(percent_interval(rate));
            cell.plotted(rate, 0.0..=1.0, None)
        });
        [
            Cell::new(&pass_rate.judge),
            rate(&pass_rate.judged),
            corrected,
        ]
    });
    let columns = [
        "As judged | of the sessions it scored",
        "Corrected | corpus-wide",
    ];
    table(
        against(report, "Pass rate under strict, corrected"),
        &["Judge"],
        &columns,
        rows,
    )
}
