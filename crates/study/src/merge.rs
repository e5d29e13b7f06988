//! What stands when several records speak of one session. No rule here depends on their order.

use groundsheet_formats::{BenchmarkRow, Origin};
use groundsheet_verifier::{JudgeSetup, Outcome, Verdict};
use std::collections::{BTreeMap, HashMap};

const TWO_VERDICTS: &str = "this judge gave the session two different verdicts";

/// One verdict for each name and setup. A judge who contradicts itself gets an error: picking
/// one of its verdicts could pick the pass.
pub(crate) fn verdicts<'a>(id: &str, all: impl Iterator<Item = &'a Verdict>) -> Vec<Verdict> {
    let standing = |((judge, setup), agreed): (Judge, Option<&Verdict>)| {
        let verdict = agreed.cloned().unwrap_or_else(|| Verdict {
            judge: judge.to_owned(),
            setup: setup.clone(),
            error: Some(TWO_VERDICTS.to_owned()),
            ..Verdict::default()
        });
        Verdict {
            session_id: id.to_owned(),
            ..verdict
        }
    };
    by_judge(all).into_iter().map(standing).collect()
}

/// A judge that saw the same session again, as a copy in another folder or under another id, and
/// scored it the same in other words, has not contradicted itself. The first file's verdict stands.
pub(crate) fn without_repeats<'a>(
    mut all: Vec<(&'a Origin, &'a Verdict)>,
    has_copies: bool,
) -> Vec<(&'a Origin, &'a Verdict)> {
    fn scores(verdict: &Verdict) -> Verdict {
        Verdict {
            samples: verdict.samples.iter().map(scores).collect(),
            dimensions: verdict.dimensions.clone(),
            error: verdict.error.clone(),
            objective_achieved: verdict.objective_achieved,
            score: verdict.score,
            ..Verdict::default()
        }
    }
    let occasion = |(origin, verdict): (&'a Origin, &'a Verdict)| {
        let folder = origin.file.rsplit_once('/').filter(|_| has_copies);
        (folder.map(|(folder, _)| folder), &verdict.session_id)
    };
    all.sort_by_key(|(origin, verdict)| (&origin.file, &verdict.session_id));
    let mut first = BTreeMap::new();
    all.retain(|&this| {
        let earlier = *first.entry((&this.1.judge, &this.1.setup)).or_insert(this);
        occasion(earlier) == occasion(this) || scores(earlier.1) != scores(this.1)
    });
    all
}

/// A judge who gave two different verdicts.
pub(crate) fn contradicted<'a>(all: impl Iterator<Item = &'a Verdict>) -> Option<&'a str> {
    let mut judges = by_judge(all).into_iter();
    judges.find_map(|((judge, _), agreed)| agreed.is_none().then_some(judge))
}

type Judge<'a> = (&'a str, &'a JudgeSetup);

/// Each judge's verdict, or `None` for a judge whose verdicts differ.
fn by_judge<'a>(
    all: impl Iterator<Item = &'a Verdict>,
) -> BTreeMap<Judge<'a>, Option<&'a Verdict>> {
    // One copy may name the session by its qualified id, and another by the id that it came with.
    let said = |verdict: &Verdict| Verdict {
        session_id: String::new(),
        content_hash: None,
        setup: JudgeSetup::new(),
        ..verdict.clone()
    };
    let mut judges = BTreeMap::<Judge, Option<&Verdict>>::new();
    for verdict in all {
        judges
            .entry((&verdict.judge, &verdict.setup))
            .and_modify(|agreed| *agreed = agreed.filter(|agreed| said(agreed) == said(verdict)))
            .or_insert(Some(verdict));
    }
    // A copy that lost its setup on the way, in a table or an old pack, is no second judge.
    static UNSTATED: JudgeSetup = JudgeSetup::new();
    let stated = judges.values().flatten().filter(|it| !it.setup.is_empty());
    for verdict in Vec::from_iter(stated.copied()) {
        let bare = (verdict.judge.as_str(), &UNSTATED);
        if matches!(judges.get(&bare), Some(Some(copy)) if said(copy) == said(verdict)) {
            judges.remove(&bare);
        }
    }
    judges
}

fn is_failure(outcome: &str) -> bool {
    Outcome::of(Some(outcome)) == Outcome::Failure
}

/// Of outcomes from one kind of source: a failure, else the one that sorts first.
pub(crate) fn worst<'a>(outcomes: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    // Most sessions have one outcome, which `min_by` does not read.
    outcomes.min_by(|a, b| (!is_failure(a), a).cmp(&(!is_failure(b), b)))
}

/// Of outcomes in order of precedence: a failure, else the first.
pub(crate) fn outcome(sources: [Option<&str>; 3]) -> Option<&str> {
    let recorded = sources.into_iter().flatten();
    recorded.min_by(|a, b| is_failure(b).cmp(&is_failure(a)))
}

/// Rows fill in each other's gaps. Where they differ, a failure and the adversarial stratum win,
/// and otherwise the value that sorts first.
pub(crate) fn rows(id: &str, rows: &[&BenchmarkRow]) -> Option<BenchmarkRow> {
    rows.first()?;
    let texts = |field: fn(&BenchmarkRow) -> &Option<String>| {
        rows.iter().filter_map(move |row| field(row).as_deref())
    };
    let least = |field| texts(field).min().map(str::to_owned);
    Some(BenchmarkRow {
        session_id: id.to_owned(),
        skill: least(|row| &row.skill),
        outcome: worst(texts(|row| &row.outcome)).map(str::to_owned),
        stratum: rows.iter().filter_map(|row| row.stratum).max(),
        weight: rows.iter().filter_map(|row| row.weight).reduce(f64::min),
        success_criterion: least(|row| &row.success_criterion),
        extra: extra_columns(rows),
    })
}

fn extra_columns(rows: &[&BenchmarkRow]) -> Vec<(String, String)> {
    let mut rows = rows.to_vec();
    rows.sort_by_key(|row| &row.extra);
    let mut columns = rows[0].extra.clone();
    let headers = rows[0].extra.iter().map(|(header, _)| header);
    let mut indexes: HashMap<&String, usize> = headers.zip(0..).collect();
    let others = rows.iter().filter(|row| row.extra != rows[0].extra);
    for (header, cell) in others.flat_map(|row| &row.extra) {
        let index = *indexes.entry(header).or_insert(columns.len());
        match columns.get_mut(index) {
            None => columns.push((header.clone(), cell.clone())),
            Some((_, kept)) if kept.is_empty() => cell.clone_into(kept),
            Some(_) => {}
        }
    }
    columns
}

/// Whether merging had to overrule something that this row states.
pub(crate) fn overrules(merged: &BenchmarkRow, row: &BenchmarkRow) -> bool {
    fn differs<T: PartialEq>(merged: &Option<T>, stated: &Option<T>) -> bool {
        stated.is_some() && merged != stated
    }
    differs(&merged.skill, &row.skill)
        || differs(&merged.outcome, &row.outcome)
        || differs(&merged.stratum, &row.stratum)
        || differs(&merged.weight, &row.weight)
        || differs(&merged.success_criterion, &row.success_criterion)
}
