use crate::support::*;
use base64::prelude::{BASE64_STANDARD, Engine};
use groundsheet_formats::Severity::{Error, Note};
use groundsheet_formats::{Item, Options, PACK_OPENING_TAG, Piece, pieces};
use rawzip::CompressionMethod as Method;
use std::io::Cursor;

const SESSION: &[u8] = b"{\"steps\": [{\"command\": \"date\", \"full_output\": \"Mon\"}]}\n";

#[test]
fn compressed_files_keep_their_stem() {
    let want = read("run.json", SESSION);
    assert_eq!(read("run.json.gz", gzip(SESSION)), want);
    assert_eq!(
        read(
            "run.json.gz",
            [gzip(&SESSION[..9]), gzip(&SESSION[9..])].concat()
        ),
        want
    );
    assert_eq!(read("run.json.zst", zstd(SESSION)), want);
}

#[test]
fn an_archive_is_read_like_a_folder() {
    let inner = zip(Method::ZSTD, &[("deep.json", SESSION)]);
    for method in [Method::STORE, Method::DEFLATE, Method::ZSTD] {
        let archive = zip(
            method,
            &[
                ("samples/a.json", b"replaced by the last of this name"),
                ("b.json.gz", &gzip(SESSION)),
                ("inner.zip", &inner),
                ("LICENSE", b"Do as you like."),
                ("samples/a.json", SESSION),
            ],
        );
        let found = read("all.zip", archive);
        assert_eq!(
            found.says(Note, "all.zip/LICENSE: skipped").ids(),
            ["a", "b", "deep"]
        );
    }
}

#[test]
fn damage_is_named_and_costs_only_its_member() {
    let mut archive = zip(Method::STORE, &[("a.json", SESSION), ("b.json", SESSION)]);
    read("x.zip", &archive[..archive.len() - 9]).says(Error, "x.zip: the zip archive is damaged");
    let day = archive.windows(3).position(|word| word == b"Mon").unwrap();
    archive[day] = b'W';
    assert_eq!(
        read("x.zip", archive)
            .says(Error, "x.zip/a.json: damaged")
            .ids(),
        ["b"]
    );
    read("x.zip", zip(Method::BZIP2, &[("a.json", SESSION)])).says(Error, "zip method 12");
    read(
        "x.xlsx",
        zip(Method::STORE, &[("[Content_Types].xml", b"<a/>")]),
    )
    .says(Error, "save it as CSV");
}

#[test]
fn a_gzip_file_that_is_cut_off_keeps_its_whole_lines() {
    let line = |number| format!("{{\"id\": {number}, \"steps\": []}}\n");
    let packed = gzip((0..20_000).map(line).collect::<String>());
    let found = read("s.jsonl.gz", &packed[..packed.len() / 2]);
    assert!(found.says(Error, "cut off").records.len() > 5000);
}

#[test]
fn a_packed_worksheet() {
    let study = BASE64_STANDARD.encode(gzip(SESSION));
    let page = |study| {
        format!(
            "<!doctype html><script>find('{PACK_OPENING_TAG}')</script>{PACK_OPENING_TAG}{study}</script>"
        )
    };
    assert_eq!(read("w.html", page(&*study)).clean().ids(), ["w"]);
    read("w.html", page(&study[..41])).says(Error, "damaged");
    read("w.html", page("")).says(Error, "no study");
}

#[test]
fn a_large_member_streams_in_small_pieces_that_can_go_to_other_threads() {
    let line = format!(
        "{{\"objective\": \"{}\", \"steps\": []}}\n",
        "x".repeat(10_000)
    );
    let archive = zip(Method::STORE, &[("s.jsonl", line.repeat(500).as_bytes())]);
    let mut pieces = pieces("x.zip", Cursor::new(archive), &Options::default());
    let first = pieces.next().unwrap();
    assert!(first.size() < 300_000 && (0.01..0.2).contains(&pieces.progress()));
    let items = std::thread::spawn(|| first.parse()).join().unwrap();
    assert!(matches!(&items[1], Item::Record(origin, _) if origin.file == "x.zip/s.jsonl"));
    assert_eq!(
        items.len() + pieces.by_ref().flat_map(Piece::parse).count(),
        500
    );
    assert_eq!(pieces.progress(), 1.0);
}

/// Stored files, each after a header with its size, as a writer that can seek leaves them.
fn zip_without_its_list(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = Vec::new();
    for (name, bytes) in members {
        let mut crc = flate2::Crc::new();
        crc.update(bytes);
        archive.extend(b"PK\x03\x04\x14\0\0\0\0\0\0\0\0\0");
        let sizes = [crc.sum(), crc.amount(), crc.amount(), name.len() as u32];
        archive.extend(sizes.map(u32::to_le_bytes).concat());
        archive.extend([name.as_bytes(), bytes].concat());
    }
    archive
}

#[test]
fn a_zip_that_is_cut_off_keeps_its_whole_files() {
    let sample = |id| format!(r#"{{"id": "{id}", "epoch": 1, "input": "Hi.", "messages": []}}"#);
    let (a, b) = (sample("a"), sample("b"));
    let log = zip_without_its_list(&[
        ("samples/a_epoch_1.json", a.as_bytes()),
        ("samples/b_epoch_1.json", b.as_bytes()),
    ]);
    for length in 4..=log.len() {
        let found = read("run.eval", &log[..length]);
        let whole = length / (log.len() / 2);
        assert_eq!(
            found.says(Error, "cut off").ids(),
            ["a/1", "b/1"][..whole],
            "{length} bytes"
        );
    }
}
