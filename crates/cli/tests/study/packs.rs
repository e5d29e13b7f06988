use crate::support::*;
use groundsheet_exchange::{decode_link, is_blind, unpack};
use serde_json::json;

const APP: &str =
    r#"<!doctype html><script id="groundsheet-study" type="application/gzip"></script>"#;

fn with_app() -> Folder {
    let folder = Folder::with_study();
    folder.write("app.html", APP);
    folder
}

#[test]
fn a_pack_and_a_link_verify_as_their_study_does() {
    let folder = with_app();
    folder
        .run("pack DEMO --page app.html -o pack.html")
        .exits(0);
    let link = folder
        .run("pack DEMO --link https://example.org/")
        .exits(0)
        .says("characters");
    let payload = link
        .stdout()
        .strip_prefix("https://example.org/#study=")
        .unwrap();
    folder.write("linked", decode_link(payload).unwrap());
    let original = folder.run("verify --json DEMO").exits(0);
    for path in ["pack.html", "linked"] {
        assert_eq!(
            folder
                .run(&format!("verify --json {path}"))
                .exits(0)
                .stdout(),
            original.stdout()
        );
    }
}

#[test]
fn a_blind_pack_has_the_sessions_alone() {
    let folder = with_app();
    let pack = folder
        .run("pack DEMO --blind --id cron-07 --page app.html")
        .exits(0);
    assert!(is_blind(&unpack(pack.stdout()).unwrap().unwrap()));
    folder.write("pack.html", pack.stdout());
    let sessions = folder.run("import pack.html").exits(0);
    assert_eq!(
        [sessions.column("id"), sessions.column("outcome")],
        [json!(["cron-07"]), json!([null])]
    );
    assert_eq!(
        folder
            .run("verify pack.html")
            .says("no verdict for 1 of 1")
            .stdout(),
        ""
    );
}

#[test]
fn what_cannot_be_packed_is_refused_with_its_cause() {
    let folder = with_app();
    let noise: String = (0..9000)
        .map(|n| groundsheet_verifier::content_hash([&*n.to_string()]))
        .collect();
    folder.records("large.json", &[session("large", &noise)]);
    for (words, cause) in [
        (
            "pack large.json --link https://example.org/",
            "the limit is 100000",
        ),
        (
            "pack sessions.jsonl --id wbe --page app.html",
            "--id wbe: no session",
        ),
        (
            "pack verdicts.jsonl --page app.html",
            "no session or answer record was read",
        ),
        (
            "pack sessions.jsonl --page verdicts.jsonl",
            "verdicts.jsonl: this page is not",
        ),
    ] {
        assert_eq!(folder.run(words).exits(2).says(cause).stdout(), "");
    }
}

#[test]
fn the_built_in_page_is_used_or_named_as_missing() {
    let ran = Folder::with_study().run("pack .");
    if include_str!(concat!(env!("OUT_DIR"), "/groundsheet.html")).is_empty() {
        ran.exits(2)
            .says("rustup target add wasm32-unknown-unknown");
    } else {
        assert!(unpack(ran.exits(0).stdout()).unwrap().is_some());
    }
}

#[cfg(target_os = "linux")]
#[test]
fn open_keeps_out_of_hidden_folders_for_a_snap_browser() {
    let folder = with_app();
    std::fs::create_dir_all(folder.path("snap/firefox")).unwrap();
    let mut command = folder.command("open sessions.jsonl --page app.html");
    let ran = Ran(command.env("BROWSER", "/bin/true").output().unwrap()).exits(0);
    let pack = std::path::PathBuf::from(ran.stdout().trim_end());
    assert_eq!(pack.parent(), Some(&*folder.path("groundsheet-open")));
}

#[cfg(target_os = "linux")]
#[test]
fn open_hands_the_browser_a_private_pack() {
    use std::fs;
    use std::os::unix::fs::PermissionsExt;
    use std::path::Path;
    use std::time::Duration;

    let folder = with_app();
    folder.write("browser.sh", "echo \"$1\" > draft && mv draft address");
    let mut command = folder.command("open sessions.jsonl --page app.html");
    let ran = Ran(command
        .env("BROWSER", "/bin/sh browser.sh %s")
        .output()
        .unwrap())
    .exits(0);
    // The browser outlives the command.
    let address = (0..1000).find_map(|_| {
        std::thread::sleep(Duration::from_millis(20));
        fs::read_to_string(folder.path("address")).ok()
    });
    assert_eq!(address, Some(format!("file://{}", ran.stdout())));
    let pack = Path::new(ran.stdout().trim_end());
    let mode = pack
        .parent()
        .unwrap()
        .metadata()
        .unwrap()
        .permissions()
        .mode();
    assert_eq!(mode & 0o077, 0);
    assert!(
        unpack(&fs::read_to_string(pack).unwrap())
            .unwrap()
            .is_some()
    );
}

#[test]
fn a_declared_tool_travels_in_a_pack_and_in_the_adjudication_file() {
    let (folder, said) = (with_app(), "Your parcel left the depot this morning");
    let step = json!({"command": "track_parcel\nid: 7", "full_output": said});
    let verdict =
        json!({"session_id": "s", "judge": "gold", "score": 3, "deciding_evidence": [said]});
    folder.write(
        "parcel.jsonl",
        format!("{}\n{verdict}\n", json!({"id": "s", "steps": [step]})),
    );
    let is_held = |inputs: &str| {
        let run = folder.run(&format!("verify --json {inputs}")).exits(0);
        run.stdout().contains("unknown_source")
    };
    let declared = "parcel.jsonl --tool track_parcel=environment";
    folder
        .run(&format!("pack {declared} --page app.html -o pack.html"))
        .exits(0);
    folder
        .run(&format!("export adjudication {declared} -o work.json"))
        .exits(0);

    assert!(is_held("parcel.jsonl"));
    assert!(!is_held(declared) && !is_held("pack.html") && !is_held("parcel.jsonl work.json"));
    assert!(is_held("pack.html --tool track_parcel=unknown"));
}
