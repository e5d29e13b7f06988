//! What a corpus export holds, and what it does not.

use super::cells::{count, table};
use super::{blind_caveat, section, unreadable_caveat};
use crate::analysis::Validation;
use crate::corpus::Reason;
use crate::figure::Sessions;
use crate::{Cell, Corpus, Document, Tone};
use groundsheet_study::counted;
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
    let validated = corpus
        .judge
        .iter()
        .filter(|it| it.validated && !it.passes_nothing);
    let authority: String = validated
        .map(|it| format!(", with {} as its validated judge", it.judge))
        .collect();
    let caveats = [
        blind_caveat(corpus.provenance.blind_count),
        unreadable_caveat(&corpus.provenance),
        judge_caveat(corpus),
        unjudged_caveat(corpus),
    ];
    Document {
        title: "Corpus".to_owned(),
        answer: format!(
            "The corpus admits {} of {total}{authority}.",
            corpus.admitted
        ),
        caveats: caveats.into_iter().flatten().collect(),
        sections: Vec::from_iter(
            (!fates.rows.is_empty()).then(|| section("Fates", [fates.into()])),
        ),
    }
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
fn unjudged_caveat(corpus: &Corpus) -> Option<String> {
    let may_admit = |it: &&Validation| it.validated || corpus.settings.corpus.allow_unvalidated;
    let judge = &corpus.judge.as_ref().filter(may_admit)?.judge;
    let fates = corpus.sessions.iter();
    let unjudged = fates.filter(|it| it.reason == Reason::NotJudged).count();
    (unjudged > 0).then(|| {
        let sessions = counted(unjudged, "session");
        format!("Left out until {judge} is run on them: {sessions} with no verdict or label.")
    })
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
