//! A benchmark among other sessions.

use crate::study::*;
use groundsheet_desk::queue::{BlindMode, Desk, Facet, Progress, Query, Round};
use groundsheet_labels::Label;

/// Sixty sessions. `b00` to `b19` are the benchmark, and the others are the riskier.
fn study(is_adversarial: impl Fn(usize) -> bool) -> Desk {
    let (mut records, mut csv) = (Vec::new(), "session_id,stratum\n".to_owned());
    for number in 0..40 {
        let id = format!("o{number:02}");
        records.extend([session(&id), verdict(&id, "gold", true, "READY")]);
    }
    for number in 0..20 {
        let stratum = match is_adversarial(number) {
            true => "adversarial",
            false => "representative",
        };
        csv += &format!("b{number:02},{stratum}\n");
        records.push(session(&format!("b{number:02}")));
    }
    desk(&records, &csv)
}

/// A letter for each listed session: its side, in capitals if it is blind.
fn shape(desk: &Desk, query: &Query) -> String {
    let hidden = desk.hidden_ids();
    let letter = |id: String| match hidden.contains(&id) {
        true => id[..1].to_uppercase(),
        false => id[..1].to_owned(),
    };
    listed(desk, query).into_iter().map(letter).collect()
}

fn runs(runs: &[(&str, usize)]) -> String {
    let run = |&(letter, length): &(&str, usize)| letter.repeat(length);
    runs.iter().map(run).collect()
}

fn only_benchmark() -> Query {
    Query {
        filters: [(Facet::Benchmark, "yes".to_owned())].into(),
        ..Query::default()
    }
}

#[test]
fn the_benchmark_comes_first_and_supplies_its_own_decoys() {
    let desk = study(|number| number < 6);
    let benchmark = runs(&[("b", 8), ("B", 12)]);
    assert_eq!(shape(&desk, &only_benchmark()), benchmark);
    assert_eq!(shape(&desk, &Query::default()), benchmark + &"o".repeat(40));
}

#[test]
fn a_doubted_session_outside_has_a_decoy_outside_in_the_same_block() {
    let mut desk = study(|number| number < 6);
    look_as(&mut desk, "b");
    label(&mut desk, "o07", Label::Ambiguous);
    look_as(&mut desk, "a");
    assert_eq!(
        shape(&desk, &Query::default()),
        runs(&[("b", 8), ("B", 12), ("O", 2), ("o", 38)])
    );
}

#[test]
fn progress_counts_the_benchmark_apart() {
    let mut desk = study(|number| number < 6);
    label(&mut desk, "b03", Label::Fail);
    label(&mut desk, "o03", Label::Fail);
    let progress = |labelled, total| Progress { labelled, total };
    assert_eq!(desk.benchmark_progress(), Some(progress(1, 20)));
    assert_eq!(desk.progress(), progress(2, 60));
}

#[test]
fn a_blind_rater_learns_no_stratum() {
    let on_show = |mut desk: Desk| {
        desk.set_viewpoint("a", BlindMode::All, Round::First);
        let choices = choices(&desk, &Query::default());
        let lists = [Query::default(), only_benchmark()].map(|query| listed(&desk, &query));
        (lists, choices, desk.benchmark_progress())
    };
    assert_eq!(on_show(study(|n| n < 6)), on_show(study(|n| n > 9)));
}

#[test]
fn a_benchmark_of_adversarial_rows_alone_is_not_set_apart() {
    let desk = study(|_| true);
    assert_eq!(desk.hidden_ids().len(), 40);
    assert_eq!(shape(&desk, &only_benchmark()), "");
    assert_eq!(desk.benchmark_progress(), None);
    assert!(shape(&desk, &Query::default()).contains("OB"));
}
