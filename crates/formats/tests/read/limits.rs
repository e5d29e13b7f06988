use crate::support::*;
use groundsheet_formats::Severity::Error;
use groundsheet_formats::limits::*;
use rawzip::CompressionMethod as Method;
use serde_json::json;

const SESSION: &str = "{\"id\": \"kept\", \"steps\": []}\n";

/// A zstd frame of `bytes` copies of one byte. Four bytes of it unpack to 128 KiB.
fn run_of(byte: u8, bytes: usize) -> Vec<u8> {
    const BLOCK: usize = 128 << 10;
    let mut frame = vec![0x28, 0xb5, 0x2f, 0xfd, 0, 0x38];
    for left in (0..bytes / BLOCK).rev() {
        let header = (BLOCK << 3 | 2 | usize::from(left == 0)).to_le_bytes();
        frame.extend([header[0], header[1], header[2], byte]);
    }
    frame
}

#[test]
fn nesting() {
    let nested = |depth| {
        format!(
            "{{\"steps\": [], \"x\": {}{}}}\n{SESSION}",
            "[".repeat(depth),
            "]".repeat(depth)
        )
    };
    assert_eq!(read("s", nested(JSON_DEPTH - 1)).clean().records.len(), 2);
    assert_eq!(
        read("s", nested(100_000))
            .says(Error, "limit of 127 levels")
            .ids(),
        ["kept"]
    );
    read("s", "[".repeat(100_000)).says(Error, "limit of 127 levels");
}

#[test]
fn values() {
    let text = format!(
        "{{\"steps\": [], \"x\": [{}0]}}\n{SESSION}",
        "0,".repeat(RECORD_VALUES)
    );
    assert_eq!(
        read("s", text)
            .says(Error, "line 1: has more than the limit")
            .ids(),
        ["kept"]
    );
}

#[test]
fn token_ids_do_not_count_as_values() {
    let ids = "7,".repeat(RECORD_VALUES);
    let text = format!(
        r#"{{"messages": [{{"prompt_token_ids": [{ids}7], "role": "user", "content": "Hi."}}]}}"#
    );
    assert_eq!(session("s", text).objective, "Hi.");
}

#[test]
fn a_small_file_cannot_unpack_to_countless_records() {
    let table = gzip(format!("session_id\n{}", "a\n".repeat(300_000)));
    assert_eq!(
        read("b.csv.gz", table)
            .says(Error, "unpacks past the limit")
            .records,
        []
    );
}

#[test]
fn what_is_copied_into_every_record_is_bounded() {
    let header = format!("session_id{}\n", ",x".repeat(4000));
    let found = read("b.csv", header + &"\"\"\n".repeat(2000));
    found.says(Error, "rows of this width");
    let tags = format!(
        "session_id,rater,label,tags\na,r,pass,{}",
        "t;".repeat(PER_SESSION)
    );
    read("l.csv", tags).says(Error, "limit of 200 tags");
}

#[test]
fn containers_inside_each_other() {
    let wrapped = |depth| {
        (0..depth).fold(SESSION.as_bytes().to_vec(), |bytes, level| {
            match level % 2 {
                0 => gzip(bytes),
                _ => zip(Method::DEFLATE, &[("inner", &bytes)]),
            }
        })
    };
    assert_eq!(read("s", wrapped(CONTAINER_DEPTH)).clean().ids(), ["kept"]);
    read("s", wrapped(CONTAINER_DEPTH + 1)).says(Error, "archives inside each other");
}

#[test]
fn a_bomb_in_an_archive_has_no_allowance_of_its_own() {
    let bomb = [
        zstd(b"{\"steps\": [], \"objective\": \""),
        run_of(b'x', 1 << 30),
    ]
    .concat();
    let archive = zip(
        Method::DEFLATE,
        &[("bomb", &bomb), ("s.json", SESSION.as_bytes())],
    );
    assert_eq!(
        read("x.zip", archive)
            .says(Error, "unpacks past the limit")
            .ids(),
        ["kept"]
    );
}

#[test]
fn a_member_cannot_outgrow_its_stated_size() {
    let mut archive = zip(
        Method::DEFLATE,
        &[("s.json", SESSION.repeat(100).as_bytes())],
    );
    let directory = archive
        .windows(4)
        .position(|magic| magic == b"PK\x01\x02")
        .unwrap();
    archive[directory + 24..][..4].copy_from_slice(&10u32.to_le_bytes());
    read("x.zip", archive).says(Error, "its length or checksum");
}

#[test]
fn a_record_past_the_size_limit_costs_only_itself() {
    let record = [
        zstd(b"{\"steps\": [], \"objective\": \""),
        run_of(b'x', RECORD_BYTES + (1 << 20)),
    ]
    .concat();
    let file = [record, zstd(format!("\"}}\n{SESSION}").as_bytes())].concat();
    assert_eq!(
        read("s.zst", file)
            .says(Error, "line 1: the record is larger")
            .ids(),
        ["kept"]
    );
}

#[test]
fn an_attachment_cannot_be_multiplied_without_end() {
    let sample = json!({
        "id": 1, "epoch": 1, "messages": [], "input": vec!["attachment://a"; 300],
        "attachments": {"a": "x".repeat(1 << 20)},
    });
    read("s.json", sample.to_string()).says(Error, "with its attachments is larger");
}

#[test]
fn rubbish_gives_a_bounded_number_of_diagnostics() {
    let found = read("s.jsonl", format!("{SESSION}{}", "oops\n".repeat(5000)));
    assert_eq!(found.diagnostics.len(), 101);
    assert_eq!(
        found.diagnostics[100].cause,
        "4900 more problems up to here"
    );
}
