//! Other tools' bytes to records, plus a diagnostic for whatever could not be read.
//!
//! ```
//! use groundsheet_formats::{Item, Options, Record, read};
//!
//! let file = br#"{"steps": [{"command": "id -u", "full_output": "0"}]}"#;
//! let items = read("runs/root.json", file, &Options::default());
//! let Item::Record(_, record) = &items[0] else { panic!() };
//! assert!(matches!(&**record, Record::Session(session, _) if session.id == "root"));
//! ```
//!
//! Reading has two stages. [`pieces`] cuts a file into raw [`Piece`]s, cheaply and in bounded
//! memory. [`Piece::parse`] does the costly work, on any thread.
//!
//! | Module | Job |
//! |---|---|
//! | `bytes` | Decompression and text encodings, within the [`limits`] |
//! | `batch`, `piece` | What cutting gives and parsing takes |
//! | `cut` | Recognises a file and cuts it into pieces |
//! | `json` | Finds, decodes and reads JSON values |
//! | `shape`, `dispatch` | Tell a record's format from its keys, and call its reader |
//! | `contract`, `table` | Our own records, as JSON and as CSV |
//! | `evaluations` | Outcomes that evaluators keep in files of their own |
//! | `transcripts` | One module for each agent harness |
//! | `reading` | The two stages, put together |

mod batch;
mod bytes;
mod contract;
mod cut;
mod diagnostic;
mod dispatch;
mod evaluations;
mod file;
mod json;
pub mod limits;
mod options;
mod piece;
mod reading;
mod record;
mod shape;
mod skipped;
mod table;
mod transcripts;

pub use contract::{
    ADJUDICATION_FORMAT, ADJUDICATION_VERSION, LABEL_JUDGE, WRONG_OR_FABRICATED,
    parse_verdict_reply,
};
pub use cut::PACK_OPENING_TAG;
pub use diagnostic::{Diagnostic, Severity};
pub use options::Options;
pub use piece::Piece;
pub use reading::{Pieces, pieces, read};
pub use record::{
    AUDIT_COLUMN, AnswerRecord, BenchmarkRow, Evaluation, Grade, Item, Origin, Record, Stratum,
};
pub use table::{guard_cell, guard_id, is_other_than_yes, may_say_no, says_pass};
pub use transcripts::claude_code::saved_output::{
    is_saved_output, restore_saved_outputs, session_of_saved_output,
};
