use crate::page::{Page, session, sessions, verdict};
use groundsheet_exchange::Choice;
use groundsheet_formats::PACK_OPENING_TAG;
use groundsheet_verifier::Policy;
use groundsheet_worker::protocol::{ClashChoice, Request};
use groundsheet_worker::questions::{SavePack, Search};

/// Large enough to be cut into many pieces.
fn long_file() -> String {
    let line = |number| session(&format!("s{number}"), &"a line of output\n".repeat(200));
    (0..600).map(line).collect()
}

fn judges(page: &Page, position: usize) -> Vec<String> {
    let gates = page.desk.listing(position, Policy::Strict).unwrap().gates;
    gates.into_iter().map(|(judge, _)| judge).collect()
}

#[test]
fn the_first_row_can_be_read_while_the_rest_loads() {
    let mut page = Page::new();
    page.start_loading(&[("long.jsonl", &long_file())]);
    while page.ids().is_empty() {
        assert!(page.take_turn());
    }
    assert!(page.ids().len() < 600 && !page.desk.is_hidden(0));
    let hits = page.ask(Search {
        needle: "output".into(),
        from: 0,
    });
    assert_eq!(hits.unwrap().positions[0], 0);

    while page.take_turn() {}
    assert_eq!(page.files(), [("long.jsonl", "600 sessions")]);
    assert_eq!(page.ids().len(), 600);
    assert!(page.shares.is_sorted() && page.shares.ends_with(&[1.0]));
}

#[test]
fn rows_stay_hidden_while_an_unread_file_may_make_them_blind() {
    let mut page = Page::new();
    page.start_loading(&[
        ("long.jsonl", &long_file()),
        ("verdicts.jsonl", &verdict("s0", "gold")),
    ]);
    let mut was_listed = false;
    while page.take_turn() {
        was_listed |= !page.ids().is_empty();
        assert!(page.desk.is_hidden(0));
    }
    assert!(was_listed);
    assert_eq!(judges(&page, 0), ["gold"]);
}

#[test]
fn most_sessions_are_verified_once_though_their_verdicts_come_later() {
    let verdicts = String::from_iter((0..600).map(|n| verdict(&format!("s{n}"), "gold")));
    let page = Page::with(&[("long.jsonl", &long_file()), ("verdicts.jsonl", &verdicts)]);
    assert!((0..600).all(|position| judges(&page, position) == ["gold"]));
    let late = page.sent.iter().filter(|&&position| position >= 300);
    assert_eq!(late.count(), 300);
    assert!(page.shares.is_sorted());
}

#[test]
fn a_later_file_joins_and_removing_it_takes_its_records_away() {
    let mut page = Page::with(&[("sessions.jsonl", &sessions(&["web"]))]);
    page.load(&[("verdicts.jsonl", &verdict("web", "gold"))]);
    assert_eq!(judges(&page, 0), ["gold"]);
    let key = page.contents.files[1].key.clone();
    page.send(&Request::Remove { key });
    assert_eq!(page.files(), [("sessions.jsonl", "1 session")]);
    assert!(judges(&page, 0).is_empty());
}

#[test]
fn a_file_replaces_its_namesake_only_if_it_is_a_newer_version() {
    let mut page = Page::with(&[("run.jsonl", &sessions(&["web"]))]);
    page.load(&[("run.jsonl", &sessions(&["web", "db"]))]);
    assert_eq!(page.files(), [("run.jsonl", "2 sessions")]);
    assert!(page.contents.clashes[0].is_replaced);
    page.load(&[("run.jsonl", &sessions(&["cache"]))]);
    assert_eq!(
        page.files(),
        [("run.jsonl", "2 sessions"), ("2/run.jsonl", "1 session")]
    );
    assert_eq!(page.ids(), ["web", "db", "cache"]);
}

#[test]
fn a_version_that_would_lose_something_waits_for_the_user() {
    let two_steps = r#"{"id": "web", "steps": [{"command": "a"}, {"command": "b"}]}"#;
    let table = "session_id,outcome\nweb,failure\n";
    let (both, gold) = (sessions(&["web", "db"]), verdict("web", "gold"));
    for (old, new) in [
        (&*both, &both[..both.len() - 20]),
        (table, &table[..table.len() - 4]),
        (two_steps, &*sessions(&["web"])),
        (&*gold, &*gold.replace("true", "false")),
        (&*(gold.clone() + &verdict("web", "local")), &*gold),
    ] {
        for (choice, files, is_replaced) in [
            (None, 1, false),
            (Some(ClashChoice::Replace), 1, true),
            (Some(ClashChoice::KeepBoth), 2, false),
        ] {
            let mut page = Page::with(&[("run.jsonl", old)]);
            page.on_clash = choice;
            page.load(&[("run.jsonl", new)]);
            assert_eq!(page.files().len(), files, "{new}");
            assert_eq!(page.contents.files[0].key == "2-0", is_replaced, "{new}");
            assert!(
                page.contents
                    .clashes
                    .iter()
                    .map(|clash| clash.lost)
                    .eq((files == 1).then_some(1))
            );
        }
    }
}

#[test]
fn another_judge_joins_under_the_same_file_name() {
    let mut page = Page::with(&[("run.jsonl", &sessions(&["web"]))]);
    for judge in ["gold", "local"] {
        page.load(&[("verdicts.jsonl", &verdict("web", judge))]);
    }
    assert_eq!(judges(&page, 0), ["gold", "local"]);
}

#[test]
fn a_blind_pack_says_so_before_its_first_row() {
    let mut names = Vec::new();
    for blind in [false, true] {
        let app_html = format!("<!doctype html>{PACK_OPENING_TAG}</script>");
        let choice = Choice {
            blind,
            ..Choice::default()
        };
        let (name, html) =
            Page::with(&[("long.jsonl", &long_file())]).download(SavePack { choice, app_html });
        let mut page = Page::new();
        page.start_loading(&[("renamed", &html)]);
        page.take_turn();
        assert_eq!(page.blind_packs.len(), usize::from(blind));
        names.push(name);
    }
    assert_eq!(names, ["worksheet.html", "worksheet-blind.html"]);
}

#[test]
fn a_bad_line_costs_one_diagnostic() {
    let text = sessions(&["web"]) + "{\"id\": oops}\n" + &sessions(&["db"]);
    let page = Page::with(&[("run.jsonl", &text)]);
    assert_eq!(page.ids(), ["web", "db"]);
    let [diagnostic] = &page.contents.diagnostics[..] else {
        panic!("{:?}", page.contents.diagnostics);
    };
    assert!(diagnostic.to_string().contains("run.jsonl"));
}

#[test]
fn a_new_study_starts_empty_even_in_the_middle_of_a_load() {
    let mut page = Page::new();
    page.start_loading(&[("long.jsonl", &long_file())]);
    page.take_turn();
    page.send(&Request::Begin { study: 4 });
    page.load(&[("next.jsonl", &sessions(&["web"]))]);
    assert_eq!((page.study, page.ids()), (4, vec!["web"]));
}
