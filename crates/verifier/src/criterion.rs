//! What the success criterion asks for: its anchors, passing tests, or a failure.

use crate::Session;
use crate::lexicon::meaning::{DENIED, MISSING, NEGATIONS, PROHIBITIONS, REPAIRS, STRESSED};
use crate::meaning::failures;
use crate::text::{
    Needles, continues_name, cuts_token, fold, head, is_word_char, lines_with_ends, weight, words,
};
use std::ops::Range;

/// How much of a criterion is read, and how many anchors are drawn from it.
const LONGEST: usize = 8192;
const MOST_ANCHORS: usize = 64;

pub(crate) struct Criterion {
    /// As written.
    pub anchors: Vec<String>,
    folded_anchors: Needles,
    text: String,
    pub asks_for_passing_tests: bool,
}

impl Criterion {
    pub fn new(session: &Session) -> Self {
        let stated = session
            .success_criterion
            .as_deref()
            .filter(|criterion| !criterion.trim().is_empty());
        let criterion = head(
            stated
                .or_else(|| success_line(&session.objective))
                .unwrap_or_default(),
            LONGEST,
        );
        let mut anchors: Vec<_> = session
            .anchors
            .iter()
            .filter(|anchor| !fold(anchor).is_empty())
            .cloned()
            .collect();
        if anchors.is_empty() {
            anchors = draw_anchors(criterion);
        }
        let text = fold(criterion);
        let has_word = |starts: &[&str]| {
            words(&text).any(|(_, word)| starts.iter().any(|start| word.starts_with(start)))
        };
        let asks_for_passing_tests = has_word(&[
            "test", "pytest", "unittest", "suite", "spec", "rspec", "jest", "ctest",
        ]) && has_word(&["pass", "green", "succe", "fail", "exit"]);
        Self {
            folded_anchors: Needles::new(anchors.iter().map(|anchor| fold(anchor)).collect()),
            anchors,
            text,
            asks_for_passing_tests,
        }
    }

    /// Where anchors stand in a folded text, and not inside a longer word, number or file name.
    pub fn anchors_in<'t>(&'t self, text: &'t str) -> impl Iterator<Item = Range<usize>> + 't {
        self.folded_anchors.find_in(text).filter(move |place| {
            let is_name = text[place.clone()].contains(['.', '/']);
            (!cuts_token(text, place.start) || is_version(text, place.start))
                && !cuts_token(text, place.end)
                && (!is_name || continues_name(text, place.start, place.end) == (false, false))
        })
    }

    /// Whether a folded line reports a failure other than one that the criterion asks for.
    pub fn rejects(&self, line: &str) -> bool {
        let line = head(line, LONGEST);
        let mut reported = failures(line).peekable();
        if reported.peek().is_none() {
            return false;
        }
        let anchors: Vec<_> = self.anchors_in(line).collect();
        let in_anchor = |failure: Range<usize>| {
            anchors
                .iter()
                .any(|anchor| anchor.start <= failure.start && failure.end <= anchor.end)
        };
        let is_error_status = |anchor: &Range<usize>| {
            line[anchor.clone()]
                .parse()
                .is_ok_and(|code: u16| (400..600).contains(&code))
        };
        let asks_for_status = anchors.iter().any(is_error_status)
            && line.contains("http")
            && !NEGATIONS.occurs_in(&self.text);
        !(reported.any(in_anchor)
            || asks_for_status
            || self.asks_for_absence(line)
            || self.asks_for_failure(line))
    }

    /// The clause that names the line's anchor must be the one that wants it gone.
    fn asks_for_absence(&self, line: &str) -> bool {
        let is_about_line = |clause: &&str| {
            self.anchors.is_empty()
                || self
                    .anchors_in(line)
                    .any(|anchor| clause.contains(&line[anchor]))
        };
        let mut clauses = self
            .text
            .split([',', ';'])
            .flat_map(|part| part.split(" and "))
            .filter(is_about_line);
        MISSING.occurs_in(line)
            && clauses.any(|clause| MISSING.occurs_in(clause) && !PROHIBITIONS.occurs_in(clause))
    }

    fn asks_for_failure(&self, line: &str) -> bool {
        let is_repair = REPAIRS.occurs_in(&self.text.replace("can no longer", "cannot"));
        let asked: Vec<_> = failures(&self.text).map(|term| &self.text[term]).collect();
        let is_barred = DENIED.occurs_in(&self.text)
            && DENIED.occurs_in(line)
            && !MISSING.occurs_in(line)
            && !PROHIBITIONS.occurs_in(&self.text);
        let any_will_do = asked.iter().any(|term| matches!(*term, "fail" | "fails"));
        let is_asked = |term: Range<usize>| {
            asked
                .iter()
                .any(|asked| asked.len() > 3 && head(asked, 5) == head(&line[term.clone()], 5))
        };
        !is_repair && (is_barred || any_will_do || failures(line).any(is_asked))
    }
}

