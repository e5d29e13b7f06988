//! Each judge's quotes, by channel and by reason.

use super::cells::{rate, table};
use super::{note, section as titled};
use crate::analysis::Quotes;
use crate::{Cell, Report, Section, Table};
use groundsheet_verifier::Reason;
use strum::VariantArray;

pub fn section(report: &Report) -> Option<Section> {
    let quotes = &report.quotes;
    quotes.first()?;
    let mut blocks = vec![by_channel(quotes).into()];
    let reasons = by_reason(quotes);
    if !reasons.rows.is_empty() {
        blocks.push(reasons.into());
    }
    blocks.push(note(
        "Only real output is evidence. An echo is text that the agent typed or made the \
         environment print. Where a session has no anchors, nothing checks that a real line bears \
         on the task.",
    ));
    Some(titled(
        "Quotes",
        "Where each judge's evidence came from",
        blocks,
    ))
}

fn by_channel(quotes: &[Quotes]) -> Table {
    let row = |quotes: &Quotes| -> Vec<Cell> {
        let channels = quotes.channels.iter().map(|channel| &channel.rate);
        let rates = channels.chain([&quotes.quarantined, &quotes.unchecked]);
        [Cell::new(&quotes.judge)]
            .into_iter()
            .chain(rates.map(rate))
            .collect()
    };
    let columns = [
        "Real output | of its quotes",
        "Echo only | of its quotes",
        "Not found | of its quotes",
        "Quarantined | of its claimed passes",
        "Relevance unchecked | of its grounded passes",
    ];
    table(
        "By channel, under strict",
        &["Judge"],
        &columns,
        quotes.iter().map(row),
    )
}

fn by_reason(quotes: &[Quotes]) -> Table {
    let occurs = |&(at, _): &(usize, Reason)| quotes.iter().any(|it| it.reasons[at].rate.k > 0);
    let row = |(at, reason): (usize, Reason)| -> Vec<Cell> {
        let headers = [reason.channel().name(), reason.name()].map(Cell::new);
        let rates = quotes.iter().map(|quotes| rate(&quotes.reasons[at].rate));
        headers.into_iter().chain(rates).collect()
    };
    let rows = Reason::VARIANTS
        .iter()
        .copied()
        .enumerate()
        .filter(occurs)
        .map(row);
    let mut table = table("By reason, under strict", &["Channel", "Reason"], &[], rows);
    table
        .columns
        .extend(quotes.iter().map(|it| Cell::new(&it.judge)));
    table
}
