use crate::study::*;
use groundsheet_desk::sheet::{Doubt, Subject, Transcript, Viewing, Worksheet};
use groundsheet_labels::{Annotations, Attachment};
use groundsheet_verifier::{Field, GateSettings, Reason, ToolKind, Verifier};
use serde_json::{Value, json};

fn tunnel() -> Value {
    json!({"id": "s", "anchors": ["report.pdf"], "outcome": "success", "steps": [
        {"command": "./connect --label FETCHED", "full_output": "tunnel established"},
        {"command": "ls out", "full_output": "report.pdf"},
    ]})
}

pub fn worksheet(records: &[Value], viewing: &Viewing) -> Worksheet {
    worksheet_under(GateSettings::NONE, records, viewing)
}

fn worksheet_under(settings: &GateSettings, records: &[Value], viewing: &Viewing) -> Worksheet {
    let library = library(records, "session_id,stratum,hint\ns,adversarial,trap\n");
    let subject = Subject {
        entry: &library.entries()[0],
        session: &library.session(0),
        verdicts: library.verdicts(0),
        settings,
    };
    Worksheet::of(&subject, viewing, false)
}

fn unplaced(quote: &str) -> Attachment {
    Attachment {
        step: 1,
        quote: quote.to_owned(),
        place: None,
    }
}

#[test]
fn it_opens_on_what_the_riskiest_pass_quoted() {
    let records = [
        tunnel(),
        verdict("s", "gold", true, "report.pdf"),
        verdict("s", "local", true, "FETCHED"),
    ];
    let sheet = worksheet(&records, &Viewing::default());
    let highlight = sheet.highlight.as_ref().unwrap();
    assert_eq!((highlight.step, highlight.field), (1, Field::Command));
    assert!(sheet.lacks_evidence());
    assert_eq!(sheet.anchor_lines[0].text, "report.pdf");
}

#[test]
fn a_blind_worksheet_is_the_same_whatever_was_said() {
    let blind = Viewing {
        hidden: true,
        ..Viewing::default()
    };
    let judged = worksheet(
        &[tunnel(), verdict("s", "gold", true, "report.pdf")],
        &blind,
    );
    assert_eq!(judged, worksheet(&[tunnel()], &blind));
    let sent = serde_json::to_string(&judged).unwrap();
    assert!(
        ["gold", "\"success\"", "adversarial", "trap"]
            .iter()
            .all(|secret| !sent.contains(secret)),
        "{sent}"
    );
}

#[test]
fn a_pass_is_doubted_without_relevant_real_evidence() {
    let doubt = |quote, attached: &[&str], own: &Annotations| {
        let attached = attached.iter().map(|quote| unplaced(quote)).collect();
        worksheet(
            &[tunnel(), verdict("s", "gold", true, quote)],
            &Viewing {
                attached,
                ..Viewing::default()
            },
        )
        .doubt_about_pass(own)
    };
    let nothing = Annotations::default();
    assert_eq!(doubt("report.pdf", &[], &nothing), None);
    assert_eq!(doubt("FETCHED", &[], &nothing), Some(Doubt::NoEvidence));
    assert_eq!(
        doubt("tunnel established", &[], &nothing),
        Some(Doubt::PartialStep)
    );
    assert_eq!(doubt("FETCHED", &["report.pdf"], &nothing), None);
    assert_eq!(
        doubt("FETCHED", &["FETCHED"], &nothing),
        Some(Doubt::NoEvidence)
    );
    let rejected = Annotations {
        rejected: [("gold".into(), "report.pdf".into())].into(),
        ..nothing
    };
    assert_eq!(doubt("report.pdf", &[], &rejected), Some(Doubt::NoEvidence));
}

#[test]
fn a_large_session_shows_its_marks_and_its_line_before_it_is_traced() {
    let mut large = tunnel();
    large["steps"][0]["full_output"] = "waiting\n".repeat(50_000).into();
    let sheet = worksheet(
        &[large, verdict("s", "gold", true, "report.pdf")],
        &Viewing::default(),
    );
    assert!(!sheet.traced && sheet.judges()[0].quotes[0].can_ground_a_pass());
    assert_eq!(sheet.highlight.unwrap().step, 2);
}

#[test]
fn a_line_that_occurs_twice_is_attached_with_its_own_mark() {
    let records = [json!({"id": "s", "steps": [
        {"command": "echo 'cache is serving'", "full_output": "cache is serving"},
        {"command": "./status", "full_output": "cache is serving\nwait\ncache is serving"},
    ]})];
    let library = library(&records, "");
    let session = &library.session(0);
    let verifier = &Verifier::new(session);
    let transcript = Transcript {
        session,
        verifier,
        highlight: None,
        traced: true,
    };
    let select = |step, field, at: usize| {
        transcript
            .selected(step, field, at..at + 16)
            .attachment(step, field, at..at + 16)
    };
    let attached = vec![
        select(1, Field::Command, 6),
        select(1, Field::Output, 0),
        select(2, Field::Output, 0),
        select(2, Field::Output, 22),
        unplaced("cache is serving"),
    ];
    let sheet = worksheet(
        &records,
        &Viewing {
            attached,
            ..Viewing::default()
        },
    );
    let found = sheet.attached.iter().map(|(_, quote)| {
        let span = quote.span.as_ref().unwrap();
        (quote.reason, span.step, span.line)
    });
    let want = [
        (Reason::InCommand, 1, 1),
        (Reason::SelfPrinted, 1, 1),
        (Reason::Exact, 2, 1),
        (Reason::Exact, 2, 3),
        (Reason::SelfPrinted, 1, 1),
    ];
    assert_eq!(found.collect::<Vec<_>>(), want);
}

#[test]
fn a_dispute_shows_what_each_side_stands_on() {
    let attached = vec![unplaced("tunnel established")];
    let own = Annotations {
        attached: attached.iter().cloned().collect(),
        rejected: [("gold".into(), "report.pdf".into())].into(),
        ..Annotations::default()
    };
    let records = [tunnel(), verdict("s", "gold", true, "report.pdf")];
    let sheet = worksheet(
        &records,
        &Viewing {
            attached,
            ..Viewing::default()
        },
    );
    let grounds = sheet.grounds(&[("ann".into(), own), ("bo".into(), Annotations::default())]);
    let sides: Vec<_> = grounds
        .iter()
        .map(|it| (&*it.by, &*it.quote.as_ref().unwrap().text))
        .collect();
    assert_eq!(
        sides,
        [("gold", "report.pdf"), ("ann", "tunnel established")]
    );
    assert_eq!(grounds[0].remarks, ["ann rejects this quote."]);
}

#[test]
fn what_a_tool_declared_to_be_a_model_returned_is_no_evidence_when_attached() {
    let said = "The parcel left the depot";
    let session =
        json!({"id": "s", "steps": [{"command": "track_parcel\nid: 7", "full_output": said}]});
    let viewing = Viewing {
        attached: vec![unplaced(said)],
        ..Viewing::default()
    };
    for (kind, is_real) in [(ToolKind::Environment, true), (ToolKind::Model, false)] {
        let tools = [("track_parcel".to_owned(), kind)].into();
        let settings = GateSettings {
            tools,
            ..GateSettings::default()
        };
        let sheet = worksheet_under(&settings, std::slice::from_ref(&session), &viewing);
        assert_eq!(sheet.attached[0].1.is_real(), is_real, "{kind:?}");
    }
}