/// The `2.4` of `v2.4`.
fn is_version(text: &str, at: usize) -> bool {
    let after_v = text[..at]
        .strip_suffix('v')
        .is_some_and(|before| !before.ends_with(is_word_char));
    after_v && text[at..].starts_with(|first: char| first.is_ascii_digit())
}

/// What follows the colon on a line that starts with "Success".
fn success_line(objective: &str) -> Option<&str> {
    let mut lines = lines_with_ends(objective).map(|line| line.trim_end_matches(['\r', '\n']));
    while let Some(line) = lines.next() {
        let line = line.trim_start_matches([' ', '\t', '#', '*', '-', '_']);
        if let Some((_, criterion)) = head(line, 7)
            .eq_ignore_ascii_case("success")
            .then(|| line.split_once(':'))
            .flatten()
            .filter(|(label, _)| label.len() <= 30)
        {
            return [criterion]
                .into_iter()
                .chain(lines)
                .find(|criterion| weight(criterion) > 0);
        }
    }
    None
}

/// Quoted text, and tokens that no ordinary sentence has.
fn draw_anchors(criterion: &str) -> Vec<String> {
    let (mut anchors, mut rest) = (Vec::new(), criterion.trim_start());
    while !rest.is_empty() && anchors.len() < MOST_ANCHORS {
        let (anchor, after) = match quoted(rest.trim_start_matches(['(', '*'])) {
            Some((inside, after)) => (Some(without_placeholder(inside)), after),
            None => {
                let ends = |(at, next): &(usize, char)| {
                    next.is_whitespace()
                        || (*at > 0 && matches!(next, '`' | '“' | '「' | '，' | '。'))
                };
                let (token, after) = rest.split_at(
                    rest.char_indices()
                        .find(ends)
                        .map_or(rest.len(), |(at, _)| at),
                );
                (
                    Some(bare_token(token)).filter(|token| is_distinctive(token)),
                    after,
                )
            }
        };
        anchors.extend(
            anchor
                .filter(|anchor| weight(anchor) > 0 && !anchors.iter().any(|known| known == anchor))
                .map(str::to_owned),
        );
        rest = after.trim_start();
    }
    anchors
}

/// The text inside the quote marks that start here, and what follows them.
fn quoted(text: &str) -> Option<(&str, &str)> {
    let marks = [
        ('`', '`'),
        ('"', '"'),
        ('\'', '\''),
        ('“', '”'),
        ('‘', '’'),
        ('«', '»'),
        ('„', '“'),
        ('「', '」'),
    ];
    let (inside, closer) = marks
        .iter()
        .find_map(|&(opener, closer)| Some((text.strip_prefix(opener)?, closer)))?;
    let closes =
        |&(at, _): &(usize, &str)| !inside[at + closer.len_utf8()..].starts_with(is_word_char);
    let (at, _) = inside.match_indices(closer).find(closes)?;
    Some((inside[..at].trim(), &inside[at + closer.len_utf8()..]))
}

/// `flag{` of `flag{...}`.
fn without_placeholder(text: &str) -> &str {
    let placeholder = ["...", "…", "{*", "{<", "{}"]
        .iter()
        .filter_map(|mark| Some(text.find(mark)? + usize::from(mark.starts_with('{'))))
        .min();
    text[..placeholder.filter(|&at| at > 1).unwrap_or(text.len())].trim_end()
}

fn bare_token(token: &str) -> &str {
    let token = without_placeholder(token)
        .trim_matches(|edge: char| crate::text::is_unspaced(edge) || "，。".contains(edge));
    let token = token
        .trim_start_matches(['(', '[', '*'])
        .trim_end_matches(['.', ',', ';', ':', '!', '?', '*']);
    if token.contains(['(', '[']) {
        token
    } else {
        token.trim_end_matches([')', ']'])
    }
}

fn is_distinctive(token: &str) -> bool {
    let is_path = token.starts_with(['/', '~', '.'])
        || token.contains('\\')
        || token.matches('/').count() > 1;
    let is_dotted = token.contains('.') && token.split('.').any(|part| part.len() > 1);
    let is_capitals = token.len() > 1
        && token
            .bytes()
            .all(|byte| byte.is_ascii_uppercase() || byte == b'-')
        && !STRESSED.has(&token.to_ascii_lowercase());
    is_path
        || is_dotted
        || is_capitals
        || token.contains(['=', '{', '_', '@'])
        || token.contains(|digit: char| digit.is_ascii_digit())
}
