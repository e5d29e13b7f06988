//! One session in the queue.

use crate::views::list::ListItem;
use groundsheet_desk::queue::{Listing, Risk};
use groundsheet_desk::words;

pub fn entry(listing: Listing) -> ListItem {
    let (sign, tone, status) = match listing.risk {
        None if listing.pending => ("…", "plain", "Reading"),
        None => ("?", "blind", "Blind"),
        Some(risk) => {
            let (sign, tone) = sign(risk);
            (sign, tone, risk.words())
        }
    };
    let gates = listing
        .gates
        .iter()
        .map(|(judge, gate)| format!("\n{judge}: {}", words::gate(*gate)));
    let tooltip = format!("{}\n{}", listing.id, listing.title) + &gates.collect::<String>();
    let status = match (listing.changed, listing.risk, listing.outcome) {
        (true, ..) => "Changed since it was labelled".to_owned(),
        (_, Some(Risk::Unjudged), Some(outcome)) => format!("Recorded {outcome}"),
        _ => status.to_owned(),
    };
    ListItem {
        id: listing.id,
        sign,
        tone,
        status,
        title: listing.title,
        tooltip,
        label: listing.label,
    }
}

fn sign(risk: Risk) -> (&'static str, &'static str) {
    match risk {
        Risk::PassedFailure | Risk::Held | Risk::Ungrounded => ("!", "warn"),
        Risk::Disagreement => ("≠", "split"),
        Risk::JudgeError => ("∅", "plain"),
        Risk::Unjudged => ("–", "plain"),
        Risk::Cautioned | Risk::Passed => ("✓", "good"),
        Risk::Failed => ("✕", "plain"),
    }
}
