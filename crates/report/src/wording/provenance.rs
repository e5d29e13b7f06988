//! The last section of a report file: enough to make it again.

use super::cells::table;
use super::section;
use crate::{Cell, Report, Section};

pub fn provenance(report: &Report) -> Section {
    let (settings, provenance) = (&report.settings, &report.provenance);
    let list = |names: &[String], otherwise: &str| match names {
        [] => otherwise.to_owned(),
        _ => names.join(", "),
    };
    let arms: Vec<String> = report.ab.arms.iter().map(ToString::to_string).collect();
    let values = [
        ("Version", format!("groundsheet {}", provenance.version)),
        ("Reference", report.reference.name().to_owned()),
        ("Policy for ranking", settings.policy.name().to_owned()),
        ("Candidates", list(&settings.candidates, "all")),
        ("False-pass cost", settings.false_pass_cost.to_string()),
        ("Arms", list(&arms, "none")),
        ("Margin", format!("{} points", settings.margin_points)),
        ("Validation limit", format!("{}%", settings.limit_percent)),
        (
            "Other clean outcomes",
            list(&settings.clean_outcomes, "none"),
        ),
        ("Sessions", provenance.session_count.to_string()),
        ("Label events", provenance.label_events.to_string()),
        (
            "BLAKE3 of the label events",
            provenance.labels_blake3.clone(),
        ),
    ];
    let values = values.map(|(name, value)| [Cell::new(name), Cell::new(value)]);
    let inputs = provenance.inputs.iter();
    let inputs = inputs.map(|input| [&input.name, &input.sha256].map(Cell::new));
    let tables = [
        table("Settings", &["Setting"], &["Value"], values),
        table("Inputs", &["File"], &["SHA-256"], inputs),
    ];
    section(
        "Settings and inputs",
        "Enough to make this report again",
        tables.map(Into::into),
    )
}
