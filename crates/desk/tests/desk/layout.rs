//! Texts as they are drawn, written out with a sign for each kind of line and style.

use groundsheet_desk::sheet::{
    Form, Hits, Line, LineKind, Part, Reach, Reading, Speaker, StepView, Style, Transcript,
};
use groundsheet_formats::{Item, Options, Record, read};
use groundsheet_verifier::{Call, Field, Session, Span, Step, Verifier};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

fn written(line: &Line) -> String {
    let kind = match line.kind {
        LineKind::Plain => String::new(),
        kind => format!("{}|", kind.name()),
    };
    let runs = line.segments.iter().map(|run| match run.style {
        _ if run.highlighted => format!("«{}»", run.text),
        Style::Strong | Style::Emphasis | Style::Code => format!("{:?}({})", run.style, run.text),
        _ => run.text.clone(),
    });
    kind + &"  ".repeat(line.indent) + &runs.collect::<String>() + &line.borrowed
}

fn lines(parts: &[Part]) -> Vec<String> {
    let line = |part: &Part| match part {
        Part::Line(line) => written(line),
        Part::Gap(gap) => format!("⋯ {}", gap.size()),
    };
    parts.iter().map(line).collect()
}

fn drawn(session: &Session, step: usize, highlight: Option<&Span>) -> StepView {
    let verifier = &Verifier::new(session);
    let transcript = Transcript {
        session,
        verifier,
        highlight,
        traced: true,
    };
    let mut steps = transcript.steps(Reach::Around(step)).into_iter();
    steps.find(|drawn| drawn.number == step).unwrap()
}

/// The last step, with the first place of `needle` highlighted.
fn last_of(steps: Vec<Step>, needle: &str) -> StepView {
    let session = Session {
        steps,
        ..Session::default()
    };
    drawn(
        &session,
        session.steps.len(),
        Hits::of(&session, needle).0.first(),
    )
}

fn ran(command: &str, output: &str) -> Step {
    Step {
        command: command.into(),
        full_output: output.into(),
        ..Step::default()
    }
}

fn called(tool: &str, arguments: Value) -> Step {
    let call = Call {
        tool: tool.into(),
        arguments,
        ..Call::default()
    };
    Step {
        command: call.command(),
        call: Some(call),
        ..Step::default()
    }
}

fn chat(messages: Value) -> Session {
    let items = read(
        "chat.json",
        messages.to_string().as_bytes(),
        &Options::default(),
    );
    if let Some(Item::Record(_, record)) = items.last()
        && let Record::Session(session, _) = &**record
    {
        return session.clone();
    }
    panic!("{items:?}")
}

#[test]
fn markdown_loses_its_marks_and_nothing_else() {
    for (text, want) in [
        (
            "## Plan\n\n\n- **one** `a*b`\n  - *two*",
            &[
                "heading|Plan",
                "blank|",
                "bullet|Strong(one) Code(a*b)",
                "bullet|  Emphasis(two)",
            ][..],
        ),
        (
            "```py\n# x **y**\n```\n1. done",
            &["code|# x **y**", "numbered|1. done"],
        ),
        (
            "2**3 and 4**5, f(*a, **k), __init__, a * b",
            &["2**3 and 4**5, f(*a, **k), __init__, a * b"],
        ),
        ("rm *.py and src/*.rs", &["rm *.py and src/*.rs"]),
        (
            "[a](b) ![c](d) <img src=e>",
            &["[a](b) ![c](d) <img src=e>"],
        ),
        (
            "<task>\nFix Vec<u8>\n<EOF>\n</task>\n<note>Soon</note>",
            &["Fix Vec<u8>", "<EOF>", "blank|", "Soon"],
        ),
        (
            "<!-- skip\nthis -->\n|a|b|\n|--|--|",
            &["comment|<!-- skip", "comment|this -->", "table-row||a|b"],
        ),
    ] {
        let lines = Reading::of(text, Form::Prose).whole();
        assert_eq!(lines.iter().map(written).collect::<Vec<_>>(), want);
    }
}

