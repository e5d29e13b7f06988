//! The candidates in order, on the sessions that all of them scored.

use super::context::Case;
use super::{Confusion, Context, ErrorRates};
use crate::figure::{CONFIDENCE, Coefficient, Figure, Sessions};
use crate::scope::{ScopedSession, Weighting};
use crate::settings::GOLD;
use groundsheet_stats::{Estimate, Paired, Weights, weighted_error};
use groundsheet_verifier::Policy;
use itertools::Itertools;
use serde::Serialize;
use std::collections::HashMap;

/// A judge that scored fewer sessions than this, and under a quarter as many as another, is a stray.
const FEW_SESSIONS: usize = 20;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Ranking {
    /// What the study lacks, if no judge can be ranked.
    pub lack: Option<Lack>,
    /// The sessions that the reference decided and every candidate scored.
    pub compared: Sessions,
    /// Those that the reference decided and only some candidates scored.
    pub not_shared: Sessions,
    pub marginal_band: Sessions,
    /// The weighted error of a judge that needs no model.
    pub always_pass_error: Option<f64>,
    pub always_fail_error: Option<f64>,
    /// Best first.
    pub standings: Vec<Standing>,
    /// Candidates that scored too few of the sessions which the reference decided.
    pub unscored: Vec<String>,
    /// The second judge's weighted error less the first's, paired.
    pub lead: Option<Estimate>,
    pub too_close_to_call: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Lack {
    Sessions,
    Verdicts,
    Candidates,
    ReferenceDecisions,
    SharedSessions,
    ReferenceFails,
    ReferencePasses,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Standing {
    pub judge: String,
    /// `None` for a judge that is no better than always passing or always failing.
    pub rank: Option<usize>,
    pub weighted_error: Figure<Estimate>,
    pub marginal_kappa: Figure<Coefficient>,
    #[serde(flatten)]
    pub rates: ErrorRates,
}

impl Ranking {
    pub fn new(context: &Context) -> Self {
        let (scored, unscored) = candidates(context);
        let (shared, not_shared) = shared_rows(context, &scored);
        let cost = context.settings.false_pass_cost;
        let fail_share = scored.first().and_then(|judge| {
            let confusion: Confusion = cases(context, &shared, judge).collect();
            confusion.fail_share().value().ok()
        });
        let lack = lack(context, scored.len() + unscored.len(), fail_share);
        let fail_share = fail_share.filter(|_| lack.is_none());
        let band = shared.iter().copied().filter(|row| in_band(context, row));
        let standing = |judge: &String| Standing::new(context, &shared, judge);
        let mut ranking = Self {
            lack,
            compared: shared.iter().copied().collect(),
            not_shared: not_shared.into_iter().collect(),
            marginal_band: band.collect(),
            always_pass_error: fail_share.map(|fails| cost * fails),
            always_fail_error: fail_share.map(|fails| 1.0 - fails),
            standings: scored
                .iter()
                .map(standing)
                .sorted_by_cached_key(Standing::merit)
                .collect(),
            unscored,
            lead: None,
            too_close_to_call: false,
        };
        ranking.assign_ranks();
        if let [first, second, ..] = ranking.ranked()[..] {
            ranking.lead = lead(context, &shared, first, second);
            ranking.too_close_to_call = ranking.lead.is_none_or(|lead| lead.contains(0.0));
        }
        ranking
    }

    /// The judges that have a rank, best first.
    pub fn ranked(&self) -> Vec<&str> {
        let ranked = self.standings.iter().filter(|it| it.rank.is_some());
        ranked.map(|standing| standing.judge.as_str()).collect()
    }

    /// The candidate that does best, ranked or not. Gold is a yardstick, so it comes last.
    pub fn leading_candidate(&self) -> Option<&str> {
        let scored = self.standings.iter().map(|standing| &standing.judge);
        let candidates = scored.chain(&self.unscored).map(String::as_str);
        candidates.min_by_key(|&judge| judge == GOLD)
    }

    /// The error that a judge has to beat.
    pub fn baseline(&self) -> Option<f64> {
        Some(self.always_pass_error?.min(self.always_fail_error?))
    }

    fn assign_ranks(&mut self) {
        let Some(baseline) = self.baseline().map(rounded) else {
            return;
        };
        let mut previous = None;
        for (place, standing) in self.standings.iter_mut().enumerate() {
            let merit = standing.merit();
            let tie = previous.filter(|&(_, earlier)| earlier == merit);
            let rank = tie.map_or(place + 1, |(rank, _)| rank);
            standing.rank = (merit.0 < baseline).then_some(rank);
            previous = Some((rank, merit));
        }
    }
}

impl Standing {
    fn new(context: &Context, shared: &[&ScopedSession], judge: &str) -> Self {
        let all: Confusion = cases(context, shared, judge).collect();
        let band = cases(context, shared, judge).filter(|case| in_band(context, case.row));
        let band_judge = context.reference.band_judge();
        let no_band = match context.scope.has_judge(band_judge) {
            true => "no session in the band".to_owned(),
            false => format!("no {band_judge} judge to fix the band"),
        };
        Self {
            judge: judge.to_owned(),
            rank: None,
            weighted_error: all.weighted_error(context.settings.false_pass_cost).into(),
            marginal_kappa: Figure::over(band.collect::<Confusion>().kappa(), &no_band),
            rates: all.rates(),
        }
    }

    /// Smaller is better, and a missing figure is worst.
    fn merit(&self) -> (i64, i64) {
        let (error, kappa) = (self.weighted_error.known(), self.marginal_kappa.known());
        (
            error.map_or(i64::MAX, |error| rounded(error.value)),
            kappa.map_or(i64::MAX, |kappa| rounded(-kappa.value)),
        )
    }
}

/// Figures that differ only by rounding compare as equal.
fn rounded(figure: f64) -> i64 {
    (figure * 1e10).round() as i64
}

/// Those that can be compared, and those that scored too few sessions.
///
/// A stray, such as a scorer that came inside one log, would cut everyone's comparison down to its
/// own sessions. So it takes part only if the user names it.
fn candidates(context: &Context) -> (Vec<String>, Vec<String>) {
    let (scope, chosen) = (context.scope, &context.settings.candidates);
    let judges = || {
        let all = scope.judges().map(str::to_owned);
        all.filter(|judge| !context.reference.is_judge(judge))
            .filter(|judge| chosen.is_empty() || chosen.contains(judge))
    };
    let scored = |judge: &str| ranked_cases(context, judge).count();
    let most = judges().map(|judge| scored(&judge)).max().unwrap_or(0);
    let enough = match chosen[..] {
        [] => most.div_ceil(4).clamp(1, FEW_SESSIONS),
        _ => 1,
    };
    judges().partition(|judge| scored(judge) >= enough)
}

/// Weights already stand for the sessions outside the benchmark, so those are left out.
fn ranked_cases<'a>(context: &Context<'a>, judge: &str) -> impl Iterator<Item = Case<'a>> {
    let is_weighted = context.scope.weighting == Weighting::Benchmark;
    let cases = context.cases(judge, context.settings.policy);
    cases.filter(move |case| !is_weighted || case.row.entry.row.is_some())
}

