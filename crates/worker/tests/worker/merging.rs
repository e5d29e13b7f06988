use crate::page::{Page, sessions};
use groundsheet_exchange::adjudication_json;
use groundsheet_labels::{Action, Event, Label};
use groundsheet_worker::protocol::{FileInfo, RaterMerge, Request};

const PLAIN: &str = "session_id,rater,label,note\n";
const DATED: &str = "session_id,rater,label,note,time,content_hash\n";

fn study() -> Page {
    Page::with(&[("run.jsonl", &sessions(&["a", "b", "c"]))])
}

/// Adds a table whose rows are separated by spaces, and returns what that did for its first rater.
fn add(page: &mut Page, name: &str, header: &str, rows: &str) -> RaterMerge {
    page.load(&[(name, &format!("{header}{}\n", rows.replace(' ', "\n")))]);
    page.contents.files.last().unwrap().merges[0].clone()
}

/// Each label as `session,rater,label,note`.
fn labels(page: &Page) -> String {
    let mut rows = Vec::new();
    for (position, id) in page.ids().into_iter().enumerate() {
        let review = page
            .desk
            .log()
            .review(id, page.desk.content_hash(position).unwrap());
        for rating in &review.ratings {
            let note = review
                .annotations_of(&rating.rater)
                .map_or("", |own| &own.note);
            rows.push(format!(
                "{id},{},{},{note}",
                rating.rater,
                rating.label.name()
            ));
        }
    }
    rows.join(" ")
}

fn amend(page: &mut Page, change: impl FnOnce(&mut FileInfo)) {
    let mut info = page.infos.last().unwrap().clone();
    change(&mut info);
    page.send(&Request::Amend(info));
}

fn remove_last(page: &mut Page) {
    let key = page.infos.pop().unwrap().key;
    page.send(&Request::Remove { key });
}

fn label_here(page: &mut Page, id: &str, label: Label, time: u64) {
    let action = Action::Label {
        label,
        round: 1,
        blind: false,
    };
    let event = Event {
        session_id: id.into(),
        time,
        rater: "ann".into(),
        content_hash: None,
        action,
    };
    page.desk.merge(vec![event.clone()]);
    page.send(&Request::Events(vec![event]));
}

#[test]
fn a_corrected_table_wins_until_it_is_removed() {
    for (header, old, new) in [
        (
            PLAIN,
            "a,ann,pass,zebra b,ann,fail,gone c,ann,pass,",
            "a,ann,fail,apple b,ann,fail,",
        ),
        (
            DATED,
            "a,ann,pass,zebra,5, b,ann,fail,gone,6, c,ann,pass,,7,",
            "a,ann,fail,apple,5, b,ann,fail,,6,",
        ),
        (
            DATED,
            "a,ann,pass,zebra,5, b,ann,fail,gone,6, c,ann,pass,,7,",
            "a,ann,fail,apple,9, b,ann,fail,,6,",
        ),
    ] {
        let mut page = study();
        add(&mut page, "labels.csv", header, old);
        let merge = add(&mut page, "labels.csv", header, new);
        assert_eq!(labels(&page), "a,ann,fail,apple b,ann,fail,", "{new}");
        assert_eq!(
            (merge.corrected, merge.lacking, merge.withdraws),
            (2, 1, true)
        );
        remove_last(&mut page);
        assert_eq!(
            labels(&page),
            "a,ann,pass,zebra b,ann,fail,gone c,ann,pass,"
        );
    }
}

#[test]
fn a_few_rows_or_a_cut_copy_withdraw_the_rest_only_when_told_to() {
    for (rows, kept) in [
        ("a,ann,fail,", "a,ann,fail, b,ann,pass, c,ann,pass,"),
        (
            "a,ann,pass, b,ann,pass,",
            "a,ann,pass, b,ann,pass, c,ann,pass,",
        ),
    ] {
        let mut page = study();
        add(
            &mut page,
            "labels.csv",
            PLAIN,
            "a,ann,pass, b,ann,pass, c,ann,pass,",
        );
        assert!(add(&mut page, "labels.csv", PLAIN, rows).lacking > 0);
        assert_eq!(labels(&page), kept);
        amend(&mut page, |info| info.withdraws = Some(true));
        assert_eq!(labels(&page), rows);
    }
}