#[test]
fn a_wrapped_sentence_of_a_task_is_one_line_and_code_keeps_its_own() {
    let long = "Read the two tables of prices, and work out by how much the second";
    let count = |text: String| Reading::of(&text, Form::Task).whole().len();
    assert_eq!(count(format!("{long}\r\nexceeds the first.")), 1);
    assert_eq!(count(format!("{long}:\nimport prices")), 2);
    assert_eq!(count(format!("{long}\n- by month")), 2);
    assert_eq!(count(format!("```\n{long}\nexit\n```")), 2);
}

#[test]
fn an_opening_starts_at_the_task_and_sums_up_a_patch() {
    let opening = |text: &str, form| {
        let lines = Reading::of(text, form).opening(60)?;
        Some(lines.iter().map(written).collect::<Vec<_>>().join("\n"))
    };
    let task = format!(
        "Solve this.\nISSUE:\nTax is off\n<!-- thanks -->\n{}",
        "by one cent ".repeat(20)
    );
    assert!(
        opening(&task, Form::Task)
            .unwrap()
            .starts_with("Tax is off\nby one cent")
    );
    let patch = "--- a/x\n+++ b/x\n@@ -1 +1,2 @@\n-a\n+b\n+c";
    assert_eq!(
        opening(patch, Form::Answer).unwrap(),
        "A patch to 1 file: +2 −1"
    );
    assert_eq!(opening("<answer>4</answer>", Form::Answer), None);
}