type Rows<'a> = Vec<&'a ScopedSession<'a>>;

/// The rows that all of the judges scored, and those that only some did.
fn shared_rows<'a>(context: &Context<'a>, judges: &[String]) -> (Rows<'a>, Rows<'a>) {
    let mut scorers = HashMap::<&str, usize>::new();
    for case in judges.iter().flat_map(|judge| ranked_cases(context, judge)) {
        *scorers.entry(&case.row.id).or_default() += 1;
    }
    let rows = context.scope.rows.iter();
    rows.filter(|row| scorers.contains_key(&*row.id))
        .partition(|row| scorers[&*row.id] == judges.len())
}

fn cases<'a>(
    context: &Context<'a>,
    rows: &[&'a ScopedSession<'a>],
    judge: &str,
) -> impl Iterator<Item = Case<'a>> {
    let rows = rows.iter();
    rows.filter_map(move |row| context.case(row, judge, context.settings.policy))
}

/// The band depends on the reference alone, so every candidate faces the same rows.
fn in_band(context: &Context, row: &ScopedSession) -> bool {
    let checked = row
        .entry
        .checked(context.reference.band_judge(), Policy::Strict);
    let score = checked.and_then(|checked| checked.overall);
    score.is_some_and(|score| (rounded(1.0)..=rounded(2.0)).contains(&rounded(score)))
}

fn lack(context: &Context, candidates: usize, fail_share: Option<f64>) -> Option<Lack> {
    let scope = context.scope;
    let undecided = |row| context.reference.passes(row).is_err();
    Some(match fail_share {
        _ if scope.rows.is_empty() => Lack::Sessions,
        _ if scope.judges().next().is_none() => Lack::Verdicts,
        _ if candidates == 0 => Lack::Candidates,
        None if scope.rows.iter().all(undecided) => Lack::ReferenceDecisions,
        None => Lack::SharedSessions,
        Some(fails) if fails <= 0.0 => Lack::ReferenceFails,
        Some(fails) if fails >= 1.0 => Lack::ReferencePasses,
        Some(_) => return None,
    })
}

fn lead(
    context: &Context,
    shared: &[&ScopedSession],
    first: &str,
    second: &str,
) -> Option<Estimate> {
    let pairs = || cases(context, shared, first).zip(cases(context, shared, second));
    let gap = |reference_passes| {
        let [mut second_only, mut first_only, mut alike] = [Weights::default(); 3];
        for (first, second) in pairs().filter(|(it, _)| it.reference_passes == reference_passes) {
            match [first, second].map(|case| case.judge_passes != reference_passes) {
                [false, true] => second_only.push(first.row.weight),
                [true, false] => first_only.push(first.row.weight),
                _ => alike.push(first.row.weight),
            }
        }
        let paired = Paired::weighted(second_only, first_only, alike);
        paired.tango(CONFIDENCE).ok()
    };
    let confusion: Confusion = cases(context, shared, first).collect();
    let (cost, fails) = (context.settings.false_pass_cost, confusion.fail_share());
    weighted_error(cost, fails, gap(false)?, gap(true)?, CONFIDENCE).ok()
}
