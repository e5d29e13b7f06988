use crate::support::*;
use groundsheet_exchange::{
    Choice, Keys, LINK_LIMIT, LinkError, PackError, bundle, decode_link, is_blind, link, pack,
    unpack, write_pack,
};
use serde_json::{Value, json};
use std::error::Error;
use std::io::Read;

pub const BLIND: Choice = Choice {
    ids: None,
    blind: true,
    shown_under: None,
};

pub fn bundled(records: &[Value], choice: &Choice) -> Vec<u8> {
    let study = open_records(records);
    bundle(&study.library, &study.log, choice, &Keys::masked())
}

pub fn lines(bundle: &[u8]) -> String {
    let mut text = String::new();
    flate2::read::GzDecoder::new(bundle)
        .read_to_string(&mut text)
        .unwrap();
    text
}

fn payload(bundle: &[u8]) -> String {
    let link = link("https://example.org/app/#rater=a", bundle).unwrap();
    link.strip_prefix("https://example.org/app/#study=")
        .unwrap()
        .to_owned()
}

#[test]
fn a_study_survives_a_link_and_a_pack() {
    let records = [small_study(), study_of(HOSTILE)].concat();
    let (before, bytes) = (
        open_records(&records),
        bundled(&records, &Choice::default()),
    );
    let (linked, page) = (
        decode_link(&payload(&bytes)).unwrap(),
        pack(APP, &bytes).unwrap(),
    );
    assert_eq!(page.matches('<').count(), APP.matches('<').count());
    assert!(!is_blind(&bytes));
    for file in [&linked, page.as_bytes()] {
        let after = open(&[("study.jsonl", file)]);
        assert_eq!(after.library.entries(), before.library.entries());
        assert_eq!(after.library.answers(), before.library.answers());
        assert_eq!(after.library.grades(), before.library.grades());
        assert_eq!(after.log, before.log);
        assert_eq!(after.library.session(2), before.library.session(2));
    }
}

#[test]
fn a_bundle_merges_with_the_files_that_it_was_made_from() {
    let originals: String = small_study()
        .iter()
        .map(|record| format!("{record}\n"))
        .collect();
    for choice in [Choice::default(), BLIND] {
        let bytes = bundled(&small_study(), &choice);
        let both = open(&[("study.jsonl", originals.as_bytes()), ("z.gz", &bytes)]);
        let mut entries = both.library.entries().to_vec();
        for entry in &mut entries {
            assert_eq!(entry.trail.files.pop().as_deref(), Some("z.gz"));
        }
        assert_eq!(entries, open_records(&small_study()).library.entries());
    }
}

#[test]
fn a_choice_leaves_out_every_record_of_the_others() {
    let choice = Choice {
        ids: Some(["up".to_owned()].into()),
        ..Choice::default()
    };
    let text = lines(&bundled(&small_study(), &choice));
    assert!(text.contains("checked the port") && text.contains(r#""judge":"gold""#));
    assert!(
        !["down", "gone", "q1"].iter().any(|id| text.contains(id)),
        "{text}"
    );
}

#[test]
fn a_blind_bundle_gives_nothing_away() {
    let bytes = bundled(&small_study(), &BLIND);
    let text = lines(&bytes);
    assert!(is_blind(&bytes));
    assert_eq!(text.lines().count(), 3);
    assert!(text.contains("It runs."));
    for secret in [
        "judge", "outcome", "stratum", "weight", "team", "rater", "WRONG",
    ] {
        assert!(!text.contains(secret), "{secret} in {text}");
    }
}

#[test]
fn a_blind_bundle_has_no_facts_and_no_folder_names() {
    let id = "task-1@failed/run.json";
    let session = json!({"id": id, "meta": {"run": "failed-batch"}, "steps": []});
    let text = lines(&bundled(
        &[session, json!({"benchmark": {"session_id": id}})],
        &BLIND,
    ));
    assert_eq!(text.matches("task-1@").count(), 2);
    assert!(!text.contains("failed"), "{text}");
}

#[test]
fn a_blind_bundle_is_in_no_order_of_the_input() {
    let session = |number| json!({"id": format!("s{number}"), "steps": []});
    let forwards: Vec<Value> = (0..10).map(session).collect();
    let backwards: Vec<Value> = (0..10).rev().map(session).collect();
    let bytes = bundled(&forwards, &BLIND);
    assert_eq!(bytes, bundled(&backwards, &BLIND));
    assert!(!lines(&bytes).lines().is_sorted());
}

#[test]
fn a_link_cut_anywhere_says_so() {
    let bytes = bundled(&small_study(), &Choice::default());
    let whole = payload(&bytes);
    for end in 0..whole.len() {
        assert!(
            decode_link(&whole[..end])
                .unwrap_err()
                .to_string()
                .contains("cut off")
        );
    }
    assert_eq!(decode_link(&format!("{whole}).")), Ok(bytes));
    assert_eq!(decode_link("4.é!!"), Err(LinkError::Damaged));
}

#[test]
fn a_link_past_the_limit_is_refused_whole() {
    let most = (LINK_LIMIT - "#study=99987.".len()) * 3 / 4;
    assert_eq!(link("", &vec![0; most]).unwrap().len(), LINK_LIMIT);
    assert_eq!(
        link("", &vec![0; most + 1]),
        Err(LinkError::TooLong {
            length: LINK_LIMIT + 1
        })
    );
}

#[test]
fn packing_replaces_the_study_that_was_there() {
    let first = pack(APP, b"a first and longer study").unwrap();
    let mut streamed = Vec::new();
    write_pack::<Box<dyn Error>>(&mut streamed, &first, |out| Ok(out.write_all(b"next")?)).unwrap();
    let second = pack(&first, b"next").unwrap();
    assert_eq!(
        [second.as_bytes(), &streamed],
        [pack(APP, b"next").unwrap().as_bytes(); 2]
    );
    assert_eq!(
        (unpack(APP), unpack(&second)),
        (Ok(None), Ok(Some(b"next".to_vec())))
    );
    assert_eq!(pack("<p>another page", b""), Err(PackError::NoPlace));
}
