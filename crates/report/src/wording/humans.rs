//! How reliable the raters are.

use super::cells::{coefficient, rate, table};
use super::{note, section as titled};
use crate::analysis::Reliability;
use crate::{Block, Cell, Section};

pub fn section(reliability: &Reliability) -> Option<Section> {
    let blocks = match reliability.between[..] {
        [] => vec![Block::Text(
            "No session is labelled yet. Reliability needs two raters on the same sessions, or \
             one rater's blind relabel."
                .to_owned(),
        )],
        _ => vec![
            between(reliability),
            within(reliability),
            note(
                "Blind and sighted labels are kept apart: raters who saw the same verdict are \
                 not independent. Ambiguous counts as a third label.",
            ),
        ],
    };
    Some(titled("Raters", "How far the humans agree", blocks))
}

fn sight(blind: bool) -> Cell {
    Cell::new(if blind { "blind" } else { "sighted" })
}

fn between(reliability: &Reliability) -> Block {
    let rows = reliability.between.iter().map(|between| {
        [
            sight(between.blind),
            Cell::new(between.raters.len()).detailed(between.raters.join(", ")),
            rate(&between.disagreements),
            coefficient(&between.cohen_kappa),
            coefficient(&between.krippendorff_alpha),
            coefficient(&between.fleiss_kappa),
        ]
    });
    let columns = [
        "Raters",
        "Disagreements | of shared sessions",
        "Cohen's kappa | for two raters",
        "Krippendorff's alpha | for more, or with gaps",
        "Fleiss's kappa | for more, with no gaps",
    ];
    table("Between raters", &["Labels"], &columns, rows).into()
}

fn within(reliability: &Reliability) -> Block {
    if reliability.within.is_empty() {
        let lack = "No rater has relabelled blind, so agreement within a rater is unknown.";
        return Block::Text(lack.to_owned());
    }
    let rows = reliability.within.iter().map(|within| {
        [
            Cell::new(&within.rater),
            sight(within.first_label_blind),
            rate(&within.changed),
            coefficient(&within.cohen_kappa),
        ]
    });
    let columns = ["Changed | of blind relabels", "Cohen's kappa"];
    table("Within a rater", &["Rater", "First label"], &columns, rows).into()
}
