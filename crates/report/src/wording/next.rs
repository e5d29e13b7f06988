//! The one thing to do next, on the way from verdicts to an audited corpus.

use super::Order;
use crate::analysis::{Lack, Validation};
use crate::audit::Status;
use crate::corpus::Tally;
use crate::fate::Reason;
use crate::figure::Figure;
use crate::{NextStep, Report};
use groundsheet_study::counted;
use std::collections::HashMap;

pub const PACK_AUDIT: &str = "groundsheet pack PATH… audit.csv --audit-only --blind -o audit.html";
const PACK_BENCHMARK: &str = "groundsheet pack PATH… --benchmark-only --blind -o raters.html";
const PACK_ALL: &str = "groundsheet pack PATH… --blind -o raters.html";
const AUDIT: &str = "groundsheet audit PATH… -o audit.csv";
const JUDGE: &str = "groundsheet judge PATH… --backend … --model … --name NEW --out verdicts/";

pub fn step(text: impl Into<String>, command: Option<&str>) -> NextStep {
    NextStep {
        text: text.into(),
        command: command.map(str::to_owned),
    }
}

pub fn for_report(report: &Report) -> NextStep {
    let blind = report.provenance.blind_count;
    match (&report.corpus, report.ranking.lack) {
        _ if blind > 0 => {
            let sessions = counted(blind, "session");
            step(format!("Label the {sessions} still blind to you."), None)
        }
        (_, Some(Lack::Sessions)) => step("Add the agent's logs.", None),
        (Figure::Missing(_), _) => step("Mend what stops the corpus from being written.", None),
        (Figure::Known(tally), _) if tally.judge_admits => for_corpus(tally),
        (_, Some(Lack::Verdicts)) => step("Run a judge on the sessions.", Some(JUDGE)),
        _ => toward_validation(report),
    }
}

fn toward_validation<'a>(report: &'a Report) -> NextStep {
    let (order, limit) = (Order::of(report), report.settings.limit_percent / 100.0);
    let standings = report.ranking.standings.iter();
    let leniency: HashMap<_, _> = standings
        .map(|it| (&it.judge, &it.rates.leniency))
        .collect();
    let prospect = |validation: &'a Validation| {
        let (judge, more) = (&validation.judge, validation.more_fails_needed?);
        let measured = leniency.get(judge);
        // No number of labels validates a judge that the reference shows to be too lenient.
        let is_hopeless = measured.is_some_and(|rate| rate.is_surely_over(limit));
        let seems_lenient = measured.is_some_and(|rate| rate.k as f64 > limit * rate.n as f64);
        let is_hopeful = validation.is_within_reach && !validation.passes_nothing && !is_hopeless;
        is_hopeful.then(|| ((seems_lenient, more, order.place(judge)), more, judge))
    };
    match report
        .governance
        .validation
        .iter()
        .filter_map(prospect)
        .min()
    {
        Some((_, 0, judge)) => step(
            format!("Let {judge} admit sessions: it is validated."),
            None,
        ),
        Some((_, more, judge)) => label_blind(report, judge, more),
        None => step(
            "Try a stronger model or prompt. More labels are unlikely to validate any of these judges.",
            Some(JUDGE),
        ),
    }
}

fn label_blind(report: &Report, judge: &str, more: usize) -> NextStep {
    let fails = counted(more, "more session");
    let text =
        format!("To validate {judge}, have two raters label blind until both have failed {fails}.");
    match report.provenance.session_count {
        count if count < more => step(
            format!("{text} First add logs: there are only {count}."),
            None,
        ),
        _ if report.has_benchmark => step(text, Some(PACK_BENCHMARK)),
        _ => step(text, Some(PACK_ALL)),
    }
}

/// For a corpus that has all the judge it is going to get.
pub fn for_corpus(tally: &Tally) -> NextStep {
    let unjudged = tally.reasons.get(&Reason::NotJudged);
    match (&tally.audit, unjudged.zip(tally.judge.as_ref())) {
        (None, Some((&count, judge))) => step(
            format!(
                "Run {judge}, set up as before, on the {} it has not seen.",
                counted(count, "session")
            ),
            Some("groundsheet judge PATH… --all …"),
        ),
        (None, None) if tally.admitted == 0 => step(
            "Review the sessions that wait for a human.",
            Some("groundsheet open PATH…"),
        ),
        (None, None) => step(
            "Audit the corpus: label a random sample of it blind, to bound how much of it is bad.",
            Some(AUDIT),
        ),
        (Some(audit), _) => match audit.status {
            Status::Complete => step(
                "Export the corpus. Its manifest states the audit's result.",
                Some("groundsheet export corpus PATH… --format messages -o corpus.jsonl"),
            ),
            Status::Unfinished => {
                let sessions = counted(audit.waiting.len(), "more session");
                step(
                    format!("Finish the audit: label {sessions} blind."),
                    Some(PACK_AUDIT),
                )
            }
            Status::StillBlind => step("Label the sessions that are still blind to you.", None),
            Status::CorpusChanged => {
                step("Draw a new audit, of the corpus as it is now.", Some(AUDIT))
            }
        },
    }
}
