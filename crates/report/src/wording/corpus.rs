//! What a corpus export holds, and what it does not.

use super::cells::{count, table};
use super::{audit, input_caveats, next, pictures, section};
use crate::corpus::Tally;
use crate::fate::Reason;
use crate::figure::{Figure, Sessions};
use crate::{Cell, Corpus, Document, Picture, Tone};
use groundsheet_study::{counted, grouped};
use itertools::Itertools;

pub fn corpus(corpus: &Corpus) -> Document {
    let by_reason = corpus
        .sessions
        .iter()
        .sorted_by_key(|fate| fate.reason)
        .chunk_by(|fate| fate.reason);
    let rows = by_reason.into_iter().map(|(reason, fates)| {
        let sessions = Sessions(fates.map(|fate| fate.session_id.clone()).collect());
        let fate = match reason.admits() {
            true => Cell::new("Admitted").toned(Tone::Good),
            false => Cell::new("Left out"),
        };
        [fate, Cell::new(describe(reason)), count(&sessions)]
    });
    let fates = table(
        "Every session's fate",
        &["Fate", "Reason"],
        &["Sessions"],
        rows,
    );
    let total = counted(corpus.sessions.len(), "session");
    let tally = corpus.tally();
    let judge = tally
        .judge
        .iter()
        .filter(|_| tally.judge_validated && tally.judge_admits);
    let authority: String = judge
        .map(|it| format!(", with {it} as its validated judge"))
        .collect();
    let caveats = input_caveats(&corpus.provenance).chain(judge_caveat(corpus));
    let caveats = caveats
        .chain(admission_caveats(&tally))
        .chain(unjudged_caveat(&tally));
    let gist = "Why each session is in or out";
    let sections = [
        (!fates.rows.is_empty()).then(|| section("Fates", gist, [fates.into()])),
        tally.audit.as_ref().and_then(audit::details),
    ];
    Document {
        title: "Corpus".to_owned(),
        answer: format!(
            "The corpus admits {} of {total}{authority}.",
            grouped(corpus.admitted)
        ),
        finding: tally.audit.as_ref().map(|audit| audit.statement.clone()),
        next_step: tally.judge_admits.then(|| next::for_corpus(&tally)),
        caveats: caveats.collect(),
        sections: sections
            .into_iter()
            .flatten()
            .map(|it| it.open_if(true))
            .collect(),
        // The audit's statement is the finding here, so the picture need not repeat it.
        pictures: vec![Picture {
            caption: String::new(),
            ..pictures::corpus(&Figure::Known(tally))
        }],
    }
}

pub fn admission_caveats(tally: &Tally) -> impl Iterator<Item = String> {
    let passed_over = tally.passed_over.iter().map(|judge| {
        format!("The judge {judge} is validated and at least as accurate, but saw fewer sessions.")
    });
    let released = tally.released.iter().map(|(hold, &count)| {
        let sessions = counted(count, "session");
        format!(
            "The hold {} is released, which lets in {sessions}.",
            hold.name()
        )
    });
    passed_over.chain(released)
}

fn judge_caveat(corpus: &Corpus) -> Option<String> {
    if corpus.provenance.blind_count > 0 && !corpus.settings.corpus.allow_unvalidated {
        let caveat = "While any session is blind, no judge is validated: only human passes enter.";
        return Some(caveat.to_owned());
    }
    let Some(validation) = &corpus.judge else {
        return Some(
            "No judge is validated, so only sessions that humans passed enter.".to_owned(),
        );
    };
    let judge = &validation.judge;
    if validation.validated && validation.passes_nothing {
        return Some(format!(
            "The judge {judge} is validated, but passes nothing, so only sessions that humans \
             passed enter."
        ));
    }
    let consequence = match corpus.settings.corpus.allow_unvalidated {
        true => "but is allowed to admit sessions; the manifest says so",
        false => "so only sessions that humans passed enter",
    };
    (!validation.validated).then(|| format!("The judge {judge} is not validated, {consequence}."))
}

/// A judge is chosen on the benchmark, and it is easy to forget to run it on the rest.
fn unjudged_caveat(tally: &Tally) -> Option<String> {
    let may_admit = tally.judge_admits || tally.judge_validated;
    let judge = tally.judge.as_ref().filter(|_| may_admit)?;
    let sessions = counted(*tally.reasons.get(&Reason::NotJudged)?, "session");
    Some(format!(
        "Left out until {judge} is run on them: {sessions} with no verdict or label."
    ))
}

fn describe(reason: Reason) -> &'static str {
    match reason {
        Reason::HumanPass => "Humans passed it",
        Reason::ValidatedJudgePass => "A validated judge's grounded pass",
        Reason::UnvalidatedJudgePass => "An unvalidated judge's grounded pass",
        Reason::SourceLeftOut => "Its source is left out",
        Reason::SkillLeftOut => "Its skill is left out",
        Reason::HumanFail => "Humans failed it",
        Reason::KeepOut => "Tagged to keep out",
        Reason::HumanAmbiguous => "Humans found it ambiguous",
        Reason::Disputed => "Its labels are unresolved",
        Reason::NoValidatedJudge => "Unlabelled, and no judge is validated",
        Reason::NotJudged => "Unlabelled, and the judge gave no verdict",
        Reason::JudgeError => "The judge's verdict is unreadable",
        Reason::JudgeFail => "The judge failed it",
        Reason::UngroundedPass => "Quarantined: a pass without evidence",
        Reason::Held => "A grounded pass, held for a human",
        Reason::JudgeNotValidated => "A grounded pass, but the judge is not validated",
    }
}
