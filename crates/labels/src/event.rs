//! One thing that a rater did. Users store these, so fields are only ever added.

use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

pub const FIRST_ROUND: u32 = 1;
pub const RELABEL_ROUND: u32 = 2;

/// The tag that bars a session from the corpus, whatever its label.
pub const KEEP_OUT: &str = "keep_out";
/// The tag that says the harness recorded the wrong outcome.
pub const OUTCOME_WRONG: &str = "outcome_wrong";

/// Sessions take the first three labels; answer records take the five verdicts of the code judge.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, IntoStaticStr,
)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
#[strum(serialize_all = "snake_case")]
pub enum Label {
    #[serde(rename = "pass")]
    Pass,
    #[serde(rename = "fail")]
    Fail,
    #[serde(rename = "ambiguous")]
    Ambiguous,
    #[strum(serialize = "CORRECT_GROUNDED")]
    CorrectGrounded,
    #[strum(serialize = "WRONG")]
    Wrong,
    #[strum(serialize = "FABRICATED")]
    Fabricated,
    #[strum(serialize = "ABSTAINED")]
    Abstained,
    #[strum(serialize = "JUDGE_ERROR")]
    JudgeError,
}

impl Label {
    pub const FOR_SESSIONS: [Self; 3] = [Self::Pass, Self::Fail, Self::Ambiguous];
    pub const FOR_ANSWERS: [Self; 5] = [
        Self::CorrectGrounded,
        Self::Wrong,
        Self::Fabricated,
        Self::Abstained,
        Self::JudgeError,
    ];

    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Whether the label says that the work is bad.
    pub fn is_no(self) -> bool {
        matches!(self, Self::Fail | Self::Wrong | Self::Fabricated)
    }

    /// Reads a label's name in any letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        let mut all = Self::FOR_SESSIONS.into_iter().chain(Self::FOR_ANSWERS);
        all.find(|label| label.name().eq_ignore_ascii_case(name.trim()))
    }
}

/// Events order by session, then time: the order in which a session's history is replayed.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Event {
    /// The id of a session or of an answer record.
    pub session_id: String,
    /// Milliseconds since 1970, from [`crate::Log::next_time`]; 0 for a label made elsewhere.
    pub time: u64,
    pub rater: String,
    /// The content that the rater saw. A label made elsewhere has none, and is taken on trust.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub content_hash: Option<String>,
    pub action: Action,
}

impl Event {
    /// Whether it would bar its session, if nothing took it back.
    pub fn is_no(&self) -> bool {
        match &self.action {
            Action::Label { label, .. } | Action::Settle { label, .. } => label.is_no(),
            Action::Tag { tag, on } => *on && crate::means_keep_out(tag),
            _ => false,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Label {
        label: Label,
        round: u32,
        blind: bool,
    },
    /// Replaces the rater's note on the session.
    Note {
        text: String,
    },
    Tag {
        tag: String,
        on: bool,
    },
    /// The rater does not accept this citation as evidence.
    Reject {
        judge: String,
        quote: String,
        on: bool,
    },
    /// The rater's own evidence. Its channel is recomputed whenever it is shown.
    Attach {
        step: usize,
        quote: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        place: Option<Place>,
        on: bool,
    },
    /// Ends a dispute.
    Settle {
        label: Label,
        note: String,
    },
    /// Labels made on the `previous` content also hold for this event's content.
    Confirm {
        previous: String,
    },
    /// Withdraws what the same rater did to the session at that time.
    Undo {
        time: u64,
    },
}

/// Text that a rater attached as evidence.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Attachment {
    pub step: usize,
    pub quote: String,
    pub place: Option<Place>,
}

/// Which bytes of which of a step's texts, since the same words may stand there twice.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Place {
    pub field: String,
    pub start: usize,
    pub end: usize,
}

impl Attachment {
    /// The act that attaches it, or removes it.
    pub fn action(self, on: bool) -> Action {
        let Self { step, quote, place } = self;
        Action::Attach {
            step,
            quote,
            place,
            on,
        }
    }
}
