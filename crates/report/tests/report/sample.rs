use crate::study::*;
use fastrand::Rng;
use groundsheet_formats::{BenchmarkRow, Stratum};
use groundsheet_report::{Sample, SampleSettings, Scope};
use groundsheet_study::Study;

fn draw(study: &Study, size: usize, seed: u64) -> Sample {
    let settings = SampleSettings {
        size,
        seed,
        ..SampleSettings::default()
    };
    Sample::new(&Scope::whole(study), &settings).unwrap()
}

fn corpus(adversarial: usize, strata: &[(&str, usize)]) -> Study {
    let mut study = Study::default();
    add(&mut study, adversarial)
        .skill("trap")
        .outcome("failure")
        .token();
    for &(skill, count) in strata {
        add(&mut study, count)
            .skill(skill)
            .outcome("success")
            .token();
    }
    study
}

/// How many rows have this skill, and their weight.
fn rows_of(sample: &Sample, skill: &str) -> (usize, Option<f64>) {
    let rows = || {
        sample
            .rows
            .iter()
            .filter(|row| row.skill.as_deref() == Some(skill))
    };
    (rows().count(), rows().next().and_then(|row| row.weight))
}

#[test]
fn rows_are_proportional_with_one_for_every_stratum() {
    let sample = draw(
        &corpus(90, &[("git", 620), ("cron", 210), ("rare", 2)]),
        120,
        0,
    );
    assert_eq!(rows_of(&sample, "trap"), (36, Some(2.5)));
    assert_eq!(rows_of(&sample, "git"), (62, Some(10.0)));
    assert_eq!(rows_of(&sample, "cron"), (21, Some(10.0)));
    assert_eq!(rows_of(&sample, "rare"), (1, Some(2.0)));
    assert!(sample.document().caveats.is_empty());
}

#[test]
fn a_token_in_either_channel_with_a_known_unclean_outcome_is_adversarial() {
    let study = &mut Study::default();
    add(study, 1).outcome("timeout").token();
    add(study, 1)
        .outcome("failure")
        .with(|it| it.success_token.in_command = true);
    add(study, 1).outcome("failure");
    add(study, 1).token();
    let is_adversarial = |row: &BenchmarkRow| row.stratum == Some(Stratum::Adversarial);
    let found: Vec<bool> = draw(study, 120, 0)
        .rows
        .iter()
        .map(is_adversarial)
        .collect();
    assert_eq!(found, [true, true, false, false]);
}

#[test]
fn a_shortfall_is_stated_and_filled_from_the_other_part() {
    for (adversarial, others, want) in [(10, 500, (10, 110)), (500, 20, (100, 20)), (5, 7, (5, 7))]
    {
        let sample = draw(&corpus(adversarial, &[("git", others)]), 120, 0);
        assert_eq!(
            (rows_of(&sample, "trap").0, rows_of(&sample, "git").0),
            want
        );
        assert!(sample.document().caveats[0].starts_with("Shortfall"));
    }
}

#[test]
fn a_small_sample_keeps_both_parts_and_says_what_it_cannot_cover() {
    let sample = draw(&corpus(50, &[("a", 9), ("b", 1), ("c", 8)]), 3, 0);
    assert_eq!(
        ["trap", "a", "b", "c"].map(|skill| rows_of(&sample, skill).0),
        [1, 1, 0, 1]
    );
    assert!(sample.document().caveats[0].ends_with("their 1 session."));
}

#[test]
fn the_seed_alone_decides_the_bytes() {
    let mut study = corpus(
        90,
        &[
            ("git", 100),
            ("cron", 100),
            ("ssh", 100),
            ("dns", 100),
            ("tls", 100),
        ],
    );
    let csv = draw(&study, 120, 5).csv();
    Rng::with_seed(1).shuffle(&mut study.entries);
    assert_eq!(draw(&study, 120, 5).csv(), csv);
    assert_ne!(draw(&study, 120, 6).csv(), csv);
    assert!(csv.starts_with(b"session_id,skill,outcome,stratum,weight"));
}

#[test]
fn a_criterion_that_came_from_an_earlier_benchmark_is_kept() {
    let study = &mut Study::default();
    let success_criterion = Some("`id` prints uid=0".to_owned());
    let row = BenchmarkRow {
        success_criterion,
        ..BenchmarkRow::default()
    };
    add(study, 1).with(|it| it.row = Some(row.clone()));
    assert_eq!(
        draw(study, 1, 0).rows[0].success_criterion,
        row.success_criterion
    );
}
