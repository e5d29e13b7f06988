//! The judges in order.

use super::cells::{coefficient, dash, figure, rate, table};
use super::errors::{FALSE_FAILS, LENIENCY};
use super::number::{decimal, range};
use super::{against, section as titled};
use crate::analysis::{Ranking, Standing};
use crate::scope::Weighting;
use crate::{Block, Cell, Report, Section, Table, Tone};
use groundsheet_study::counted;

pub fn section(report: &Report) -> Option<Section> {
    let ranking = &report.ranking;
    if ranking.standings.is_empty() {
        return None;
    }
    let texts = [lead(ranking), unranked(ranking), unscored(ranking)];
    let mut blocks = vec![standings(report).into()];
    blocks.extend(texts.into_iter().flatten().map(Block::Text));
    blocks.push(Block::Note(method(report)));
    Some(titled(
        "Ranking",
        "Every judge in order, and how sure the lead is",
        blocks,
    ))
}

fn standings(report: &Report) -> Table {
    let ranking = &report.ranking;
    let errors = ranking
        .standings
        .iter()
        .filter_map(|it| it.weighted_error.known());
    let widest = errors
        .map(|error| error.high)
        .chain(ranking.standings.iter().filter_map(|it| it.error_to_beat))
        .fold(0.0, f64::max);
    let row = |standing: &Standing| {
        let (leniency, false_fails) = (&standing.rates.leniency, &standing.rates.false_fails);
        let error = figure(&standing.weighted_error, |error| {
            Cell::new(decimal(error.value, 3))
                .detailed(range(error.low, error.high, 3))
                .plotted(error, 0.0..=1.05 * widest, standing.error_to_beat)
                .opening(&leniency.sessions.and(&false_fails.sessions))
        });
        let mut kappa = coefficient(&standing.marginal_kappa);
        if standing.marginal_kappa.known().is_some() {
            kappa = kappa.opening(&ranking.marginal_band);
        }
        let rank = match standing.rank {
            Some(1) if !ranking.too_close_to_call => Cell::new(1).toned(Tone::Good),
            Some(rank) => Cell::new(rank),
            None => dash("not ranked"),
        };
        [
            Cell::new(&standing.judge).detailed(counted(standing.n, "session")),
            rank,
            error,
            kappa,
            rate(leniency),
            rate(false_fails),
        ]
    };
    let band = counted(ranking.marginal_band.len(), "session");
    let kappa = format!("Marginal kappa | on {band}");
    let columns = [
        "Rank",
        "Weighted error | lower is better",
        &kappa,
        LENIENCY,
        FALSE_FAILS,
    ];
    let caption = against(report, &format!("Under {},", report.settings.policy.name()));
    table(
        caption,
        &["Judge"],
        &columns,
        ranking.standings.iter().map(row),
    )
}

fn lead(ranking: &Ranking) -> Option<String> {
    let (lead, ranked) = (ranking.lead?, ranking.ranked());
    let meaning = match ranking.too_close_to_call {
        true => "is not above zero: too close to call",
        false => "is above zero",
    };
    Some(format!(
        "{} leads {} by {} in weighted error. The paired interval, {}, {meaning}.",
        ranked[0],
        ranked[1],
        decimal(lead.value, 3),
        range(lead.low, lead.high, 3),
    ))
}

fn unranked(ranking: &Ranking) -> Option<String> {
    let baselines = format!(
        "Always passing would score {}, and always failing {}.",
        decimal(ranking.always_pass_error?, 3),
        decimal(ranking.always_fail_error?, 3),
    );
    let unranked = ranking.standings.iter().filter(|it| it.rank.is_none());
    let names: Vec<&str> = unranked.map(|standing| standing.judge.as_str()).collect();
    Some(match names[..] {
        [] => baselines,
        _ => format!(
            "{baselines} Not ranked, for doing no better: {}.",
            names.join(", ")
        ),
    })
}

fn unscored(ranking: &Ranking) -> Option<String> {
    let names = ranking.unscored.join(", ");
    (!ranking.unscored.is_empty())
        .then(|| format!("Not ranked, for scoring too few of the same sessions: {names}."))
}

fn method(report: &Report) -> String {
    let ranking = &report.ranking;
    let (noun, weights) = match report.weighting {
        Weighting::Benchmark => ("benchmark session", ", with rows counted by their weight"),
        _ => ("session", ""),
    };
    let compared = match ranking.not_shared.len() {
        0 => format!(
            "Compared on the same {}.",
            counted(ranking.compared.len(), noun)
        ),
        _ => format!(
            "Each judge's figures are over the {noun}s that it scored. Any two are put in order on \
             those that both scored."
        ),
    };
    format!(
        "{compared} Weighted error is \
         ({} × false passes + false fails) / n{weights}; the line on its plot is the score to \
         beat. Ties go to kappa on the marginal band: the sessions that {} scored 1 to 2. \
         Intervals are 95%.",
        report.settings.false_pass_cost,
        report.reference.band_judge(),
    )
}
