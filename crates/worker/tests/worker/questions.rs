use crate::page::{Page, session, sessions, verdict};
use groundsheet_desk::sheet::{Reach, Viewing};
use groundsheet_exchange::{Choice, Export};
use groundsheet_formats::PACK_OPENING_TAG;
use groundsheet_labels::Label;
use groundsheet_verifier::Field;
use groundsheet_worker::protocol::Request;
use groundsheet_worker::questions::*;

fn judged() -> Page {
    Page::with(&[
        ("sessions.jsonl", &sessions(&["web", "db"])),
        ("verdicts.jsonl", &verdict("web", "gold")),
    ])
}

#[test]
fn a_hidden_worksheet_crosses_without_its_verdicts() {
    let mut page = judged();
    for hidden in [false, true] {
        let viewing = Viewing {
            hidden,
            ..Viewing::default()
        };
        let worksheet = page.ask(GetWorksheet {
            position: 0,
            viewing,
            patient: false,
        });
        assert_eq!(worksheet.unwrap().unwrap().sighted.is_none(), hidden);
    }
}

#[test]
fn a_transcript_is_read_by_step_and_by_range() {
    let mut page = judged();
    let at = |position| Focus {
        position,
        highlight: None,
    };
    assert_eq!(
        page.ask(GetSteps(at(1), Reach::Around(1))).unwrap().len(),
        1
    );
    let range = TextRange {
        step: 1,
        field: Field::Output,
        bytes: 0..5,
    };
    let hits = page.ask(FindInSession(at(1), "DB IS".into())).unwrap();
    assert_eq!(TextRange::from(hits.0[0].clone()), range);
    assert_eq!(
        page.ask(CheckSelection(at(1), range)).unwrap().text,
        "db is"
    );
    let gone = page.ask(GetSteps(at(2), Reach::Around(1)));
    assert_eq!(gone.unwrap_err(), "That session is no longer loaded.");
}

#[test]
fn a_search_of_much_text_comes_in_parts() {
    let text = session("big", &"quiet\n".repeat(800_000)) + &sessions(&["web"]);
    let mut page = Page::with(&[("run.jsonl", &text)]);
    let mut search = |from| {
        let hits = page
            .ask(Search {
                needle: "LISTENING".into(),
                from,
            })
            .unwrap();
        (hits.positions, hits.next)
    };
    assert_eq!([search(0), search(1)], [(vec![], Some(1)), (vec![1], None)]);
}

#[test]
fn labels_made_on_the_page_reach_its_exports() {
    let mut page = judged();
    let (action, hash) = (
        page.desk.label_action(1, Label::Fail),
        page.desk.content_hash(1).unwrap(),
    );
    let mut event = page.desk.event("db", hash, action, 1);
    event.rater = "ann".into();
    page.send(&Request::Events(vec![event]));
    let (name, text) = page.download(SaveExport(Export::Labels));
    assert_eq!(name, "labels.csv");
    assert!(text.contains("db,ann,fail"), "{text}");
}

#[test]
fn a_link_says_what_it_holds_and_a_pack_opens_again() {
    let mut page = judged();
    let base = "https://example.org/".to_owned();
    let link = page
        .ask(MakeLink {
            choice: Choice::default(),
            base,
        })
        .unwrap();
    assert_eq!(link.holds, "2 whole sessions, 1 verdict");
    assert!(link.url.unwrap().starts_with("https://example.org/#study="));

    let app_html = format!("<!doctype html>{PACK_OPENING_TAG}</script>");
    let (name, html) = page.download(SavePack {
        choice: Choice::default(),
        app_html,
    });
    assert_eq!(Page::with(&[(&name, &html)]).ids(), ["web", "db"]);
}

#[test]
fn a_reset_leaves_the_other_topics_and_the_corpus_alone() {
    let mut chosen = ReportSettings::default();
    chosen.judges.limit_percent = 1.0;
    chosen.corpus.judge = Some("local".into());
    chosen.corpus.without_skills = vec!["cron".into()];
    let mut settings = chosen.clone();
    (settings.sample.size, settings.judges.margin_points) = (0, 0.0);
    settings.reset(Topic::Sample);
    settings.reset(Topic::Judges);
    assert_eq!(settings, chosen);
    settings.judges.limit_percent = 0.0;
    settings.reset(Topic::Corpus);
    assert_eq!(settings, ReportSettings::default());
}

#[test]
fn every_topic_s_settings_are_stored_and_those_of_the_first_release_still_open() {
    let mut settings: ReportSettings = serde_json::from_str(r#"{"limit_percent":1.0}"#).unwrap();
    assert_eq!(settings.judges.limit_percent, 1.0);
    settings.corpus.without_skills = vec!["cron".into()];
    settings.sample.seed = u64::MAX;
    let stored = serde_json::to_string(&settings).unwrap();
    assert_eq!(settings, serde_json::from_str(&stored).unwrap());
}

#[test]
fn a_report_crosses_whole() {
    let report = judged().ask(GetReport(ReportForm::default())).unwrap();
    assert!(report.document.is_ok(), "{report:?}");
}

#[test]
fn a_sample_is_the_same_whatever_is_blind() {
    let mut page = judged();
    let [whole, blind] = [vec![], vec!["web".to_owned()]].map(|blind| {
        let form = ReportForm {
            topic: Topic::Sample,
            blind: blind.into_iter().collect(),
            ..ReportForm::default()
        };
        page.download(SaveReport(form, ReportFile::Benchmark)).1
    });
    assert!(whole.contains("web") && blind == whole, "{blind}");
}
