//! What the page may ask its worker. Each question is a type that names the type of its answer.
//!
//! To add one, implement [`Question`] for it and put it in the list at the end of this file.

mod answers;
mod report;
mod risk;
mod session;
mod share;

pub use answers::*;
pub use report::*;
pub use risk::*;
pub use session::*;
pub use share::*;

use crate::OpenStudy;
use crate::encoding::encode;
use groundsheet_exchange::Keys;
use serde::{Deserialize, Serialize};

pub trait Question: Into<AnyQuestion> {
    type Answer: Into<EncodedAnswer>;

    /// An error is a sentence for the user.
    fn answer(self, study: &mut OpenStudy) -> Result<Self::Answer, String>;
}

/// An answer that the user saves. It may be large, so its bytes cross as they are.
#[derive(Debug)]
pub struct Download {
    pub name: String,
    pub bytes: Vec<u8>,
    /// Such as `2 keys masked`.
    pub masked: Option<String>,
}

impl Download {
    fn new(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self {
            name: name.into(),
            bytes: bytes.into(),
            masked: None,
        }
    }

    fn with_masked(self, keys: &Keys) -> Self {
        let masked = keys.summary();
        Self { masked, ..self }
    }
}

/// An answer on its way to the page.
#[derive(Debug, Default)]
pub struct EncodedAnswer {
    /// The answer, or a download's name and what was masked in it.
    pub value: Vec<u8>,
    pub file: Option<Vec<u8>>,
}

impl<T: Serialize> From<T> for EncodedAnswer {
    fn from(answer: T) -> Self {
        Self {
            value: encode(&answer),
            file: None,
        }
    }
}

impl From<Download> for EncodedAnswer {
    fn from(download: Download) -> Self {
        Self {
            file: Some(download.bytes),
            ..(download.name, download.masked).into()
        }
    }
}

macro_rules! questions {
    ($($name:ident,)*) => {
        /// A question on its way to the worker.
        #[derive(Debug, Serialize, Deserialize)]
        pub enum AnyQuestion {
            $($name($name),)*
        }

        $(impl From<$name> for AnyQuestion {
            fn from(question: $name) -> Self {
                Self::$name(question)
            }
        })*

        impl AnyQuestion {
            pub(crate) fn answer(self, study: &mut OpenStudy) -> Result<EncodedAnswer, String> {
                match self {
                    $(Self::$name(question) => question.answer(study).map(Into::into),)*
                }
            }
        }
    };
}

questions! {
    GetWorksheet,
    GetSteps,
    Unfold,
    CheckSelection,
    FindInSession,
    Search,

    LearnRisk,
    GetDrivers,

    GetAnswerSheet,
    CompareAnswers,
    GetAnswerCell,
    SaveAnswers,
    NextForModel,
    TakeJudgement,

    GetReport,
    GetReportCell,
    SaveReport,

    SaveExport,
    MakeLink,
    SavePack,
}
