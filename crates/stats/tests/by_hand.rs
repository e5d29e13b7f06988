//! Values small enough to work out on paper, and the edges where a figure must be refused.

use groundsheet_stats::*;

#[track_caller]
fn assert_close(got: f64, want: f64) {
    assert!((got - want).abs() < 1e-9, "got {got}, want {want}");
}

#[test]
fn agreement_is_what_remains_after_chance() {
    let table = [[4, 1], [1, 4]];
    assert_close(cohen_kappa(&table, Credit::None).unwrap().value, 0.6);
    assert_close(gwet_ac1(&table).unwrap().value, 0.6);
    let rows = [[2, 0], [0, 2], [1, 1], [1, 1], [2, 0], [0, 2]];
    assert_close(fleiss_kappa(&rows).unwrap(), 1.0 / 3.0);
    assert_close(
        krippendorff_alpha(&rows, Level::Nominal).unwrap(),
        7.0 / 18.0,
    );
}

#[test]
fn a_constant_rater_has_no_kappa_interval_and_one_class_has_no_kappa() {
    let constant = cohen_kappa(&[[93, 0], [7, 0]], Credit::None).unwrap();
    assert_eq!((constant.value, constant.interval(0.95)), (0.0, None));
    let one_class = cohen_kappa(&[[0, 0], [0, 12]], Credit::None);
    assert_eq!(one_class, Err(Undefined::OneClass));
}

#[test]
fn exact_tails_are_powers() {
    assert_close(mcnemar_exact(0, 8).unwrap(), 2.0 / 256.0);
    let none_of_30 = Share::counted(0, 30).clopper_pearson(0.9).unwrap();
    assert_close(none_of_30.high, 1.0 - 0.05_f64.powf(1.0 / 30.0));
    assert_eq!(rows_needed(0, 0.1, 0.95), Some(29));
    assert_eq!(rows_needed(0, 0.0, 0.95), None);
}

#[test]
fn unequal_weights_tell_less_than_their_count() {
    let (mut hits, mut misses) = (Weights::default(), Weights::default());
    hits.push(3.0);
    misses.push(1.0);
    let share = Share::weighted(hits, misses);
    assert_close(share.n, 1.6);
    assert_close(share.value().unwrap(), 0.75);
}

#[test]
fn more_rows_settle_a_difference_but_never_a_tie() {
    // The score test needs 1.96² = 3.84 one-sided rows: at 1 in 10, that takes 39 rows.
    assert_eq!(
        Paired::counted(2, 0, 20).more_rows_to_exclude(0.0, 0.95),
        Some(19)
    );
    assert_eq!(
        Paired::counted(9, 0, 20).more_rows_to_exclude(0.0, 0.95),
        Some(0)
    );
    assert_eq!(
        Paired::counted(3, 3, 20).more_rows_to_exclude(0.0, 0.95),
        None
    );
    assert_eq!(
        Paired::counted(0, 0, 0).more_rows_to_exclude(0.0, 0.95),
        None
    );
}

#[test]
fn samples_that_contradict_each_other_leave_the_corrected_rate_unknown() {
    let [judged, sensitivity, specificity] = [990, 600, 950].map(|k| Share::counted(k, 1000));
    let rate = rogan_gladen(judged, sensitivity, specificity, 0.95).unwrap();
    assert_eq!((rate.low, rate.value, rate.high), (0.0, 1.0, 1.0));
}

#[test]
fn a_p_value_carries_no_rounding_noise() {
    assert_eq!(groundsheet_stats::mcnemar_exact(0, 3), Ok(0.25));
}

#[test]
fn auroc_counts_pairs_and_copies_of_a_cluster_add_no_certainty() {
    // Of the nine pairs, seven are in order and one is tied.
    let rows = [
        (0.1, false, 0),
        (0.4, false, 1),
        (0.6, false, 2),
        (0.4, true, 3),
        (0.7, true, 4),
        (0.9, true, 5),
    ];
    let once = auroc(&rows, 0.95).unwrap();
    assert_close(once.value, 7.5 / 9.0);
    assert!(once.contains(0.5) && once.high < 1.0);
    assert_close(auroc(&rows.repeat(20), 0.95).unwrap().low, once.low);
    assert_eq!(auroc(&rows[..3], 0.95), Err(Undefined::OneClass));
}
