use groundsheet_formats::{AnswerRecord, BenchmarkRow, Evaluation, Grade, Item, Origin, Record};
use groundsheet_labels::{Action, Event, FIRST_ROUND, Label, Log};
use groundsheet_study::{Library, Study};
use groundsheet_verifier::{Checked, Policy, Session, Step, Verdict};

pub const UP: &str = "service is listening on port 8080";
pub const DOWN: &str = "service exited with status 3";

pub fn item(file: &str, record: Record) -> Item {
    let origin = Origin {
        file: file.into(),
        place: None,
    };
    Item::Record(origin, Box::new(record))
}

pub fn transcript(id: &str, output: &str) -> Session {
    let step = Step {
        command: "status".into(),
        full_output: output.into(),
        ..Step::default()
    };
    Session {
        id: id.into(),
        steps: vec![step],
        ..Session::default()
    }
}

pub fn session(file: &str, id: &str, output: &str) -> Item {
    item(file, Record::Session(transcript(id, output), Vec::new()))
}

pub fn with_outcome(file: &str, id: &str, outcome: &str) -> Item {
    let session = Session {
        outcome: Some(outcome.into()),
        ..transcript(id, UP)
    };
    item(file, Record::Session(session, Vec::new()))
}

pub fn continuation(file: &str, id: &str, output: &str, number: u32) -> Item {
    item(file, Record::Continuation(transcript(id, output), number))
}

/// A verdict of the judge `gold` that quotes [`UP`].
pub fn opinion(id: &str, passes: bool) -> Verdict {
    Verdict {
        session_id: id.into(),
        judge: "gold".into(),
        objective_achieved: Some(passes),
        deciding_evidence: vec![UP.into()],
        ..Verdict::default()
    }
}

pub fn verdict(id: &str, passes: bool) -> Item {
    item("verdicts.jsonl", Record::Verdict(opinion(id, passes)))
}

pub fn row(id: &str, fill: impl FnOnce(&mut BenchmarkRow)) -> Item {
    let mut row = BenchmarkRow {
        session_id: id.into(),
        ..BenchmarkRow::default()
    };
    fill(&mut row);
    item("benchmark.csv", Record::Benchmark(row))
}

pub fn reward(trial: &str, outcome: &str, from_json: bool) -> Item {
    let file = format!("{trial}/verifier/reward");
    item(
        &file,
        Record::Outcome(Evaluation {
            folder: Some(trial.into()),
            outcome: Some(outcome.into()),
            is_fallback: !from_json,
            ..Evaluation::default()
        }),
    )
}

pub fn label(id: &str, content_hash: Option<&str>) -> Item {
    let event = Event {
        session_id: id.into(),
        time: 1,
        rater: "a".into(),
        content_hash: content_hash.map(String::from),
        action: Action::Label {
            label: Label::Pass,
            round: FIRST_ROUND,
            blind: false,
        },
    };
    item("labels.csv", Record::Event(event))
}

pub fn answer(file: &str, id: &str, answer: &str) -> Item {
    let record = AnswerRecord {
        id: id.into(),
        answer: answer.into(),
        ..AnswerRecord::default()
    };
    item(file, Record::Answer(record))
}

pub fn grade(id: &str, verdict: Label) -> Item {
    let grade = Grade {
        id: id.into(),
        judge: "llm".into(),
        verdict,
        rationale: String::new(),
    };
    item("grades.jsonl", Record::Grade(grade))
}

/// Adds the items in batches of this size, verifying after each.
pub fn library(items: &[Item], batch: usize) -> Library {
    let mut library = Library::new();
    for batch in items.chunks(batch) {
        batch.iter().for_each(|item| library.add(item.clone()));
        while library.pending() > 0 {
            library.verify_pending(2);
        }
    }
    library
}

/// The study, with its entries sorted by id. It has to be the same backwards and one item at a time.
#[track_caller]
pub fn study(items: &[Item]) -> Study {
    let backwards: Vec<Item> = items.iter().rev().cloned().collect();
    let study = sorted(library(items, usize::MAX));
    for other in [library(items, 1), library(&backwards, 1)] {
        assert_eq!(sorted(other).entries, study.entries);
    }
    study
}

pub fn sorted(mut library: Library) -> Study {
    let log = Log::from(library.take_events());
    let mut study = library.study(log);
    study.entries.sort_by(|a, b| a.id.cmp(&b.id));
    study
}

pub fn ids(study: &Study) -> Vec<&str> {
    study.entries.iter().map(|entry| &*entry.id).collect()
}

pub fn gold(study: &Study, index: usize) -> Option<&Checked> {
    study.entries[index].checked("gold", Policy::Strict)
}

pub fn messages(study: &Study) -> Vec<String> {
    study.diagnostics.iter().map(ToString::to_string).collect()
}

#[track_caller]
pub fn assert_says(study: &Study, text: &str) {
    let messages = messages(study);
    assert!(
        messages.iter().any(|message| message.contains(text)),
        "{messages:#?}"
    );
}
