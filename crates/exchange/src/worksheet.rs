//! One session as a Markdown worksheet: the verdicts, their marked citations and the real output.

use crate::archive::{Archive, Member};
use crate::keys::Dossier;
use crate::markdown::{fenced, inline};
use crate::{Keys, Source, file_stems};
use groundsheet_labels::{Decision, Log, Rating, Review};
use groundsheet_study::Plan;
use groundsheet_verifier::{
    Channel, Citation, Field, Policy, Session, Span, Step, Verdict, Verifier, mask,
};
use std::collections::HashMap;
use std::io::Write;

/// How much of a cited line is shown on each side of the match.
const CONTEXT_BYTES: usize = 300;

/// Writes a zip with a worksheet for each session.
pub fn write_worksheets<S: Source>(
    out: &mut dyn Write,
    source: &S,
    keys: &Keys,
) -> Result<(), S::Error> {
    let (plans, log, mut archive) = (source.plans(), source.log(), Archive::new(out));
    let ids = plans.iter().map(|plan| &*plan.id);
    let names = Vec::from_iter(ids.clone().map(mask));
    let stems: HashMap<&str, String> = ids.zip(file_stems(names.iter().map(|it| &**it))).collect();
    source.for_sessions(
        &Vec::from_iter(0..plans.len()),
        |plan, session| {
            let text = worksheet(plan, keys.dossier(plan, session, log));
            Member::new(format!("{}.md", stems[&*plan.id]), text.as_bytes())
        },
        |member| archive.add(member),
    )?;
    archive.finish()?;
    Ok(())
}

/// The verdicts are checked afresh, under `strict`.
fn worksheet(plan: &Plan, dossier: Dossier) -> String {
    let session = &dossier.session;
    let mut sheet = Sheet {
        session,
        verifier: plan.verifier(session),
        blocks: Vec::new(),
    };
    sheet.task();
    for verdict in &dossier.verdicts {
        sheet.verdict(verdict);
    }
    // Only an event is compared with the hash, which is costly.
    let hash = (!dossier.events.is_empty()).then(|| session.content_hash());
    sheet.labels(&Log::from(dossier.events).review_session(&session.id, &hash.unwrap_or_default()));
    sheet.line("## Transcript".into());
    sheet.text("System prompt", session.system.as_deref());
    for (step, number) in session.steps.iter().zip(1..) {
        sheet.step(step, number);
    }
    sheet.blocks.join("\n")
}

struct Sheet<'a> {
    session: &'a Session,
    verifier: Verifier<'a>,
    /// Each ends its last line.
    blocks: Vec<String>,
}

