//! The three pictures: the judges, their way to validation, and the corpus.

use super::{Order, reference};
use crate::analysis::{Standing, Validation};
use crate::corpus::Tally;
use crate::fate::Reason;
use crate::figure::Figure;
use crate::picture::{Axis, Chart, Mark, Picture};
use crate::{Plot, Report, Tone};
use groundsheet_study::{counted, grouped};
use itertools::Itertools;

/// More would be no picture. The tables have them all.
const MOST_JUDGES: usize = 8;

pub fn judges(report: &Report) -> Picture {
    let standings = report.ranking.standings.iter();
    let measured = standings.filter_map(|it| {
        let rates = [&it.rates.leniency, &it.rates.false_fails].map(|it| it.estimate.known());
        Some((it, [*rates[0]?, *rates[1]?]))
    });
    let mut measured = measured.collect_vec();
    let caption = match measured.len() {
        0 => "It needs verdicts on sessions that are known to be good, and known to be bad.".into(),
        count => format!(
            "Against {}. Lower left is better; lines are 95% intervals.{}",
            reference(report),
            only_the_first(count),
        ),
    };
    measured.truncate(MOST_JUDGES);
    let ends = [0, 1].map(|axis| {
        let highest = measured.iter().map(|(_, rates)| rates[axis].high);
        let highest = 100.0 * highest.fold(0.0, f64::max);
        let mut ends = [10, 20, 40, 60, 80].into_iter();
        ends.find(|&end| highest <= f64::from(end)).unwrap_or(100)
    });
    let point = |rates: &[_; 2]| {
        [0, 1].map(|axis| Plot::new(&rates[axis], 0.0..=f64::from(ends[axis]) / 100.0, None))
    };
    let axis = |name: &str, end: u8| Axis {
        name: name.to_owned(),
        end,
    };
    let mark = |standing: &Standing| Mark {
        name: standing.judge.clone(),
        text: errors(standing),
        tone: match standing.rank {
            Some(1) if !report.ranking.too_close_to_call => Tone::Good,
            Some(_) => Tone::Plain,
            None => Tone::Bad,
        },
    };
    Picture {
        title: "Judges".to_owned(),
        caption,
        chart: Chart::Scatter {
            across: axis("False passes: bad work let in", ends[0]),
            up: axis("False fails: good work lost", ends[1]),
            points: measured.iter().map(|(_, rates)| point(rates)).collect(),
        },
        marks: measured.iter().map(|(it, _)| mark(it)).collect(),
    }
}

pub fn errors(standing: &Standing) -> String {
    let (bad, good) = (&standing.rates.leniency, &standing.rates.false_fails);
    let (bad_sessions, good_ones) = (counted(bad.n, "bad session"), counted(good.n, "good one"));
    format!(
        "passes {} of {bad_sessions} and fails {} of {good_ones}",
        bad.k, good.k
    )
}

fn only_the_first(judges: usize) -> String {
    match judges {
        ..=MOST_JUDGES => String::new(),
        _ => format!(" These are the first {MOST_JUDGES} of {judges} judges."),
    }
}

pub fn validation(report: &Report) -> Picture {
    let order = Order::of(report);
    let all = report.governance.validation.iter();
    let all = all.sorted_by_key(|it| (!it.validated, order.place(&it.judge)));
    let caption = match all.len() {
        0 => "It needs a judge's verdicts.".to_owned(),
        count => format!(
            "A judge is validated once it provably passes under {}% of bad sessions. The bars \
             count the sessions that two raters failed blind.{}",
            report.settings.limit_percent,
            only_the_first(count),
        ),
    };
    let (filled, marks) = all.take(MOST_JUDGES).map(progress).unzip();
    Picture {
        title: "Validation".to_owned(),
        caption,
        chart: Chart::Progress(filled),
        marks,
    }
}

