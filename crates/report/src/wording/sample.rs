//! What a sample drew, and where it fell short.

use super::cells::{count, dash, name_or, table};
use super::number::decimal;
use super::{blind_caveat, note, section};
use crate::sample::Draw;
use crate::{Cell, Document, Sample, Table};
use groundsheet_study::counted;

pub fn sample(sample: &Sample) -> Document {
    let adversarial = sample.adversarial.drawn.len();
    let representative = sample.rows.len() - adversarial;
    let sessions: usize = draws(sample).map(|draw| draw.candidates.len()).sum();
    let caveats = [
        blind_caveat(sample.blind),
        shortfall("adversarial", adversarial, sample.wanted_adversarial),
        shortfall(
            "representative",
            representative,
            sample.wanted_representative,
        ),
        fill("adversarial", adversarial, sample.wanted_adversarial),
        fill(
            "representative",
            representative,
            sample.wanted_representative,
        ),
        uncovered(sample),
    ];
    let method = note(
        "A session is adversarial when a success token shows in its commands or output while its \
         outcome is not clean. A row's weight is its stratum's size over the rows drawn from it.",
    );
    Document {
        title: "Sample".to_owned(),
        answer: format!(
            "The sample has {} of {}: {adversarial} adversarial and {representative} representative.",
            sample.rows.len(),
            counted(sessions, "session"),
        ),
        caveats: caveats.into_iter().flatten().collect(),
        sections: vec![
            section(
                "Strata",
                "Where the rows came from",
                [strata(sample).into(), method],
            )
            .open_if(true),
        ],
        ..Document::default()
    }
}

fn draws(sample: &Sample) -> impl Iterator<Item = &Draw> {
    let representative = sample.representative.iter().map(|(_, draw)| draw);
    representative.chain([&sample.adversarial])
}

fn shortfall(part: &str, drawn: usize, wanted: usize) -> Option<String> {
    (drawn < wanted)
        .then(|| format!("Shortfall of {part} sessions: {wanted} wanted, {drawn} found."))
}

fn fill(part: &str, drawn: usize, wanted: usize) -> Option<String> {
    let extra = counted(drawn.saturating_sub(wanted), &format!("more {part} row"));
    (drawn > wanted).then(|| format!("To make up for it, the sample takes {extra}."))
}

fn uncovered(sample: &Sample) -> Option<String> {
    let missed = draws(sample).filter(|draw| draw.drawn.is_empty());
    let missed: usize = missed.map(|draw| draw.candidates.len()).sum();
    (missed > 0).then(|| {
        let sessions = counted(missed, "session");
        format!("Some strata got no row, so no weight stands for their {sessions}.")
    })
}

fn strata(sample: &Sample) -> Table {
    let kind = match &*sample.spread_over {
        "" => "Skill".to_owned(),
        key => format!("Skill or {key}"),
    };
    let row = |headers: [Cell; 3], draw: &Draw| -> Vec<Cell> {
        let weight = draw.weight().map(|weight| Cell::new(decimal(weight, 2)));
        let weight = weight.unwrap_or_else(|| dash("no row drawn"));
        let figures = [count(&draw.candidates), count(&draw.drawn), weight];
        headers.into_iter().chain(figures).collect()
    };
    let headers = [
        Cell::new("adversarial"),
        name_or(None, "any"),
        name_or(None, "not clean"),
    ];
    let adversarial = row(headers, &sample.adversarial);
    let representative = sample
        .representative
        .iter()
        .map(|((skill, outcome), draw)| {
            let skill = name_or(skill.as_deref(), &format!("no {}", kind.to_lowercase()));
            let outcome = name_or(outcome.as_deref(), "unknown");
            row([Cell::new("representative"), skill, outcome], draw)
        });
    let rows = [adversarial].into_iter().chain(representative);
    let columns = ["Sessions", "Drawn", "Weight"];
    table(
        "Rows by stratum",
        &["Stratum", &kind, "Outcome"],
        &columns,
        rows,
    )
}
