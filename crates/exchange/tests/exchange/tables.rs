use crate::support::*;
use groundsheet_exchange::{Export, Keys, export, rows_csv};
use groundsheet_formats::BenchmarkRow;
use serde_json::{Value, json};

fn text(kind: Export, study: &Opened) -> String {
    String::from_utf8(export(kind, &study.library, &study.log, &Keys::masked()).bytes).unwrap()
}

#[test]
fn labels_include_bare_tags_and_those_that_joined_nothing() {
    assert_eq!(
        text(Export::Labels, &open_records(&small_study())),
        "session_id,rater,label,blind,round,note,tags,time,content_hash\n\
         down,a,fail,false,1,,,12,\n\
         down,b,pass,false,1,,,13,\n\
         down,c,,,,,keep_out,14,\n\
         gone,a,ambiguous,false,1,,,15,\n\
         up,a,pass,true,1,checked the port,,10,\n"
    );
}

#[test]
fn a_bare_tag_is_kept_under_any_spelling_of_its_rater() {
    let other_spelling = event("up", 20, "C", labelling("pass", true));
    let study = open_records(&[small_study(), vec![other_spelling]].concat());
    assert!(text(Export::Labels, &study).contains("down,C,,,,,keep_out,14,"));
}

#[test]
fn the_labels_csv_beside_the_adjudication_file_changes_no_review() {
    let mut stale = event("up", 20, "b", labelling("fail", true));
    stale["content_hash"] = json!("v1:earlier");
    let history = vec![
        stale,
        event("up", 21, "a", labelling("fail", false)),
        event("down", 22, "a", labelling("pass", false)),
        event("down", 23, "a", json!({"undo": {"time": 22}})),
        event("down", 24, "b", json!({"note": {"text": " two\nlines "}})),
    ];
    let study = open_records(&[small_study(), history, study_of(HOSTILE)].concat());
    let (json, csv) = (
        text(Export::Adjudication, &study),
        text(Export::Labels, &study),
    );
    assert_eq!(open(&[("a.json", json.as_bytes())]).log, study.log);
    let both = open(&[("labels.csv", csv.as_bytes()), ("a.json", json.as_bytes())]).log;
    assert!(both.session_ids().eq(study.log.session_ids()));
    for entry in study.library.entries() {
        let (id, hash) = (&entry.id, &entry.content_hash);
        assert_eq!(both.review(id, hash), study.log.review(id, hash));
    }
}

fn without_benchmark() -> Vec<Value> {
    let mut records = small_study();
    records.retain(|record| record.get("benchmark").is_none());
    records
}

#[test]
fn the_benchmark_has_its_own_rows_with_gates_and_final_labels() {
    assert_eq!(
        text(Export::Benchmark, &open_records(&small_study())),
        "session_id,skill,outcome,stratum,weight,success_criterion,team,\
         gate_local,holds_local,final_label,keep_out\n\
         down,ops,timeout,adversarial,1.5,It runs.,red,UNGROUNDED_PASS,,unresolved,true\n"
    );
}

#[test]
fn with_no_benchmark_every_session_has_a_row() {
    assert_eq!(
        text(Export::Benchmark, &open_records(&without_benchmark())),
        "session_id,skill,outcome,stratum,weight,\
         gate_gold,holds_gold,gate_local,holds_local,final_label,keep_out\n\
         up,,failure,,,GROUNDED_PASS,outcome_failed,,,pass,false\n\
         down,,,,,,,UNGROUNDED_PASS,,unresolved,true\n"
    );
}

#[test]
fn an_exported_benchmark_read_again_exports_the_same() {
    let first = text(Export::Benchmark, &open_records(&small_study()));
    let others = without_benchmark();
    let others: String = others.iter().map(|record| format!("{record}\n")).collect();
    let again = open(&[
        ("b.csv", first.as_bytes()),
        ("study.jsonl", others.as_bytes()),
    ]);
    assert_eq!(text(Export::Benchmark, &again), first);
}

#[test]
fn columns_of_the_same_name_are_both_kept() {
    let extra = [("tag", "x"), ("tag", "y")].map(|(header, cell)| (header.into(), cell.into()));
    let row = BenchmarkRow {
        session_id: "007".into(),
        extra: extra.into(),
        ..BenchmarkRow::default()
    };
    assert_eq!(
        rows_csv(&[row]),
        b"session_id,skill,outcome,stratum,weight,tag,tag\n'007,,,,,x,y\n"
    );
}

#[test]
fn no_cell_is_a_formula() {
    for start in ["=", "+", "-", "@", " =", "\t="] {
        let study = open_records(&study_of(&format!("{start}SUM(A1)")));
        for kind in [Export::Labels, Export::Benchmark] {
            let table = text(kind, &study);
            let mut reader = csv::ReaderBuilder::new()
                .has_headers(false)
                .from_reader(table.as_bytes());
            assert!(table.contains("SUM(A1)"));
            for row in reader.records().map(Result::unwrap) {
                let is_formula = |cell: &str| cell.trim_start().starts_with(['=', '+', '-', '@']);
                assert!(!row.iter().any(is_formula), "{row:?}");
            }
        }
    }
}
