//! The report as a document and as a file.

use crate::study::*;
use fastrand::Rng;
use groundsheet_formats::Stratum::{Adversarial, Representative};
use groundsheet_labels::Label;
use groundsheet_report::{CellAddress, Format, Settings};
use groundsheet_study::{InputFile, Study};
use groundsheet_verifier::Gate;
use strum::VariantArray;

#[test]
fn a_matrix_cell_opens_its_sessions() {
    let study = &mut Study::default();
    add(study, 2).judge("gold", PASS).judge("local", PASS);
    add(study, 2).judge("gold", FAIL).judge("local", PASS);
    let document = report(study, &Settings::default()).document();
    let section = document
        .sections
        .iter()
        .position(|it| it.title == "Confusion matrices");
    let at = CellAddress {
        section: section.unwrap(),
        block: 0,
        row: 1,
        column: 1,
    };
    let selection = document.selection(at).unwrap();
    assert_eq!(
        selection.title,
        "local against gold: Reference fails, Judge passes"
    );
    assert_eq!(selection.ids, ["s2", "s3"]);
    assert_eq!(document.selection(CellAddress { row: 9, ..at }), None);
}

#[test]
fn every_file_has_the_hashes_the_settings_and_the_version() {
    let mut study = Study::default();
    study.inputs.push(InputFile {
        name: "runs.jsonl".into(),
        sha256: "c0ffee".into(),
    });
    let report = report(
        &study,
        &Settings {
            false_pass_cost: 77.0,
            ..Settings::default()
        },
    );
    for file in Format::VARIANTS
        .iter()
        .copied()
        .map(|format| report.file(format))
    {
        let version = env!("CARGO_PKG_VERSION").replace('.', "");
        let plain = file.replace(['\\', '.'], "");
        assert!(
            ["c0ffee", "77", &version]
                .iter()
                .all(|it| plain.contains(it)),
            "{file}"
        );
    }
}

#[test]
fn names_stay_text() {
    let name = "<script>x</script>|[a](b)\n# c";
    let study = &mut Study::default();
    for gate in [PASS, FAIL] {
        let group = add(study, 1)
            .judge("gold", gate)
            .judge(name, UNGROUNDED)
            .skill(name);
        group
            .rate(name, Label::Pass, 1, true)
            .with(|it| it.id += name);
    }
    let report = report(study, &Settings::default());
    let html = report.file(Format::Html);
    assert!(html.contains("&lt;script&gt;") && !html.contains("<script"));
    let markdown = report.file(Format::Markdown);
    for markup in ["<script>", ">|[", "[a](b)", "\n# c"] {
        assert!(!markdown.contains(markup), "{markup} in {markdown}");
    }
}

fn random_study(rng: &mut Rng) -> Study {
    let mut study = Study::default();
    let weights = [
        None,
        Some(0.0),
        Some(1e-300),
        Some(0.5),
        Some(7.0),
        Some(1e300),
    ];
    let has_rows = rng.bool();
    for _ in 0..rng.usize(..12) {
        let mut group = add(&mut study, rng.usize(1..4));
        for judge in ["gold", "x", "y"] {
            if rng.u8(..5) > 0 {
                let gate = rng.choice(Gate::VARIANTS.iter().copied()).unwrap();
                group = group.scored(judge, gate, Some(3.0 * rng.f64()), &[]);
            }
        }
        for _ in 0..rng.usize(..4) {
            let rater = rng.choice(["a", "b", "c"]).unwrap();
            let label = rng.choice(Label::FOR_SESSIONS).unwrap();
            group = group.rate(rater, label, rng.u32(1..=2), rng.bool());
        }
        if has_rows && rng.u8(..5) > 0 {
            let stratum = rng.choice([Adversarial, Representative]).unwrap();
            group.row(stratum, rng.choice(weights).unwrap());
        }
    }
    study
}

#[test]
fn any_small_study_gives_whole_tables_real_numbers_and_the_same_report_in_any_order() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..300 {
        let mut study = random_study(&mut rng);
        let settings = if rng.bool() {
            against_humans()
        } else {
            Settings::default()
        };
        let first = report(&study, &settings);
        let document = first.document();
        for table in tables(&document) {
            assert!(
                table
                    .rows
                    .iter()
                    .all(|row| row.len() == table.columns.len())
            );
            for cell in table.rows.iter().flatten() {
                assert!(
                    cell.text != "—" || cell.detail.is_some(),
                    "a dash with no reason"
                );
                assert!(
                    cell.plot
                        .is_none_or(|it| it.low <= it.value && it.value <= it.high)
                );
            }
        }
        let text = format!("{document:?}");
        assert!(!text.contains("NaN") && !text.contains("inf"), "{text}");
        rng.shuffle(&mut study.entries);
        assert_eq!(report(&study, &settings), first);
    }
}
