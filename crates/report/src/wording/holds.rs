//! How often held and unheld passes really failed.

use super::cells::{rate, table};
use super::{Order, against, section as titled};
use crate::analysis::{Reference, Split};
use crate::{Block, Cell, OUTCOME, Report, Section, Tone};
use itertools::Itertools;

pub fn section(report: &Report) -> Option<Section> {
    let order = Order::of(report);
    let judges = report
        .holds
        .iter()
        .filter(|it| it.any.held.n + it.any.unheld.n > 0);
    let rows = judges
        .sorted_by_key(|it| order.place(&it.judge))
        .flat_map(|holds| {
            let each = holds.each.iter().map(|(hold, split)| (hold.name(), split));
            let splits = [("any hold", &holds.any)].into_iter().chain(each);
            splits.map(|(name, split)| {
                let (judge, name) = (Cell::new(&holds.judge), Cell::new(name));
                [
                    judge,
                    name,
                    rate(&split.held),
                    rate(&split.unheld),
                    reading(split),
                ]
            })
        });
    let columns = [
        "Held passes | that really failed",
        "Other passes | that really failed",
        "The held ones",
    ];
    let table = table(
        against(report, "Grounded passes,"),
        &["Judge", "Hold"],
        &columns,
        rows,
    );
    table.rows.first()?;
    let hidden = match report.reference {
        Reference::Outcome => " Holds are worked out here as if no outcome were recorded.",
        _ => "",
    };
    let note = format!(
        "Each hold costs a human's time. One that holds no worse sessions than it lets through can \
         be released for the corpus, and the manifest then says so.{hidden}"
    );
    let gist = "Whether held passes fail more often than others";
    let section = titled("Holds", gist, [table.into(), Block::Note(note)]);
    let is_asked_for = report.settings.reference.as_deref() == Some(OUTCOME);
    Some(section.open_if(is_asked_for))
}

/// A difference is called only where the two intervals are apart.
fn reading(split: &Split) -> Cell {
    match (split.held.estimate.known(), split.unheld.estimate.known()) {
        (Some(held), Some(unheld)) if held.low > unheld.high => {
            Cell::new("fail more often").toned(Tone::Good)
        }
        (Some(held), Some(unheld)) if held.high < unheld.low => {
            Cell::new("fail less often").toned(Tone::Bad)
        }
        (Some(_), Some(_)) => Cell::new("no clear difference").toned(Tone::Faint),
        _ => Cell::new("nothing to compare").toned(Tone::Faint),
    }
}
