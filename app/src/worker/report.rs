//! Answers for the report tab, from the functions that the command line calls.

use super::loader::Loader;
use super::questions::{Answer, file, value};
use crate::protocol::report::{Drawn, Order, Topic, Want};
use groundsheet_exchange::json_line;
use groundsheet_report::{
    Choices, Corpus, Document, Report, Sample, SampleSettings, Scope, SettingsError,
};
use groundsheet_study::Library;

pub fn answer(loader: &mut Loader, order: &Order) -> Answer {
    let study = loader.study()?;
    let scope = Scope::without(&study, |entry| order.blind.contains(&entry.id));
    fill(&loader.library, &scope, order).map_err(|error| error.to_string())?
}

fn fill(library: &Library, scope: &Scope, order: &Order) -> Result<Answer, SettingsError> {
    Ok(match order.want {
        Want::Document => {
            let mut choices = Choices::new(scope);
            let document = document(scope, order, &mut choices).map_err(|error| error.to_string());
            value(&Drawn { document, choices })
        }
        Want::Selection(at) => {
            value(&document(scope, order, &mut Choices::default())?.selection(at))
        }
        Want::Report(format) => {
            let text = Report::new(scope, &order.settings)?.file(format);
            file(&format!("report.{}", format.extension()), text.as_bytes())
        }
        Want::Corpus => file(
            "corpus.jsonl",
            &admitted_lines(library, &corpus(scope, order)?),
        ),
        Want::Manifest => file(
            "corpus.manifest.json",
            corpus(scope, order)?.manifest().as_bytes(),
        ),
        Want::Benchmark => file("benchmark.csv", &sample(scope, order)?.csv()),
    })
}

fn document(
    scope: &Scope,
    order: &Order,
    choices: &mut Choices,
) -> Result<Document, SettingsError> {
    Ok(match order.topic {
        Topic::Judges => {
            let report = Report::new(scope, &order.settings)?;
            choices.follow(&report);
            report.document()
        }
        Topic::Corpus => corpus(scope, order)?.document(),
        Topic::Sample => sample(scope, order)?.document(),
    })
}

fn corpus(scope: &Scope, order: &Order) -> Result<Corpus, SettingsError> {
    Corpus::new(scope, &order.settings, &order.corpus)
}

/// The page has one list of clean outcomes, for the report and the sampler alike.
fn sample(scope: &Scope, order: &Order) -> Result<Sample, SettingsError> {
    let clean_outcomes = order.settings.clean_outcomes.clone();
    Sample::new(
        scope,
        &SampleSettings {
            clean_outcomes,
            ..order.sample.clone()
        },
    )
}

fn admitted_lines(library: &Library, corpus: &Corpus) -> Vec<u8> {
    let entries = library.entries().iter().enumerate();
    let admitted = entries.filter(|(_, entry)| corpus.admits(&entry.id));
    let mut lines = Vec::new();
    for (position, _) in admitted {
        lines.append(&mut json_line(&library.session(position)).expect("a session serialises"));
    }
    lines
}
