//! The report's first sentence, and what qualifies it.

use super::{blind_caveat, reference, unreadable_caveat};
use crate::Report;
use crate::analysis::{Lack, Reference};
use crate::scope::Weighting;
use crate::settings::GOLD;
use groundsheet_study::counted;

pub fn answer(report: &Report) -> String {
    let ranking = &report.ranking;
    if let Some(lack) = ranking.lack {
        return format!("No judge can be ranked: {}.", describe(report, lack));
    }
    let opening = match report.provisional {
        true => format!("Provisionally, against {}", reference(report)),
        false => format!("Against {}", reference(report)),
    };
    let finding = match ranking.ranked()[..] {
        [] => "no judge does better than always passing or always failing".to_owned(),
        [first, second, ..] if ranking.too_close_to_call => {
            let licence = match (is_validated(report, first), is_validated(report, second)) {
                (true, true) => "both are".to_owned(),
                (true, false) => format!("of the two, only {first} is"),
                (false, true) => format!("of the two, only {second} is"),
                (false, false) => "neither is yet".to_owned(),
            };
            format!("{first} and {second} are too close to call; {licence} {LICENCE}")
        }
        [only] => {
            let licence = licence(report, only);
            format!("{only} is the only judge that beats always passing or failing, {licence}")
        }
        [first, ..] => format!("{first} is the best judge, {}", licence(report, first)),
    };
    format!("{opening}, {finding}.")
}

const LICENCE: &str = "validated to admit sessions";

fn licence(report: &Report, judge: &str) -> String {
    match is_validated(report, judge) {
        true => format!("and it is {LICENCE}"),
        false => format!("but it is not yet {LICENCE}"),
    }
}

fn is_validated(report: &Report, judge: &str) -> bool {
    report.is_validated(judge) == Ok(true)
}

fn describe(report: &Report, lack: Lack) -> String {
    let reference = reference(report);
    match lack {
        Lack::Sessions if report.provenance.blind_count > 0 => {
            "every session is still blind to you".to_owned()
        }
        Lack::Sessions => "there are no sessions".to_owned(),
        Lack::Verdicts => "there are no verdicts".to_owned(),
        Lack::Candidates => {
            format!(
                "there is none besides {reference}, the reference; compare it with human labels"
            )
        }
        Lack::ReferenceDecisions => match report.reference {
            Reference::Human => "no session has a human label of pass or fail".to_owned(),
            Reference::Judge(_) => format!("{reference} gave no grounded pass and no fail"),
        },
        Lack::SharedSessions => {
            format!("no benchmark session was decided by {reference} and scored by every candidate")
        }
        Lack::ReferenceFails => {
            format!("by {reference} every compared session is a pass, so no false pass could show")
        }
        Lack::ReferencePasses => {
            format!("by {reference} every compared session is a fail, so no false fail could show")
        }
    }
}

pub fn caveats(report: &Report) -> Vec<String> {
    let has_judges = !report.judges.is_empty();
    let no_gold = report.settings.reference.is_none() && report.reference == Reference::Human;
    let caveats = [
        blind_caveat(report.provenance.blind_count),
        unreadable_caveat(&report.provenance),
        (has_judges && no_gold)
            .then(|| format!("No judge is named {GOLD}, so the human labels are the reference.")),
        (report.unlabelled > 0).then(|| {
            format!(
                "Still to label: {}. The queue serves the riskiest first, so figures against \
                 humans are provisional until the benchmark is fully labelled.",
                counted(report.unlabelled, "benchmark session")
            )
        }),
        match &report.reference {
            Reference::Judge(name) if !is_validated(report, name) => Some(format!(
                "The reference, {name}, is not validated against human labels: agreeing with it \
                 is not proof of being right."
            )),
            _ => None,
        },
        idle_caveat(report),
        (report.weighting == Weighting::Enriched).then(|| {
            "The benchmark has adversarial rows but no weights, so each row counts once and no \
             rate describes the whole corpus."
                .to_owned()
        }),
    ];
    caveats.into_iter().flatten().collect()
}

fn idle_caveat(report: &Report) -> Option<String> {
    let validation = report.governance.validation.iter();
    let idle = validation.filter(|it| it.validated && it.passes_nothing);
    let names: Vec<&str> = idle.map(|it| &*it.judge).collect();
    (!names.is_empty()).then(|| {
        let names = names.join(", ");
        format!("Validated only by passing nothing, and so of no use to a corpus: {names}.")
    })
}
