//! A citation in words that a reviewer can check.

use crate::matching::Quote;
use crate::provenance::mentions_cut;
use crate::text::{fold, strip_ansi};
use crate::{Change, Citation, DiffPiece, Field, Reason, Relevance, Verifier};
use similar::{Algorithm, DiffTag};

/// Words of each text that are compared. The diff is quadratic in the worst case.
const MOST_WORDS: usize = 2000;

impl Verifier<'_> {
    /// Why the citation has its channel, in one plain sentence.
    pub fn explain(&self, citation: &Citation) -> String {
        let step = citation.span.as_ref().map_or(0, |span| span.step);
        let typed_at = citation.typed_at.unwrap_or(step);
        let field = citation.span.as_ref().map(|span| span.field);
        let finding = match citation.reason {
            Reason::Exact => format!("The output of step {step} has this text"),
            Reason::Normalized => format!(
                "The output of step {step} has this text, apart from case, spacing or quoting"
            ),
            Reason::Elided => format!("The output of step {step} has these pieces, in this order"),
            Reason::Fuzzy => format!("A line of step {step} is nearly the same"),
            Reason::InCommand if field == Some(Field::Output) => format!(
                "The output of step {step} only repeats what the agent typed at step {typed_at}"
            ),
            Reason::InCommand => {
                format!("The agent typed this at step {typed_at}; the environment did not say it")
            }
            Reason::SelfPrinted if typed_at == step => {
                format!("The agent printed this itself at step {step}")
            }
            Reason::SelfPrinted => format!(
                "Step {step} shows this because the agent wrote a statement at step {typed_at} that prints it"
            ),
            Reason::ReadBack => format!(
                "The agent typed this into a file at step {typed_at} and read it back at step {step}"
            ),
            Reason::Altered if self.is_crop(citation) => format!(
                "Step {step} has this text, but the quote leaves out something that changes its meaning"
            ),
            Reason::Altered => format!("A line of step {step} comes near, but says something else"),
            Reason::HarnessText => {
                format!("The harness added this to step {step}; it is not the command's output")
            }
            Reason::AgentProse => match field {
                Some(Field::Output) => format!(
                    "A model wrote this result of step {step}; it is not the environment's output"
                ),
                Some(Field::User) => {
                    format!("The user said this before step {step}; it is not output")
                }
                Some(_) => format!("The agent said this at step {step}; it is not output"),
                None => {
                    "This is in the task, the system prompt or the submission; it is not output"
                        .to_owned()
                }
            },
            Reason::Trivial => "This is too little to be evidence".to_owned(),
            Reason::Absent => match self.truncated_step() {
                Some(step) => format!(
                    "Nothing like this is in the session, but the output of step {} was truncated",
                    step + 1
                ),
                None => "Nothing like this is in the session".to_owned(),
            },
        };
        let obstacle = match citation.relevance {
            Some(Relevance::NoAnchor) => {
                ", but the environment put no anchor of the success criterion on that line, so it cannot ground a pass"
            }
            Some(Relevance::ReportsFailure) => {
                ", but the line reports a failure, so it cannot ground a pass"
            }
            Some(Relevance::NothingRan) => ", but no test ran there, so it cannot ground a pass",
            _ => "",
        };
        format!("{finding}{obstacle}.")
    }

    /// How an `altered` or `fuzzy` quote differs from its line, word by word. Words keep the space after them.
    pub fn difference(&self, citation: &Citation) -> Vec<DiffPiece> {
        let span = citation
            .span
            .as_ref()
            .filter(|_| matches!(citation.reason, Reason::Altered | Reason::Fuzzy));
        let Some(line) = span.and_then(|span| self.text_of(span)) else {
            return Vec::new();
        };
        let (line, quote) = (strip_ansi(line), strip_ansi(&citation.quote));
        let [shown, quoted] = [&line, &quote]
            .map(|text| text.split_whitespace().take(MOST_WORDS).collect::<Vec<_>>());
        let [shown_keys, quoted_keys] = [&shown, &quoted].map(|words| {
            words
                .iter()
                .map(|word| fold(word).trim_matches('\'').to_owned())
                .collect::<Vec<_>>()
        });
        let mut pieces = Vec::new();
        for operation in similar::capture_diff_slices(Algorithm::Myers, &shown_keys, &quoted_keys) {
            let (tag, in_line, in_quote) = operation.as_tag_tuple();
            let sides = match tag {
                DiffTag::Equal => vec![(Change::Same, &shown[in_line])],
                _ => vec![
                    (Change::OnlyInOutput, &shown[in_line]),
                    (Change::OnlyInQuote, &quoted[in_quote]),
                ],
            };
            let sides = sides.into_iter().filter(|(_, words)| !words.is_empty());
            pieces.extend(sides.map(|(change, words)| DiffPiece {
                change,
                text: words.join(" ") + " ",
            }));
        }
        if let Some(last) = pieces.last_mut() {
            last.text.pop();
        }
        pieces
    }

    fn is_crop(&self, citation: &Citation) -> bool {
        let line = fold(
            citation
                .span
                .as_ref()
                .and_then(|span| self.text_of(span))
                .unwrap_or_default(),
        );
        Quote::new(&citation.quote)
            .barest()
            .text
            .split("...")
            .all(|piece| line.contains(piece.trim()))
    }

    /// The last step whose output carries a harness's notice that it was cut.
    fn truncated_step(&self) -> Option<usize> {
        self.steps().rev().find(|&step| {
            let output = self.output(step);
            let suspects = (0..output.lines.len()).filter(|&line| mentions_cut(output.line(line)));
            let mut marks = suspects.take(64).flat_map(|line| self.marks(step, line));
            marks.any(|mark| {
                mark.author.reason == Reason::HarnessText && mentions_cut(&output.text[mark.range])
            })
        })
    }
}
