//! One session in the queue.

use crate::views::answers::look;
use crate::views::list::ListItem;
use groundsheet_desk::queue::{Listing, Risk};
use groundsheet_desk::words;

pub fn entry(listing: Listing) -> ListItem {
    let last = listing.final_verdict.as_ref();
    let (sign, tone, status) = match listing.risk {
        None if listing.pending => ("…", "plain", "Reading"),
        None => ("?", "blind", "Blind"),
        Some(_) if let Some(last) = last => {
            let (sign, tone) = look(last.verdict);
            (sign, tone, words::label(last.verdict))
        }
        Some(Risk::Unjudged) if !listing.findings.is_empty() => {
            ("!", "warn", listing.findings[0].title())
        }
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
        (true, ..) => "Changed since labelled".to_owned(),
        _ if let Some(names) = last.and_then(|last| last.decided_by.names()) => {
            format!("{status}, by {names}")
        }
        (_, Some(Risk::Unjudged), _) if listing.findings.len() > 1 => {
            format!("{status} +{}", listing.findings.len() - 1)
        }
        (_, Some(Risk::Unjudged), Some(outcome)) if listing.findings.is_empty() => {
            format!("Recorded {outcome}")
        }
        _ => status.to_owned(),
    };
    let status = match listing.learnt_risk {
        Some(risk) => format!("Risk {risk:.2} · {status}"),
        None => status,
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
