//! The candidates in order. Any two are compared on the sessions that both scored, so what a third
//! leaves out cannot change how they stand.

use super::scorecard::{Scorecard, rounded};
use super::{Confusion, Context, ErrorRates};
use crate::figure::{Coefficient, Figure, Sessions};
use crate::judges::Judge;
use crate::scope::ScopedSession;
use groundsheet_stats::{Estimate, Share, Weights};
use itertools::Itertools;
use serde::Serialize;
use std::cmp::Reverse;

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
    /// The weighted error of a judge that needs no model, on both kinds of session.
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

/// The figures are over the `n` sessions that this judge scored.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Standing {
    pub judge: String,
    /// `None` for a judge that is no better than always passing or always failing.
    pub rank: Option<usize>,
    pub n: usize,
    pub weighted_error: Figure<Estimate>,
    /// That of always passing or always failing, whichever is less.
    pub error_to_beat: Option<f64>,
    pub marginal_kappa: Figure<Coefficient>,
    #[serde(flatten)]
    pub rates: ErrorRates,
}

type Entrant<'a> = (Scorecard<'a>, Standing);

impl Ranking {
    pub fn new(context: &Context) -> Self {
        let (scored, unscored) = candidates(context);
        let mut scorers = vec![0; context.scope.rows.len()];
        for case in scored.iter().flat_map(|card| &card.cases) {
            scorers[case.row.position] += 1;
        }
        let rows = context.scope.rows.iter();
        let rows: Vec<&ScopedSession> = rows.filter(|row| scorers[row.position] > 0).collect();
        let (compared, not_shared): (Vec<_>, Vec<_>) =
            (rows.iter().copied()).partition(|row| scorers[row.position] == scored.len());
        let fail_share = fail_share(context, &rows);
        let lack = lack(context, scored.len() + unscored.len(), fail_share);
        let fail_share = fail_share.filter(|_| lack.is_none());

        let entrants = scored.into_iter().map(|card| {
            let standing = Standing::new(context, &card);
            (card, standing)
        });
        let mut ranked = in_order(context, entrants.collect());
        // One that is no worse than a useful judge, where they meet, is useful there too.
        let last_useful = ranked.iter().rposition(|(_, it)| it.is_useful());
        let useless = ranked.split_off(last_useful.map_or(0, |last| last + 1));
        assign_ranks(context, &mut ranked);
        let lead = match &ranked[..] {
            [(first, _), (second, _), ..] => first.lead_over(context, second),
            _ => None,
        };
        let too_close_to_call = ranked.len() > 1 && lead.is_none_or(|lead| lead.low <= 0.0);
        let entrants = ranked.into_iter().chain(useless);
        let band = rows.iter().copied().filter(|row| context.in_band(row));
        Self {
            lack,
            compared: compared.into_iter().collect(),
            not_shared: not_shared.into_iter().collect(),
            marginal_band: band.collect(),
            always_pass_error: fail_share.map(|fails| context.settings.false_pass_cost * fails),
            always_fail_error: fail_share.map(|fails| 1.0 - fails),
            standings: entrants.map(|(_, standing)| standing).collect(),
            unscored: unscored.iter().map(|it| it.judge.name.clone()).collect(),
            lead,
            too_close_to_call,
        }
    }

    /// The judges that have a rank, best first.
    pub fn ranked(&self) -> Vec<&str> {
        let ranked = self.standings.iter().filter(|it| it.rank.is_some());
        ranked.map(|standing| standing.judge.as_str()).collect()
    }

    /// Every candidate, ranked or not, best first.
    pub fn order(&self) -> impl Iterator<Item = &str> {
        let scored = self.standings.iter().map(|standing| &standing.judge);
        scored.chain(&self.unscored).map(String::as_str)
    }
}

