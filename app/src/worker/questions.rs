//! Answers to the page's questions.

use super::answers;
use super::headings::headings;
use super::loader::Loader;
use crate::browser::files::blob;
use crate::protocol::{FileName, Hits, Question, Shared, Spot, Stretch, encode};
use groundsheet_desk::sheet::{Subject, Transcript, Worksheet, mentions, text_bytes};
use groundsheet_desk::tally::Tally;
use groundsheet_exchange::{Choice, bundle, export, link, pack};
use groundsheet_study::Library;
use groundsheet_verifier::Verifier;
use serde::Serialize;
use wasm_bindgen::{JsCast, JsValue};

/// How much text one search question covers, so that other questions get in between.
const SEARCH_BYTES: usize = 4 << 20;
/// Sessions do not compress a hundredfold, so more text than this is not even tried as a link.
const LINKABLE_BYTES: usize = 8 << 20;

pub type Answer = Result<Vec<JsValue>, String>;

pub fn answer(loader: &mut Loader, question: Question, attachments: Vec<JsValue>) -> Answer {
    let library = &loader.library;
    match question {
        Question::Headings { file } => {
            let head = attachments.first().map(JsCast::unchecked_ref);
            value(&head.map(|head| headings(&file, head)).unwrap_or_default())
        }
        Question::Worksheet {
            position,
            viewing,
            patient,
        } => {
            // There is none if the files have been read again since the page asked.
            let worksheet = library.entries().get(position).map(|entry| {
                let subject = Subject {
                    entry,
                    session: &library.session(position),
                    verdicts: library.verdicts(position),
                };
                Worksheet::of(&subject, &viewing, patient)
            });
            value(&worksheet)
        }
        Question::Steps { at, reach } => value(&in_transcript(library, &at, |transcript| {
            transcript.steps(reach)
        })?),
        Question::Unfold {
            at,
            stretch: Stretch { step, field, bytes },
        } => value(&in_transcript(library, &at, |transcript| {
            transcript.unfold(step, field, bytes)
        })?),
        Question::Selection {
            at,
            stretch: Stretch { step, field, bytes },
        } => value(&in_transcript(library, &at, |transcript| {
            transcript.selected(step, field, bytes)
        })?),
        Question::AnswerRows { from } => value(&answers::rows(library.answers(), from)),
        Question::Grades => value(&library.grades()),
        Question::AnswerRecord {
            position,
            content_hash,
        } => value(&answers::find(library.answers(), position, &content_hash)),
        Question::AnswerSheet {
            position,
            content_hash,
            by_model,
        } => {
            let record = answers::find(library.answers(), position, &content_hash);
            value(&record.map(|record| answers::sheet(record, by_model)))
        }
        Question::Residue(undecided) => file(
            "residue.jsonl",
            &answers::residue(library.answers(), &undecided)?,
        ),
        Question::Search { needle, from } => value(&search(library, &needle, from)),
        Question::Report(order) => super::report::answer(loader, &order),
        Question::Export(kind) => {
            let download = export(kind, library, &loader.log);
            file(download.name, &download.bytes)
        }
        Question::Link { choice, base } => value(&share(loader, &choice, &base)),
        Question::Pack(choice) => {
            let app = attachments
                .first()
                .and_then(JsValue::as_string)
                .unwrap_or_default();
            let page = pack(&app, &bundle(library, &loader.log, &choice))
                .map_err(|error| error.to_string())?;
            file("worksheet.html", page.as_bytes())
        }
    }
}

pub fn value(value: &impl Serialize) -> Answer {
    Ok(vec![encode(value)])
}

pub fn file(name: &str, bytes: &[u8]) -> Answer {
    Ok(vec![encode(&FileName(name.to_owned())), blob(bytes).into()])
}

fn in_transcript<T>(
    library: &Library,
    at: &Spot,
    look: impl FnOnce(&Transcript<'_>) -> T,
) -> Result<T, String> {
    if at.position >= library.entries().len() {
        return Err("That session is no longer loaded.".to_owned());
    }
    let session = &library.session(at.position);
    Ok(look(&Transcript {
        session,
        verifier: &Verifier::new(session),
        highlight: at.highlight.as_ref(),
        traced: true,
    }))
}

fn search(library: &Library, needle: &str, from: usize) -> Hits {
    let (mut hits, mut searched) = (
        Hits {
            positions: Vec::new(),
            next: None,
        },
        0,
    );
    for position in from..library.entries().len() {
        if searched > SEARCH_BYTES {
            hits.next = Some(position);
            break;
        }
        let session = &library.session(position);
        searched += text_bytes(session);
        hits.positions
            .extend(mentions(session, needle).then_some(position));
    }
    hits
}

fn share(loader: &Loader, choice: &Choice, base: &str) -> Shared {
    let library = &loader.library;
    let mut entries = library
        .entries()
        .iter()
        .enumerate()
        .filter(|(_, entry)| choice.has(&entry.id));
    let mut bytes = 0;
    let is_linkable = entries.all(|(position, _)| {
        bytes += text_bytes(&library.session(position));
        bytes <= LINKABLE_BYTES
    });
    Shared {
        holds: Tally::of_share(library, &loader.log, |id| choice.has(id), choice.blind).to_string(),
        url: is_linkable
            .then(|| link(base, &bundle(library, &loader.log, choice)).ok())
            .flatten(),
    }
}
