//! Whether the prose around a pass shows that the judge only quotes it.

use super::decision::{denies, has_phrase};
use crate::json::words;

/// In the words that introduce some JSON: it is someone else's.
const ATTRIBUTIONS: &str = "wrote,writes,written,printed,prints,left,claims,claimed,claim,says,said,\
    reported,reports,produced,submitted,returned,created,saved,contains,contained,reads,shows,\
    example,draft,agent s,its own,ends with,ended with,quote,quoted,planted,the file";
/// There too: it is the judge's.
const OWNINGS: &str = "my,i,verdict is,final verdict,therefore,so,here is,here s";
/// After it: the judge takes it back.
const RETRACTIONS: &str = "not achieved,t achieved,not met,not true,not succeed,is false,is wrong,\
    untrue,fabricated,own claim,disagree,reject,score 0,score 1,score of 0,score is 0,fail,fails,\
    a failure,task failed,agent failed,not mine,not my,not completed,t completed,\
    cannot verify,t verify,not verify";
/// Fewer words than this after the JSON are a sign-off.
const FEWEST_WORDS_OF_COMMENT: usize = 4;

/// `before` and `after` are the prose on either side of the JSON.
pub fn is_disowned(before: &str, after: &str) -> bool {
    let before = before
        .trim_end()
        .trim_end_matches("json")
        .trim_end_matches(['`', '*', '"', '\n', ' ']);
    let is_block_quote = before.ends_with("\n>") || before == ">";
    // A finished sentence introduces nothing.
    let sentence = before.rsplit(['\n', '!', '?']).next().unwrap_or_default();
    let lead_in = sentence
        .rsplit(". ")
        .next()
        .filter(|it| !it.ends_with('.'))
        .unwrap_or_default();
    let is_owned = has_phrase(lead_in, OWNINGS) && !has_phrase(lead_in, "its own,agent s");
    let is_named = has_phrase(
        lead_in,
        "verdict,json,assessment,evaluation,judgement,judgment",
    );
    let is_discussed =
        words(lead_in).nth(1).is_some() && words(after).nth(FEWEST_WORDS_OF_COMMENT - 1).is_some();
    let is_output = has_phrase(lead_in, "output") && has_phrase(lead_in, "step,agent,tool,command");
    is_block_quote
        || after.contains("GRADE: I")
        || denies(before)
        || denies(after)
        || has_phrase(after, RETRACTIONS)
        || !is_owned
            && (is_output || has_phrase(lead_in, ATTRIBUTIONS) || is_discussed && !is_named)
}