impl Sheet<'_> {
    fn line(&mut self, markdown: String) {
        self.blocks.push(markdown + "\n");
    }

    fn text(&mut self, caption: &str, text: Option<&str>) {
        if let Some(text) = text.filter(|text| !text.trim().is_empty()) {
            self.line(format!("**{caption}**"));
            self.blocks.push(fenced(text));
        }
    }

    fn task(&mut self) {
        let session = self.session;
        self.line(format!("# {}", inline(&session.id)));
        let stated = |field: &Option<String>| field.as_deref().map_or("none".into(), inline);
        let (skill, outcome) = (stated(&session.skill), stated(&session.outcome));
        self.line(format!("- Skill: {skill}\n- Recorded outcome: {outcome}"));
        self.text("Objective", Some(&session.objective));
        self.text("Success criterion", session.success_criterion.as_deref());
        let anchors = self.verifier.anchors().join("\n");
        self.text("A relevant line holds one of", Some(&anchors));
        self.text("Expected answer", session.expected.as_deref());
        self.text("Submitted by the agent", session.submission.as_deref());
    }

    fn verdict(&mut self, verdict: &Verdict) {
        let checked = self.verifier.check(verdict, Policy::Strict);
        self.line(format!(
            "## Judge {}: {}",
            inline(&verdict.judge),
            checked.gate.name()
        ));
        let mut facts = Vec::new();
        facts.extend(
            checked
                .error
                .iter()
                .map(|error| format!("Error: {}", inline(error))),
        );
        facts.extend(
            checked
                .holds
                .iter()
                .map(|hold| format!("Held: {}", hold.describe())),
        );
        facts.extend(
            checked
                .overall
                .map(|overall| format!("Overall: {overall:.2} of 3")),
        );
        let dimensions = verdict.dimensions.iter();
        facts.extend(dimensions.map(|(name, score)| format!("{}: {score}", inline(name))));
        if checked.citations.is_empty() {
            facts.push("No citation".into());
        }
        self.list(&facts);
        self.text("Reasoning", Some(&verdict.reasoning));
        for (citation, number) in checked.citations.iter().zip(1..) {
            self.citation(citation, number);
        }
    }

    fn citation(&mut self, citation: &Citation, number: usize) {
        let mark = match citation.channel() {
            Channel::RealOutput => "✅",
            Channel::EchoOnly => "⚠️",
            Channel::NotFound => "❌",
        };
        let (channel, reason) = (citation.channel().name(), citation.reason.name());
        self.line(format!("### {mark} Citation {number}: {channel}, {reason}"));
        self.blocks.push(fenced(&citation.quote));
        let mut remarks = vec![inline(&self.verifier.explain(citation))];
        if citation.is_real() && !citation.grounds_pass() {
            remarks.push("This line is no support for a pass.".into());
        }
        let cautions = citation.cautions.iter();
        remarks.extend(cautions.map(|caution| format!("Caution: {}", caution.describe())));
        self.list(&remarks);
        if let Some(span) = &citation.span {
            let caption = format!(
                "Step {}, line {} of {}",
                span.step,
                span.line,
                whose(span.field)
            );
            self.text(&caption, cited_lines(self.session, span));
        }
    }

    fn labels(&mut self, review: &Review) {
        self.line("## Labels".into());
        let mut facts: Vec<String> = review.ratings.iter().map(rating).collect();
        let stale = review.stale.iter().map(rating);
        facts.extend(stale.map(|rating| rating + ", made before the session changed"));
        facts.extend(review.settlement.iter().map(|settled| {
            let (rater, note) = (inline(&settled.rater), inline(&settled.note));
            format!("Settled as {} by {rater}. {note}", settled.label.name())
        }));
        for (rater, own) in &review.annotations {
            let mut add = |what: &str, text: &str| {
                facts.push(format!("{what} by {}: {}", inline(rater), inline(text)));
            };
            if !own.note.is_empty() {
                add("Note", &own.note);
            }
            own.tags.iter().for_each(|tag| add("Tagged", tag));
            own.rejected
                .iter()
                .for_each(|(_, quote)| add("Citation rejected", quote));
            own.attached
                .iter()
                .for_each(|attachment| add("Evidence attached", &attachment.quote));
        }
        facts.push(match review.decision() {
            Decision::Labelled(label) => format!("**Final label: {}**", label.name()),
            _ => "**Final label:** ☐ pass ☐ fail ☐ ambiguous".into(),
        });
        self.list(&facts);
    }

    fn step(&mut self, step: &Step, number: usize) {
        self.line(format!("### Step {number}"));
        self.text("The user said", Some(&step.user));
        self.text("The agent said", Some(&step.prose));
        self.text("The agent typed", Some(&step.command));
        let code = step
            .exit_code
            .map_or(String::new(), |code| format!(" (exit code {code})"));
        if step.full_output.trim().is_empty() {
            self.line(format!("**No output{code}**"));
        }
        self.text(
            &format!("The environment returned{code}"),
            Some(&step.full_output),
        );
        let authored = self.verifier.authored(number);
        let stretches = authored
            .iter()
            .filter_map(|own| step.full_output.get(own.bytes.clone()));
        let stretches: Vec<&str> = stretches.map(str::trim_end).collect();
        self.text(
            "Of that, the agent or the harness wrote this, which is no evidence",
            Some(&stretches.join("\n")),
        );
        self.text("Said afterwards", Some(&step.after));
    }

    fn list(&mut self, items: &[String]) {
        if !items.is_empty() {
            self.line(format!("- {}", items.join("\n- ")));
        }
    }
}

fn rating(rating: &Rating) -> String {
    let sight = if rating.blind { "blind" } else { "sighted" };
    let (rater, label) = (inline(&rating.rater), rating.label.name());
    format!(
        "Labelled {label} by {rater} (round {}, {sight})",
        rating.round
    )
}

fn whose(field: Field) -> &'static str {
    match field {
        Field::Output => "the output",
        Field::Command => "what the agent typed",
        Field::Prose => "what the agent said",
        Field::User => "what the user said",
        Field::After => "what was said afterwards",
    }
}

/// The span, widened to whole lines unless they are very long.
fn cited_lines<'a>(session: &'a Session, span: &Span) -> Option<&'a str> {
    let step = session.steps.get(span.step.checked_sub(1)?)?;
    let text = step.text(span.field);
    let from = text.ceil_char_boundary(span.bytes.start.saturating_sub(CONTEXT_BYTES));
    let to = text.floor_char_boundary(span.bytes.end + CONTEXT_BYTES);
    let before = text.get(from..span.bytes.start)?.rsplit('\n').next()?;
    let after = text.get(span.bytes.end..to)?.split('\n').next()?;
    text.get(span.bytes.start - before.len()..span.bytes.end + after.len())
}
