//! From a quote to its channel and reason.
//!
//! Each occurrence in the output is struck if it is an echo, harness text or altered. One survivor
//! makes the quote real. With none, the first of these is reported: echo, altered, harness, prose, absent.

use crate::matching::{self, LEAST_WEIGHT, Near, NearSearch, Occurrence, Quote, Reading};
use crate::provenance::Author;
use crate::text::{Escapes, Folded, Probes, Sketch, fold, holds, weight};
use crate::{Channel, Citation, Field, Policy, Reason, Span, Verifier};
use std::ops::Range;

type Matcher = fn(&Folded, &Reading) -> Vec<Occurrence>;

/// From the closest match to the loosest.
const MATCHERS: [(Matcher, Reason); 4] = [
    (matching::verbatim, Reason::Normalized),
    (matching::unwrapped, Reason::Normalized),
    (matching::elided, Reason::Elided),
    (matching::fuzzy, Reason::Fuzzy),
];

/// The last struck occurrence of each kind: its step and folded range.
#[derive(Default)]
struct Struck {
    echo: Option<(usize, Range<usize>, Author)>,
    altered: Option<(usize, Range<usize>)>,
    /// Harness text, or a result that a model wrote.
    neither: Option<(usize, Range<usize>, Author)>,
}

impl Verifier<'_> {
    /// Finds one quote. `loose` asks for no evidence, so it shows quotes as `strict` finds them.
    pub fn cite(&self, quote: &str, policy: Policy) -> Citation {
        let respelt = self.respell_keys(quote);
        let mut citation = match policy {
            Policy::Literal => self.cite_literally(&respelt),
            Policy::Loose | Policy::Strict => self.cite_strictly(&respelt),
        };
        quote.clone_into(&mut citation.quote);
        citation
    }

    /// The channel of exactly this occurrence, as a reviewer selected it. Steps count from 1.
    pub fn cite_selection(&self, step: usize, field: Field, bytes: Range<usize>) -> Citation {
        let Some(text) = self.text_of(&Span {
            step,
            field,
            line: 0,
            bytes: bytes.clone(),
        }) else {
            return Citation::new("", Reason::Trivial);
        };
        let (step, quote) = (step - 1, Quote::new(text));
        let range = self
            .folded(step, field)
            .folded_range(&bytes)
            .filter(|_| !quote.is_empty());
        let citation = match (field, range) {
            (_, None) => Citation::new(text, Reason::Trivial),
            (Field::Prose | Field::User | Field::After, _) => {
                Citation::new(text, Reason::AgentProse)
            }
            (Field::Command, _) => Citation {
                typed_at: Some(step + 1),
                ..Citation::new(text, Reason::InCommand)
            },
            (Field::Output, Some(range))
                if quote.barest().is_short && !self.output(step).is_whole(&range) =>
            {
                Citation::new(text, Reason::Trivial)
            }
            (Field::Output, Some(range)) => {
                let (occurrence, mut struck) = (
                    matching::selected(self.output(step), range),
                    Struck::default(),
                );
                match self.survives(step, &occurrence, &mut struck) {
                    true => self.real(text, Reason::Exact, step, &occurrence),
                    false => self
                        .report_struck(text, struck)
                        .unwrap_or_else(|| Citation::new(text, Reason::Absent)),
                }
            }
        };
        match citation.reason {
            Reason::Altered => citation,
            _ => Citation {
                span: Some(self.raw_span(step, field, bytes)),
                ..citation
            },
        }
    }

    fn cite_strictly(&self, text: &str) -> Citation {
        let quote = Quote::new(text);
        if quote.is_empty() {
            return Citation::new(text, Reason::Trivial);
        }
        let (mut struck, mut steps) = (Struck::default(), Vec::new());
        if let Some(citation) = self.find_real(text, &quote, self.steps(), &mut steps, &mut struck)
        {
            return citation;
        }
        if let Some(citation) = self.find_after_command(text) {
            return citation;
        }
        if quote.barest().is_short && struck.echo.is_none() && struck.neither.is_none() {
            return Citation::new(text, Reason::Trivial);
        }
        self.refusal(text, &quote, &steps, struck)
    }

    /// The best surviving occurrence among some steps. Those that may hold the quote end up in `sifted`.
    fn find_real(
        &self,
        text: &str,
        quote: &Quote,
        steps: impl DoubleEndedIterator<Item = usize>,
        sifted: &mut Vec<usize>,
        struck: &mut Struck,
    ) -> Option<Citation> {
        // Steps are sifted only as far back as the first matcher has to look.
        let mut unseen = steps
            .rev()
            .filter(|&step| self.may_hold(step, Field::Output, &quote.probes));
        for (matcher, reason) in MATCHERS {
            for step in sifted
                .clone()
                .into_iter()
                .chain(unseen.by_ref().inspect(|&step| sifted.push(step)))
            {
                let found = |reading| matcher(self.output(step), reading).into_iter().rev();
                let mut occurrences = quote.readings.iter().flat_map(found);
                if let Some(survivor) = occurrences.find(|it| self.survives(step, it, struck)) {
                    return Some(self.real(text, reason, step, &survivor));
                }
            }
        }
        None
    }

    /// A judge may put a command above its output. The rest must then be that very command's.
    fn find_after_command(&self, text: &str) -> Option<Citation> {
        let (first, rest) = matching::unfence(text).split_once('\n')?;
        let first = fold(
            first
                .trim_start_matches(['$', '#', '>', ' '])
                .trim_matches('`'),
        );
        let (probes, quote) = (Probes::new(&first), Quote::new(rest));
        let typed_it = |&step: &usize| {
            self.may_hold(step, Field::Command, &probes) && {
                let command = self.command(step);
                command.text == first || command.text.ends_with(&format!("&& {first}"))
            }
        };
        let steps = self.steps().filter(|_| !quote.is_empty()).filter(typed_it);
        self.find_real(text, &quote, steps, &mut Vec::new(), &mut Struck::default())
    }

    fn survives(&self, step: usize, occurrence: &Occurrence, struck: &mut Struck) -> bool {
        let range = occurrence.range();
        let output = self.output(step);
        let is_cut = || {
            occurrence.distorts
                && !(occurrence.pieces.len() == 1 && self.ends_at_prompt(step, &range))
        };
        match self.sole_author(step, &occurrence.pieces) {
            // A short fragment is trivial, whoever wrote it.
            Some(_)
                if occurrence.distorts && weight(&output.text[range.clone()]) < LEAST_WEIGHT => {}
            Some(author) if author.reason.channel() == Channel::EchoOnly => {
                struck.echo.get_or_insert((step, range, author));
            }
            Some(author) => {
                struck.neither.get_or_insert((step, range, author));
            }
            None if is_cut() || matching::misleads(output, occurrence) => {
                struck.altered.get_or_insert((step, range));
            }
            None => return true,
        }
        false
    }

    fn real(&self, text: &str, reason: Reason, step: usize, occurrence: &Occurrence) -> Citation {
        let span = self.span(step, Field::Output, &occurrence.range());
        let relevance = self.relevance(step, &occurrence.pieces);
        Citation {
            relevance: Some(relevance),
            cautions: self.cautions(step, &occurrence.pieces, relevance),
            ..self.located(text, self.exact_or(reason, text, &span), span)
        }
    }

    /// `Exact` if the quote, byte for byte, covers the span.
    pub(crate) fn exact_or(&self, reason: Reason, quote: &str, span: &Span) -> Reason {
        let raw = self.raw(span.step - 1, span.field);
        let slack = quote.len().saturating_sub(span.bytes.len());
        let around = raw.floor_char_boundary(span.bytes.start.saturating_sub(slack))
            ..raw.ceil_char_boundary(span.bytes.end + slack);
        if raw[span.bytes.clone()] == *quote || holds(&raw[around], quote.trim()) {
            Reason::Exact
        } else {
            reason
        }
    }

    pub(crate) fn located(&self, quote: &str, reason: Reason, span: Span) -> Citation {
        Citation {
            span: Some(span),
            ..Citation::new(quote, reason)
        }
    }

    fn refusal(&self, text: &str, quote: &Quote, steps: &[usize], mut struck: Struck) -> Citation {
        if struck.echo.is_none()
            && let Some(span) = self.find_in(Field::Command, quote)
        {
            return Citation {
                typed_at: Some(span.step),
                ..self.located(text, Reason::InCommand, span)
            };
        }
        let is_explained =
            struck.echo.is_some() || struck.altered.is_some() || struck.neither.is_some();
        let near = (!is_explained)
            .then(|| self.nearest(&quote.barest().text, steps))
            .flatten();
        if near
            .as_ref()
            .is_none_or(|(_, near)| near.score < Near::STRONG)
            && !is_explained
            && let Some(prose) = self.find_in_prose(text, quote)
        {
            return prose;
        }
        struck.altered = struck
            .altered
            .or(near.map(|(step, near)| (step, near.range)));
        self.report_struck(text, struck)
            .unwrap_or_else(|| Citation::new(text, Reason::Absent))
    }

    fn report_struck(&self, quote: &str, struck: Struck) -> Option<Citation> {
        let authored = |(step, range, author): (usize, Range<usize>, Author)| Citation {
            typed_at: author.typed_at.map(|step| step + 1),
            ..self.located(quote, author.reason, self.span(step, Field::Output, &range))
        };
        let altered = |(step, range): (usize, Range<usize>)| {
            let lines = Some(self.output(step).whole_lines(&range))
                .filter(|lines| lines.len() <= range.len() + 2000);
            self.located(
                quote,
                Reason::Altered,
                self.span(step, Field::Output, &lines.unwrap_or(range)),
            )
        };
        struck
            .echo
            .map(authored)
            .or_else(|| struck.altered.map(altered))
            .or_else(|| struck.neither.map(authored))
    }

    /// The last place of a quote in the commands, the prose or the user's turns.
    fn find_in(&self, field: Field, quote: &Quote) -> Option<Span> {
        self.steps()
            .rev()
            .filter(|&step| self.may_hold(step, field, &quote.probes))
            .find_map(|step| {
                let range = find_anywhere(self.folded(step, field), quote)?;
                Some(self.span(step, field, &range))
            })
    }

    fn find_in_prose(&self, text: &str, quote: &Quote) -> Option<Citation> {
        if let Some(span) = self
            .find_in(Field::After, quote)
            .or_else(|| self.find_in(Field::Prose, quote))
            .or_else(|| self.find_in(Field::User, quote))
        {
            return Some(self.located(text, Reason::AgentProse, span));
        }
        let session = self.session;
        let others = [
            Some(&session.objective),
            session.success_criterion.as_ref(),
            session.system.as_ref(),
            session.submission.as_ref(),
        ];
        let mut others = others
            .into_iter()
            .flatten()
            .filter(|text| quote.probes.may_be_in(&Sketch::new(text)))
            .map(|text| Folded::new(text, Escapes::Keep));
        others
            .any(|other| find_anywhere(&other, quote).is_some())
            .then(|| Citation::new(text, Reason::AgentProse))
    }

    fn nearest(&self, quote: &str, steps: &[usize]) -> Option<(usize, Near)> {
        let search = (!steps.is_empty()).then(|| NearSearch::new(quote))?;
        let mut best: Option<(usize, Near)> = None;
        for &step in steps {
            let to_beat = best.as_ref().map_or(Near::WEAK, |(_, near)| near.score);
            best = search
                .best(self.output(step), to_beat)
                .map(|near| (step, near))
                .or(best);
        }
        best
    }
}

/// Outside the output a match proves nothing, so any reading and any crop will do.
fn find_anywhere(text: &Folded, quote: &Quote) -> Option<Range<usize>> {
    quote.readings.iter().find_map(|reading| {
        let whole = matching::verbatim(text, reading)
            .pop()
            .filter(|occurrence| !occurrence.distorts);
        whole
            .or_else(|| matching::elided(text, reading).pop())
            .map(|occurrence| occurrence.range())
    })
}
