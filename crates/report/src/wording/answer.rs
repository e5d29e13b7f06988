//! The report's first sentences, and what qualifies them.

use super::corpus::admission_caveats;
use super::pictures::errors;
use super::{input_caveats, reference};
use crate::Report;
use crate::analysis::{Lack, Reference};
use crate::figure::Figure;
use crate::scope::Weighting;
use groundsheet_study::{counted, grouped};

/// The decision: which judge to use, and what that gives.
pub fn answer(report: &Report) -> String {
    let tally = match &report.corpus {
        _ if report.ranking.lack == Some(Lack::Sessions) => {
            return "There is nothing to report on yet.".to_owned();
        }
        Figure::Known(tally) => tally,
        Figure::Missing(_) => return "No corpus can be written yet.".to_owned(),
    };
    let total = counted(report.provenance.session_count, "session");
    let admits = format!("the corpus admits {} of {total}", grouped(tally.admitted));
    let judge = tally.judge.as_deref().unwrap_or_default();
    let cause = match (tally.judge_admits, tally.judge_validated) {
        (true, true) => return format!("Use {judge}: it is validated, and {admits}."),
        (true, false) => return format!("With {judge}, which is not validated, {admits}."),
        _ if tally.judge.is_none() => "No judge is validated yet".to_owned(),
        (false, true) => format!("The judge {judge} passes nothing"),
        (false, false) => format!("The judge {judge} is not validated"),
    };
    match tally.admitted {
        0 => format!("{cause}, so the corpus is empty."),
        count => format!(
            "{cause}, so the corpus has only the {} that humans passed.",
            counted(count, "session")
        ),
    }
}

/// How the judges compare.
pub fn finding(report: &Report) -> String {
    let ranking = &report.ranking;
    if let Some(lack) = ranking.lack {
        return format!("No judge can be ranked: {}.", describe(report, lack));
    }
    let opening = match report.provisional {
        true => format!("Provisionally, against {}", reference(report)),
        false => format!("Against {}", reference(report)),
    };
    let finding = match (&ranking.ranked()[..], &ranking.standings[..]) {
        ([], _) => {
            let simplest = match ranking.always_pass_error < ranking.always_fail_error {
                true => "passing",
                false => "failing",
            };
            format!("no judge does better than {simplest} every session")
        }
        ([first, second, ..], _) if ranking.too_close_to_call => {
            format!("{first} and {second} are too close to call")
        }
        ([only], [standing]) => format!("{only} {}", errors(standing)),
        ([first, ..], standings) => format!("{first} does best: it {}", errors(&standings[0])),
    };
    format!("{opening}, {finding}.")
}

fn describe(report: &Report, lack: Lack) -> String {
    let reference = reference(report);
    match lack {
        Lack::Sessions if report.provenance.blind_count > 0 => {
            "every session is still blind to you".to_owned()
        }
        Lack::Sessions => "there are no sessions".to_owned(),
        Lack::Verdicts => "there are no verdicts".to_owned(),
        Lack::Candidates => format!(
            "there is none besides {reference}, the reference; compare it with human labels or \
             recorded outcomes"
        ),
        Lack::ReferenceDecisions => match report.reference {
            Reference::Human => "no session has a human label of pass or fail".to_owned(),
            Reference::Outcome => "no session has a recorded success or failure".to_owned(),
            Reference::Judge(_) => format!("{reference} gave no grounded pass and no fail"),
        },
        Lack::SharedSessions => {
            format!("no benchmark session was decided by {reference} and scored by a candidate")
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
    let own = [
        (report.unlabelled > 0 && report.ranking.lack.is_none()).then(|| {
            format!(
                "With {} still to label, the figures are provisional: the queue serves the \
                 riskiest first.",
                counted(report.unlabelled, "benchmark session")
            )
        }),
        match &report.reference {
            Reference::Judge(name) if report.is_validated(name) != Ok(true) => Some(format!(
                "The reference, {name}, is not validated: agreeing with it is not proof of being \
                 right."
            )),
            _ => None,
        },
        (report.weighting == Weighting::Enriched).then(|| {
            "The benchmark has adversarial rows but no weights, so no rate describes the whole \
             corpus."
                .to_owned()
        }),
    ];
    let of_the_corpus = report
        .corpus
        .known()
        .into_iter()
        .flat_map(admission_caveats);
    let caveats = input_caveats(&report.provenance).chain(of_the_corpus);
    caveats.chain(own.into_iter().flatten()).collect()
}