#[test]
fn what_is_older_corrects_nothing() {
    let mut page = study();
    add(&mut page, "monday.csv", PLAIN, "c,ann,pass,");
    let passed_on = adjudication_json(page.desk.log(), &Default::default());
    add(
        &mut page,
        "friday.csv",
        DATED,
        "a,ann,fail,,9, b,ann,fail,,8, c,ann,fail,,7,",
    );
    add(
        &mut page,
        "tuesday.csv",
        DATED,
        "a,ann,pass,,5, b,ann,pass,,8,",
    );
    page.load(&[("adjudication.json", &passed_on)]);
    assert_eq!(labels(&page), "a,ann,fail, b,ann,fail, c,ann,fail,");
}

#[test]
fn tables_added_together_have_no_order() {
    let mut page = study();
    let [one, two] = ["fail", "pass"].map(|label| format!("{PLAIN}a,ann,{label},\n"));
    page.load(&[("one.csv", &one), ("two.csv", &two)]);
    assert_eq!(labels(&page), "a,ann,ambiguous,");
}

#[test]
fn work_done_here_yields_only_to_an_edit_of_its_own_export() {
    let mut page = study();
    label_here(&mut page, "a", Label::Pass, 5);
    label_here(&mut page, "b", Label::Fail, 6);
    add(&mut page, "undated.csv", PLAIN, "b,ann,pass,");
    add(&mut page, "edited.csv", DATED, "a,ann,fail,,5,");
    assert_eq!(labels(&page), "a,ann,fail, b,ann,fail,");
    let own = adjudication_json(page.desk.log(), &Default::default());
    page.load(&[("own.json", &own)]);
    (0..3).for_each(|_| remove_last(&mut page));
    assert_eq!(labels(&page), "a,ann,pass, b,ann,fail,");
}

#[test]
fn a_second_ann_is_noticed_and_can_be_renamed() {
    let mut page = study();
    label_here(&mut page, "a", Label::Fail, 5);
    assert!(
        !add(
            &mut page,
            "same.csv",
            DATED,
            "a,ann,fail,,5, b,ann,fail,,6,"
        )
        .may_be_namesake("ann")
    );
    assert!(!add(&mut page, "bob.csv", PLAIN, "c,bob,pass,").may_be_namesake("ann"));
    assert!(add(&mut page, "other.csv", DATED, "a,Ann,pass,,8,").may_be_namesake("lead"));
    amend(&mut page, |info| {
        info.renames.push(("Ann".into(), "ann2".into()))
    });
    assert_eq!(
        labels(&page),
        "a,ann,fail, a,ann2,pass, b,ann,fail, c,bob,pass,"
    );
}

#[test]
fn a_change_of_mind_is_one_new_label() {
    let (mut theirs, mut page) = (study(), study());
    label_here(&mut theirs, "a", Label::Pass, 5);
    label_here(&mut theirs, "a", Label::Fail, 6);
    page.load(&[(
        "ann.json",
        &adjudication_json(theirs.desk.log(), &Default::default()),
    )]);
    assert_eq!(page.contents.files[1].merged(), "1 new label by ann");
}

#[test]
fn a_merge_says_what_it_added() {
    let mut page = study();
    let rows = "a,ann,pass,fine b,ann,fail, a,bob,fail,";
    for words in [
        "2 new labels and 1 new annotation by ann; 1 new label by bob",
        "nothing new by ann; nothing new by bob",
    ] {
        add(&mut page, "labels.csv", PLAIN, rows);
        assert_eq!(page.contents.files.last().unwrap().merged(), words);
    }
}

#[test]
fn a_table_about_a_rerun_corrects_nothing() {
    for (header, [old_name, new_name], old, new) in [
        (
            PLAIN,
            ["mon/l.csv", "tue/l.csv"],
            "a,ann,fail,",
            "a,ann,pass,",
        ),
        (
            DATED,
            ["l.csv", "m.csv"],
            "a,ann,fail,,,v1:0",
            "a,ann,pass,,,v1:1",
        ),
    ] {
        let mut page = study();
        add(&mut page, old_name, header, old);
        assert_eq!(add(&mut page, new_name, header, new).corrected, 0);
        assert!(page.desk.log().events().any(Event::is_no));
    }
}
