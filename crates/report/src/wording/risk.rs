//! How well the learnt risk tells failed sessions from others.

use super::cells::table;
use super::number::{decimal, range};
use super::{note, section as titled};
use crate::{Block, Cell, Report, Section};

pub fn section(report: &Report) -> Option<Section> {
    let (risk, auroc) = (&report.risk, report.risk.auroc?);
    let figure = Cell::new(decimal(auroc.value, 2)).detailed(range(auroc.low, auroc.high, 2));
    let [failures, successes, tasks] = [risk.failures, risk.successes, risk.tasks].map(Cell::new);
    let columns = ["Failures", "Successes", "Tasks", "AUROC | on unseen tasks"];
    let row = [
        failures,
        successes,
        tasks,
        figure.plotted(&auroc, 0.0..=1.0, Some(0.5)),
    ];
    let blocks = [
        Block::Text(risk.summary()),
        table("What the risk was learnt from", &[], &columns, [row]).into(),
        note(
            "Risk orders the queue, and never admits or bars a session. It also tracks how hard a task is, so keeping only low risks would keep the easy tasks.",
        ),
    ];
    Some(
        titled("Risk", "How well the queue's order finds failures", blocks)
            .open_if(report.judges.is_empty()),
    )
}