impl Standing {
    fn new(context: &Context, card: &Scorecard) -> Self {
        let cost = context.settings.false_pass_cost;
        let cases = || card.cases.iter().copied();
        let all: Confusion = cases().collect();
        let band: Confusion = cases().filter(|case| context.in_band(case.row)).collect();
        let band_judge = context.reference.band_judge();
        let no_band = match context.scope.judges.find(band_judge) {
            Some(_) => "no session in the band".to_owned(),
            None => format!("no {band_judge} judge to fix the band"),
        };
        let fails = all.fail_share().value().ok();
        Self {
            judge: card.judge.name.clone(),
            rank: None,
            n: all.n(),
            weighted_error: all.weighted_error(cost).into(),
            error_to_beat: fails.map(|fails| (cost * fails).min(1.0 - fails)),
            marginal_kappa: Figure::over(band.kappa(), &no_band),
            rates: all.rates(),
        }
    }

    /// Whether it beats always passing and always failing.
    fn is_useful(&self) -> bool {
        let errors = self.weighted_error.known().zip(self.error_to_beat);
        errors.is_some_and(|(own, to_beat)| rounded(own.value) < rounded(to_beat))
    }
}

/// Those that can be compared, and strays, such as a scorer that came inside one log. A stray's few
/// sessions could put it anywhere, so it takes part only if the user names it.
fn candidates<'a>(context: &Context<'a>) -> (Vec<Scorecard<'a>>, Vec<Scorecard<'a>>) {
    let chosen = &context.settings.candidates;
    let is_chosen = |judge: &&Judge| {
        let is_named = |name: &String| *name == judge.name || name == judge.given_name;
        chosen.is_empty() || chosen.iter().any(is_named)
    };
    let judges = context.candidates().filter(is_chosen);
    let cards = judges.map(|it| Scorecard::new(context, it)).collect_vec();
    let most = cards.iter().map(|it| it.cases.len()).max().unwrap_or(0);
    let enough = match chosen[..] {
        [] => most.div_ceil(4).clamp(1, FEW_SESSIONS),
        _ => 1,
    };
    cards.into_iter().partition(|it| it.cases.len() >= enough)
}

/// Pairs that meet on different sessions can beat each other in a circle, which a sort does not
/// allow. So each judge is placed among those that scored more, and never moves them.
fn in_order<'a>(context: &Context, mut entrants: Vec<Entrant<'a>>) -> Vec<Entrant<'a>> {
    entrants.sort_by_key(|(card, _)| Reverse(card.cases.len()));
    let mut order = Vec::<usize>::new();
    for (newcomer, (card, _)) in entrants.iter().enumerate() {
        let place = order.partition_point(|&at| entrants[at].0.compare(context, card).is_le());
        order.insert(place, newcomer);
    }
    let mut entrants = entrants.into_iter().map(Some).collect_vec();
    order.iter().filter_map(|&at| entrants[at].take()).collect()
}

fn assign_ranks(context: &Context, ranked: &mut [Entrant]) {
    let mut head_of_tie = 0;
    for place in 0..ranked.len() {
        let (head, card) = (&ranked[head_of_tie].0, &ranked[place].0);
        if head.compare(context, card).is_ne() {
            head_of_tie = place;
        }
        ranked[place].1.rank = Some(head_of_tie + 1);
    }
}

fn fail_share(context: &Context, rows: &[&ScopedSession]) -> Option<f64> {
    let [mut fails, mut passes] = [Weights::default(); 2];
    for row in rows {
        match context.reference_passes(row) {
            Ok(true) => passes.push(row.weight),
            _ => fails.push(row.weight),
        }
    }
    Share::weighted(fails, passes).value().ok()
}

fn lack(context: &Context, candidates: usize, fail_share: Option<f64>) -> Option<Lack> {
    let scope = context.scope;
    let undecided = |row| context.reference_passes(row).is_err();
    Some(match fail_share {
        _ if scope.rows.is_empty() => Lack::Sessions,
        _ if scope.judges.all.is_empty() => Lack::Verdicts,
        _ if candidates == 0 => Lack::Candidates,
        None if scope.rows.iter().all(undecided) => Lack::ReferenceDecisions,
        None => Lack::SharedSessions,
        Some(fails) if fails <= 0.0 => Lack::ReferenceFails,
        Some(fails) if fails >= 1.0 => Lack::ReferencePasses,
        Some(_) => return None,
    })
}
