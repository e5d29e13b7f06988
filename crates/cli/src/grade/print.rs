//! Verdicts and disagreements, for people and as JSON.

use crate::output::json_line;
use crate::terminal::safe;
use anyhow::Result;
use groundsheet_answers::{Cell, Disagreement, GradedAnswer, model_note};
use groundsheet_labels::{Label, Log};
use groundsheet_study::counted;
use serde::Serialize;
use std::io::Write;

#[derive(Serialize)]
pub struct Line<'a> {
    id: &'a str,
    verdict: Label,
    rule: &'a str,
    rationale: String,
    /// `null` when no model was used.
    model: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    resolved_by: Option<&'a str>,
}

impl<'a> Line<'a> {
    pub fn of(row: &'a GradedAnswer) -> Self {
        Self {
            id: &row.id,
            verdict: row.verdict(),
            rule: row.rule.name(),
            rationale: row.rationale.clone(),
            model: row.model.as_deref(),
            resolved_by: None,
        }
    }

    /// The code judge's line or, where that left the record undecided, the resolver's verdict.
    pub fn new(row: &'a GradedAnswer, resolver: Option<&'a str>, log: &Log) -> Self {
        let resolver = resolver.filter(|_| row.is_undecided());
        match resolver.and_then(|judge| row.opinion_of(judge, log)) {
            Some(opinion) => Self {
                verdict: opinion.verdict,
                rule: "resolved",
                rationale: opinion.rationale,
                resolved_by: resolver,
                ..Self::of(row)
            },
            None => Self::of(row),
        }
    }
}

pub fn lines(out: &mut impl Write, lines: &[Line], json: bool) -> Result<()> {
    if json {
        return lines
            .iter()
            .try_for_each(|line| Ok(out.write_all(&json_line(line)?)?));
    }
    for line in lines {
        let (verdict, id) = (line.verdict.name(), safe(line.id));
        writeln!(
            out,
            "{verdict:16}  {id}  [{}] {}",
            line.rule,
            safe(&line.rationale)
        )?;
    }
    let counts = Label::FOR_ANSWERS.map(|label| {
        let count = lines.iter().filter(|line| line.verdict == label).count();
        format!("{count} {}", label.name())
    });
    writeln!(
        out,
        "\n{}: {}",
        counted(lines.len(), "answer"),
        counts.join(", ")
    )?;
    let model = lines.first().and_then(|line| line.model);
    Ok(writeln!(out, "{}", safe(&model_note(model)))?)
}

pub fn disagreement(out: &mut impl Write, found: &Disagreement, json: bool) -> Result<()> {
    if json {
        return Ok(out.write_all(&json_line(found)?)?);
    }
    writeln!(out, "{}", safe(&found.summary()))?;
    writeln!(out, "{}", safe(&model_note(found.model.as_deref())))?;
    let reference = safe(&found.reference);
    found
        .cells
        .iter()
        .try_for_each(|one| cell(out, one, &reference))
}

fn cell(out: &mut impl Write, cell: &Cell, reference: &str) -> Result<()> {
    let (code, theirs) = (cell.code.name(), cell.reference.name());
    writeln!(
        out,
        "\n{}  code: {code}, {reference}: {theirs}  ({})",
        cell.count,
        cell.rule_summary()
    )?;
    for example in &cell.examples {
        writeln!(out, "  {}", safe(&example.id))?;
        let fields = [
            ("question", &example.question),
            ("answer", &example.answer),
            ("code", &example.code_rationale),
            (reference, &example.reference_rationale),
        ];
        for (name, text) in fields.iter().filter(|(_, text)| !text.is_empty()) {
            writeln!(out, "    {name}: {}", safe(text))?;
        }
    }
    Ok(())
}