fn progress(validation: &Validation) -> (f32, Mark) {
    let (passed, labelled) = (validation.false_passes.k, validation.false_passes.n);
    let needed = validation.more_fails_needed.map(|more| labelled + more);
    let (tone, text) = match needed {
        _ if validation.validated && validation.passes_nothing => {
            (Tone::Doubtful, "validated, but passes nothing".to_owned())
        }
        _ if validation.validated => (Tone::Good, format!("validated on {labelled}")),
        Some(needed) if validation.is_within_reach => {
            (Tone::Doubtful, format!("{labelled} of {needed}"))
        }
        _ => (Tone::Bad, format!("too lenient on {labelled}")),
    };
    let text = match passed {
        0 => text,
        _ => format!("{text}; it passed {passed}"),
    };
    let name = validation.judge.clone();
    let filled = needed.map_or(0, |needed| 100 * labelled / needed.max(1));
    (filled as f32, Mark { name, text, tone })
}

pub fn corpus(tally: &Figure<Tally>) -> Picture {
    let (caption, parts) = match tally {
        Figure::Known(tally) => (audited(tally), parts(tally)),
        Figure::Missing(reason) => (format!("None can be written: {reason}."), Vec::new()),
    };
    let (counts, marks) = parts.into_iter().unzip();
    Picture {
        title: "Corpus".to_owned(),
        caption,
        chart: Chart::Stack(counts),
        marks,
    }
}

fn audited(tally: &Tally) -> String {
    let sessions = counted(tally.reasons.values().sum(), "session");
    match &tally.audit {
        Some(audit) => audit.statement.clone(),
        None if tally.admitted > 0 => {
            format!("What becomes of the {sessions}. There is no audit yet.")
        }
        None => format!("What becomes of the {sessions}."),
    }
}

const PARTS: [(&str, Tone); 5] = [
    ("Admitted", Tone::Good),
    ("Waiting for a human", Tone::Doubtful),
    ("Waiting for a judge", Tone::Faint),
    ("Failed", Tone::Bad),
    ("Left out by you", Tone::Plain),
];

/// The part of the bar, and the words for this share of it.
fn part(reason: Reason) -> (usize, &'static str) {
    match reason {
        Reason::HumanPass => (0, "by humans"),
        Reason::ValidatedJudgePass | Reason::UnvalidatedJudgePass => (0, "by the judge"),
        Reason::HumanAmbiguous | Reason::Disputed => (1, "in doubt"),
        Reason::JudgeError => (1, "in error"),
        Reason::UngroundedPass => (1, "without evidence"),
        Reason::Held => (1, "held"),
        Reason::NoValidatedJudge | Reason::JudgeNotValidated => (2, "until one is validated"),
        Reason::NotJudged => (2, "with no verdict"),
        Reason::HumanFail | Reason::KeepOut => (3, "by humans"),
        Reason::JudgeFail => (3, "by the judge"),
        Reason::SourceLeftOut => (4, "by source"),
        Reason::SkillLeftOut => (4, "by skill"),
    }
}

fn parts(tally: &Tally) -> Vec<(usize, Mark)> {
    let mut shares = std::collections::BTreeMap::<_, usize>::new();
    for (&reason, count) in &tally.reasons {
        *shares.entry(part(reason)).or_default() += count;
    }
    let shares = Vec::from_iter(shares);
    let parts = shares
        .chunk_by(|((a, _), _), ((b, _), _)| a == b)
        .map(|shares| {
            let (name, tone) = PARTS[shares[0].0.0];
            let total = shares.iter().map(|(_, count)| count).sum();
            let mut each = shares
                .iter()
                .map(|((_, words), count)| format!("{} {words}", grouped(*count)));
            let text = match shares.len() {
                1 => each.join(""),
                _ => format!("{}: {}", grouped(total), each.join(", ")),
            };
            let name = name.to_owned();
            (total, Mark { name, text, tone })
        });
    parts.collect()
}