#[test]
fn json_is_indented_and_its_highlight_lands() {
    let output = r#"{"näme": "Zoë, \"Z\"", "seats": [{"row": 14}, {"row": 15}], "paid": {"by": {"card": 7}}}"#;
    let step = last_of(vec![ran("get", output)], r#""row": 15"#);
    let want = [
        "{",
        r#"  "näme": "Zoë, \"Z\"","#,
        r#"  "seats": ["#,
        r#"    {"row": 14},"#,
        r#"    {«"row": 15»}"#,
        "  ],",
        r#"  "paid": {"#,
        r#"    "by": {"card": 7}"#,
        "  }",
        "}",
    ];
    assert_eq!(lines(&step.output), want);
}

#[test]
fn only_a_hunk_has_added_and_removed_lines() {
    let output = "- a list\n--- a/x\n+++ b/x\n@@ -1 +1 @@\n-old\n+new\nDone\n+ more";
    let want = [
        "- a list",
        "file-header|--- a/x",
        "file-header|+++ b/x",
        "hunk|@@ -1 +1 @@",
        "removed|-old",
        "added|+new",
        "Done",
        "+ more",
    ];
    assert_eq!(
        lines(&last_of(vec![ran("git diff", output)], "").output),
        want
    );
}

#[test]
fn an_edit_is_a_diff_however_it_is_spelled() {
    let arguments =
        json!({"file_path": "a", "old_string": "if x:\n  a", "new_string": "if x:\n  b"});
    let call = called("Edit", arguments);
    let want = ["file_path: a", "same|«if x»:", "old|  a", "new|  b"];
    assert_eq!(
        lines(&last_of(vec![ran(&call.command, "")], "if x").command),
        want
    );
    assert_eq!(lines(&last_of(vec![call], "if x").command), want);

    let screen = ran(
        "open a.py",
        "[File: a.py (3 lines total)]\n1:import x\n2:if x:\n3:  a",
    );
    let edit = ran("edit 2:3\nif x:\n  b\nend_of_edit", "");
    let want = ["same|if x:", "old|  a", "new|  b", "end_of_edit"];
    assert_eq!(lines(&last_of(vec![screen, edit], "").command), want);
}

#[test]
fn arguments_stand_at_their_depth() {
    let arguments =
        json!({"legs": [{"from": "OSL", "seat": {"row": 3}}, {"from": "RIX"}], "note": "a\nb: c"});
    let want = [
        "legs:",
        "item|  from: OSL",
        "  seat:",
        "    row: 3",
        "item|  from: RIX",
        "note: a",
        "b: c",
    ];
    assert_eq!(
        lines(&last_of(vec![called("rebook", arguments)], "").command),
        want
    );
}

#[test]
fn a_highlight_in_what_a_layout_leaves_out_shows_the_text_as_it_is() {
    let step = Step {
        prose: "<plan>\n**Go**\n</plan>".into(),
        ..ran("ls", "")
    };
    assert_eq!(
        lines(&last_of(vec![step.clone()], "go").before[0].parts),
        ["«Go»"]
    );
    assert_eq!(
        lines(&last_of(vec![step], "plan").before[0].parts)[0],
        "<«plan»>"
    );
}

#[test]
fn turns_stand_in_their_true_order() {
    let say = |role, content| json!({"role": role, "content": content});
    let call = json!({"id": "1", "function": {"name": "move_seat", "arguments": "{}"}});
    let session = chat(json!([
        say("user", "Move me."), say("assistant", "Which seat?"), say("user", "Seat 3A."), say("assistant", "Sure of that seat?"), say("user", "Yes."),
        {"role": "assistant", "tool_calls": [call]}, {"role": "tool", "tool_call_id": "1", "content": "ok"},
        say("assistant", "Moved."), say("user", "Thanks."),
    ]));
    let step = drawn(&session, 1, None);
    let said = step.before.iter().chain(&step.after);
    let said: Vec<_> = said
        .map(|it| format!("{:?} {} {}", it.speaker, lines(&it.parts)[0], it.is_answer))
        .collect();
    let want = [
        "Agent Which seat? false",
        "User Seat 3A. false",
        "Agent Sure of that seat? false",
        "User Yes. false",
        "Agent Moved. true",
        "User Thanks. false",
    ];
    assert_eq!(
        (said, step.after.len()),
        (want.map(String::from).to_vec(), 2)
    );

    let hits = Hits::of(&session, "SEAT");
    let fields: Vec<_> = hits.0.iter().map(|hit| hit.field).collect();
    assert_eq!(
        fields,
        [Field::Prose, Field::User, Field::Prose, Field::Command]
    );
    assert_eq!(hits.tally(hits.next(hits.0.first(), 1, true)), "4 of 4");
    assert_eq!(hits.tally(hits.next(hits.0.last(), 1, false)), "1 of 4");

    let talk = chat(json!([
        say("user", "Refund me."),
        say("assistant", "No."),
        say("user", "Please."),
        say("assistant", "Still no.")
    ]));
    let speakers: Vec<_> = drawn(&talk, 0, None)
        .after
        .iter()
        .map(|it| it.speaker)
        .collect();
    assert!(speakers.ends_with(&[Speaker::Agent, Speaker::User, Speaker::Agent]));
}

#[test]
fn a_submission_closes_the_transcript_once() {
    for (output, passages) in [("ok", 1), ("\n42\n", 0)] {
        let session = Session {
            submission: Some("42".into()),
            steps: vec![ran("submit", output)],
            ..Session::default()
        };
        assert_eq!(drawn(&session, 1, None).after.len(), passages);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_text_keeps_its_offsets_and_shows_what_is_found(
        lead in r#"|\{"|Edit\nold_string: "#,
        rest in r#"([é日x \n\r"\\{}\[\],:*`|#>+-]|\*\*|```|<b>|</b>|@@ |\\n|\nnew_string: |<!--){0,90}"#,
    ) {
        let text = lead + &rest;
        for field in [Field::Prose, Field::Command, Field::Output] {
            let step = Step { prose: text.clone(), ..ran(&text, &text) };
            let session = Session { steps: vec![step], ..Session::default() };
            let hit = Hits::of(&session, "日").0.into_iter().rfind(|hit| hit.field == field);
            let step = drawn(&session, 1, hit.as_ref());
            let parts = step.before.iter().flat_map(|it| &it.parts).chain(&step.command).chain(&step.output);
            let mut is_marked = step.heading_highlighted;
            for part in parts {
                for run in if let Part::Line(line) = part { &line.segments[..] } else { &[] } {
                    prop_assert_eq!(&text[run.at..run.at + run.text.len()], &run.text);
                    is_marked |= run.highlighted;
                }
            }
            prop_assert_eq!(is_marked, hit.is_some());
        }
        for form in [Form::Task, Form::Answer, Form::Verbatim] {
            let reading = Reading::of(&text, form);
            let shown = reading.opening(40).unwrap_or_default();
            prop_assert!(shown.len() <= reading.whole().len());
        }
    }
}
