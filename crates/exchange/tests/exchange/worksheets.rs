use crate::support::*;
use groundsheet_exchange::markdown::{fenced, inline};
use groundsheet_exchange::{Export, Keys, export, file_stem, file_stems};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use pulldown_cmark::{Event, Options, Parser, Tag};
use std::io::Read;

/// The names and texts of the worksheets.
pub fn unzipped(study: &Opened) -> Vec<(String, String)> {
    let zip = export(
        Export::Worksheets,
        &study.library,
        &study.log,
        &Keys::masked(),
    )
    .bytes;
    let archive = rawzip::ZipArchive::from_slice(&zip).unwrap();
    let (mut entries, mut sheets) = (archive.entries(), Vec::new());
    while let Some(entry) = entries.next_entry().unwrap() {
        let local = archive.get_entry(entry.wayfinder()).unwrap();
        let mut reader = local.verifying_reader(flate2::bufread::DeflateDecoder::new(local.data()));
        let mut text = String::new();
        reader.read_to_string(&mut text).unwrap();
        sheets.push((
            String::from_utf8_lossy(entry.file_path().as_ref()).into(),
            text,
        ));
    }
    sheets
}

/// What a renderer makes of Markdown: its elements, and its text.
fn rendered(markdown: &str) -> (Vec<Event<'_>>, String) {
    let (mut elements, mut text) = (Vec::new(), String::new());
    for event in Parser::new_ext(markdown, Options::all() - Options::ENABLE_SMART_PUNCTUATION) {
        match event {
            Event::Text(piece) => text += &piece,
            Event::End(_) => {}
            other => elements.push(other),
        }
    }
    (elements, text)
}

#[test]
fn a_worksheet_has_the_verdicts_the_marks_and_the_output() {
    let sheets = unzipped(&open_records(&small_study()));
    assert_eq!([&*sheets[0].0, &*sheets[1].0], ["up.md", "down.md"]);
    for (sheet, text) in [
        (0, "## Judge gold: GROUNDED_PASS"),
        (0, "- Held: "),
        (0, "### ✅ Citation 1: real_output, exact"),
        (
            0,
            "**Step 1, line 2 of the output**\n\n```text\nlistening on 8080\n```",
        ),
        (0, "```text\nbooting\nlistening on 8080\nready\n```"),
        (0, "Note by a: checked the port\n- **Final label: pass**"),
        (1, "### ⚠️ Citation 1: echo_only, in_command"),
        (1, "### ❌ Citation 2: not_found, absent"),
        (1, "**No output (exit code 1)**"),
    ] {
        assert!(
            sheets[sheet].1.contains(text),
            "{text:?} in {}",
            sheets[sheet].1
        );
    }
}

#[test]
fn a_worksheet_sets_apart_what_the_agent_printed() {
    let step = serde_json::json!({"command": "./deploy.sh; echo 'all is deployed'", "full_output": "port in use\nall is deployed"});
    let sheet = &unzipped(&open_records(&[
        serde_json::json!({"id": "s", "steps": [step]}),
    ]))[0]
        .1;
    assert!(
        sheet.ends_with("no evidence**\n\n```text\nall is deployed\n```\n"),
        "{sheet}"
    );
}

#[test]
fn hostile_text_adds_no_element_to_a_worksheet() {
    let sheet = &unzipped(&open_records(&study_of(HOSTILE)))[0].1;
    assert!(!sheet.contains(['\u{1b}', '\u{7}', '\u{202e}']));
    let (elements, text) = rendered(sheet);
    assert!(
        text.matches("</script><img src=x onerror=alert(1)>")
            .count()
            > 15
    );
    let mut titles = 0;
    for element in elements {
        match element {
            Event::Start(Tag::Heading { level, .. }) => titles += usize::from(level as u8 == 1),
            Event::Start(
                Tag::Paragraph | Tag::Strong | Tag::CodeBlock(_) | Tag::List(None) | Tag::Item,
            ) => {}
            other => panic!("{other:?}"),
        }
    }
    assert_eq!(titles, 1);
}

#[test]
fn file_names_are_safe_and_distinct() {
    let long = "é".repeat(300);
    for (id, stem) in [
        ("Task-1.b", "Task-1.b"),
        ("a\\b:c", "a%5Cb%3Ac"),
        ("-rf", "%2Drf"),
        ("NUL.x", "%4EUL.x"),
        ("a%2Fb", "a%252Fb"),
    ] {
        assert_eq!(file_stem(id), stem);
    }
    let stems = file_stems(["run", "RUN", "", &long, &format!("{long}!")]);
    let folded: std::collections::HashSet<_> =
        stems.iter().map(|stem| stem.to_lowercase()).collect();
    assert_eq!(folded.len(), 5);
    assert!(stems.iter().all(|stem| (1..110).contains(&stem.len())));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn inline_text_renders_as_itself(text in "([ -/:-@\\[-`{-~]|[a1\n]){0,10}[!-~]") {
        let markdown = inline(&text);
        let words: Vec<&str> = text.split_whitespace().collect();
        prop_assert_eq!(rendered(&markdown), (vec![Event::Start(Tag::Paragraph)], words.join(" ")));
    }

    #[test]
    fn fenced_text_renders_as_itself(text in "[`~<a \n]{0,20}[`a]") {
        let markdown = fenced(&text);
        let (elements, shown) = rendered(&markdown);
        prop_assert_eq!((elements.len(), shown), (1, text + "\n"));
    }
}
