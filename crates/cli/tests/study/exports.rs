use crate::support::*;
use groundsheet_exchange::{Choice, Export, Keys, bundle, export};
use groundsheet_formats::{Options, read};
use groundsheet_labels::Log;
use groundsheet_study::Library;
use std::fs;

const LABELS: &str =
    "session_id,rater,label,note\ncron-07,a,pass,=sure\ncron-07,b,fail,\ngone,a,fail,\n";

#[test]
fn every_export_has_the_bytes_of_the_pages_download() {
    let folder = Folder::new();
    folder.write("labels.csv", LABELS);
    let mut library = Library::new();
    let demo = ["benchmark.csv", "sessions.jsonl", "verdicts.jsonl"];
    let demo = demo.map(|name| (name, fs::read(format!("{DEMO}/{name}")).unwrap()));
    for (name, bytes) in demo.into_iter().chain([("labels.csv", LABELS.into())]) {
        read(name, &bytes, &Options::default())
            .into_iter()
            .for_each(|item| library.add(item));
    }
    library.verify_pending(usize::MAX);
    let log = Log::from(library.take_events());
    let download = |kind| export(kind, &library, &log, &Keys::masked()).bytes;
    let chosen = |ids, blind| {
        bundle(
            &library,
            &log,
            &Choice {
                ids,
                blind,
                shown_under: None,
            },
            &Keys::masked(),
        )
    };
    for (words, bytes) in [
        ("adjudication", download(Export::Adjudication)),
        ("labels", download(Export::Labels)),
        ("benchmark", download(Export::Benchmark)),
        ("worksheets", download(Export::Worksheets)),
        ("bundle", chosen(None, false)),
        ("bundle --blind", chosen(None, true)),
        (
            "bundle --id cron-07",
            chosen(Some(["cron-07".into()].into()), false),
        ),
    ] {
        let ran = folder
            .run(&format!("export {words} DEMO labels.csv"))
            .exits(0);
        assert!(ran.0.stdout == bytes, "{words}");
    }
}

#[test]
fn merging_labels_is_free_of_order_and_can_be_repeated() {
    let folder = Folder::new();
    folder.write("a.csv", "session_id,rater,label\nweb,a,pass\n");
    folder.write("b.csv", "session_id,rater,label\nweb,b,fail\n");
    folder
        .run("export adjudication a.csv b.csv -o merged.json")
        .exits(0);
    let again = folder
        .run("export adjudication b.csv merged.json a.csv")
        .exits(0);
    assert_eq!(again.0.stdout, folder.read("merged.json"));
    assert_eq!(again.stderr(), "");
    assert_eq!(again.stdout().matches("\"rater\"").count(), 2);
}

#[test]
fn an_input_is_never_overwritten() {
    let folder = Folder::with_study();
    let before = folder.read("sessions.jsonl");
    folder.write("sub/empty.txt", "");
    for words in [
        "export benchmark . -o sessions.jsonl",
        "export labels sessions.jsonl --force -o sub/../sessions.jsonl",
        "export worksheets sessions.jsonl -o ./sessions.jsonl",
        "pack . --link https://example.org/ -o sessions.jsonl",
    ] {
        folder.run(words).exits(2).says("this is one of the inputs");
    }
    assert_eq!(folder.read("sessions.jsonl"), before);
}

#[test]
fn labels_are_replaced_only_by_force() {
    let folder = Folder::with_study();
    folder.write("labels.csv", LABELS);
    folder
        .run("export labels sessions.jsonl -o labels.csv")
        .exits(2)
        .says("--force");
    assert_eq!(folder.read("labels.csv"), LABELS.as_bytes());
    folder
        .run("export labels sessions.jsonl -o labels.csv --force")
        .exits(0);
    assert_eq!(
        folder
            .read("labels.csv")
            .split(|&byte| byte == b'\n')
            .count(),
        2
    );
}

#[test]
fn what_an_interrupted_export_left_is_not_read_and_is_cleared_away() {
    let folder = Folder::with_study();
    let before = folder.run("import .").exits(0);
    let left = lines(&[session("half-written", "")]) + r#"{"id": "cut"#;
    folder.write("all.gz.groundsheet-part", left);
    for words in ["import .", "import . all.gz.groundsheet-part"] {
        assert_eq!(folder.run(words).exits(0).stdout(), before.stdout());
    }
    folder.run("export bundle . -o all.gz").exits(0);
    assert!(!folder.path("all.gz.groundsheet-part").exists());
}

#[test]
fn a_file_that_cannot_be_written_is_named() {
    let ran = Folder::with_study()
        .run("export benchmark . -o absent/out.csv")
        .exits(2);
    ran.says("cannot write absent/out.csv");
}
