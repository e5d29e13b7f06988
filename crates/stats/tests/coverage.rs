//! Seeded simulations: a 95% interval should hold the truth in about 95% of samples.

use fastrand::Rng;
use groundsheet_stats::*;
use std::ops::RangeInclusive;

const TRIALS: usize = 2000;
const ABOUT_95: RangeInclusive<f64> = 0.93..=0.975;
/// For methods that are known to err on the wide side.
const AT_LEAST_95: RangeInclusive<f64> = 0.945..=0.995;

/// The default benchmark over a corpus of 3,000, a fifth of it adversarial: rows and their weight.
const STRATA: [(usize, f64); 2] = [(36, 600.0 / 36.0), (84, 2400.0 / 84.0)];

#[track_caller]
fn check(want: RangeInclusive<f64>, truth: f64, mut sample: impl FnMut(&mut Rng) -> Estimate) {
    let mut rng = Rng::with_seed(7);
    let held = (0..TRIALS).filter(|_| sample(&mut rng).contains(truth));
    let coverage = held.count() as f64 / TRIALS as f64;
    println!("coverage {coverage}");
    assert!(want.contains(&coverage), "coverage is {coverage}");
}

fn draw(rng: &mut Rng, n: usize, rate: f64) -> Share {
    Share::counted((0..n).filter(|_| rng.f64() < rate).count(), n)
}

/// 0 or 1 with the given chances, else 2.
fn one_of_three(rng: &mut Rng, [first, second]: [f64; 2]) -> usize {
    let point = rng.f64();
    usize::from(point >= first) + usize::from(point >= first + second)
}

fn benchmark_weights() -> impl Iterator<Item = (usize, f64)> {
    let strata = STRATA.into_iter().enumerate();
    strata.flat_map(|(stratum, (rows, weight))| (0..rows).map(move |_| (stratum, weight)))
}

#[test]
fn wilson_covers() {
    for (n, rate) in [(36, 0.3), (84, 0.1), (120, 0.04)] {
        check(ABOUT_95, rate, |rng| {
            draw(rng, n, rate).wilson(0.95).unwrap()
        });
    }
}

#[test]
fn clopper_pearson_covers() {
    check(AT_LEAST_95, 0.2, |rng| {
        draw(rng, 60, 0.2).clopper_pearson(0.95).unwrap()
    });
}

#[test]
fn weighted_wilson_covers_the_corpus_rate_of_an_enriched_sample() {
    for rates in [[0.2, 0.2], [0.3, 0.1], [0.05, 0.25]] {
        check(ABOUT_95, 0.2 * rates[0] + 0.8 * rates[1], |rng| {
            let mut sides = [Weights::default(); 2];
            for (stratum, weight) in benchmark_weights() {
                sides[usize::from(rng.f64() >= rates[stratum])].push(weight);
            }
            Share::weighted(sides[0], sides[1]).wilson(0.95).unwrap()
        });
    }
}

#[test]
fn tango_covers() {
    check(ABOUT_95, 0.1, |rng| {
        let mut counts = [0; 3];
        (0..60).for_each(|_| counts[one_of_three(rng, [0.15, 0.05])] += 1);
        Paired::counted(counts[0], counts[1], 60)
            .tango(0.95)
            .unwrap()
    });
}

#[test]
fn kappa_covers() {
    // Two raters who each pass half the rows and agree on 80% of them.
    check(ABOUT_95, 0.6, |rng| {
        let mut table = [[0; 2]; 2];
        for _ in 0..120 {
            let first = rng.bool();
            table[usize::from(first)][usize::from(first ^ (rng.f64() < 0.2))] += 1;
        }
        let kappa = cohen_kappa(&table, Credit::None).unwrap();
        kappa.interval(0.95).unwrap()
    });
}

/// Rows of a benchmark with 30% fails, by truth (fail, pass) and then by `one_of_three`.
fn errors(rng: &mut Rng, chances: [[f64; 2]; 2]) -> (Share, [[Weights; 3]; 2]) {
    let mut cells = [[Weights::default(); 3]; 2];
    for (_, weight) in benchmark_weights() {
        let truth = usize::from(rng.f64() >= 0.3);
        cells[truth][one_of_three(rng, chances[truth])].push(weight);
    }
    let [fails, passes] = cells.map(|[first, second, rest]| first + second + rest);
    (Share::weighted(fails, passes), cells)
}

#[test]
fn weighted_error_covers() {
    check(ABOUT_95, 5.0 * 0.3 * 0.2 + 0.7 * 0.1, |rng| {
        let (fails, cells) = errors(rng, [[0.2, 0.0], [0.1, 0.0]]);
        let rates = cells.map(|[wrong, _, right]| Share::weighted(wrong, right).wilson(0.95));
        weighted_error(5.0, fails, rates[0].unwrap(), rates[1].unwrap(), 0.95).unwrap()
    });
}

#[test]
fn the_paired_difference_in_weighted_error_covers() {
    check(ABOUT_95, 5.0 * 0.3 * 0.1 - 0.7 * 0.1, |rng| {
        let (fails, cells) = errors(rng, [[0.2, 0.1], [0.05, 0.15]]);
        let gaps = cells.map(|[first, second, alike]| Paired::weighted(first, second, alike));
        let gaps = gaps.map(|paired| paired.tango(0.95).unwrap());
        weighted_error(5.0, fails, gaps[0], gaps[1], 0.95).unwrap()
    });
}

#[test]
fn the_corrected_rate_covers_whichever_sample_is_the_small_one() {
    let judged_rate = 0.6 * 0.9 + 0.4 * 0.15;
    for (judged, labelled) in [(1000, 50), (60, 400), (120, 60)] {
        check(ABOUT_95, 0.6, |rng| {
            let judged = draw(rng, judged, judged_rate);
            let (sensitivity, specificity) = (draw(rng, labelled, 0.9), draw(rng, labelled, 0.85));
            rogan_gladen(judged, sensitivity, specificity, 0.95).unwrap()
        });
    }
}
