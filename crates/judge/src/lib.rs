//! Asks a model for an evidence-forced verdict on a session.
//!
//! The crate decides what to send, what a reply means and when to try again. The caller supplies
//! the network and the clock as a [`Transport`].
//!
//! ```
//! use groundsheet_judge::{Backend, Instructions, Judge, Rubric, Settings};
//! use groundsheet_verifier::Session;
//!
//! let instructions = Instructions::evidence(&Rubric::default());
//! let judge = Judge::new("local", Settings::new(Backend::Ollama, "a-model"), instructions)?;
//! let session = Session {
//!     objective: "Rotate the logs.".into(),
//!     outcome: Some("timed_out".into()),
//!     ..Session::default()
//! };
//! let prompt = judge.prompt(&session).expect("a short session fits");
//! assert!(prompt.user.contains("Rotate the logs."));
//! assert!(!prompt.user.contains("timed_out"));
//! # Ok::<(), groundsheet_judge::NoRoom>(())
//! ```

mod backend;
mod blocks;
mod complaint;
mod digest;
mod excerpt;
mod fault;
mod instructions;
mod judge;
mod key;
mod overflow;
mod record;
mod requests;
mod rubric;
mod settings;
mod transport;

pub use backend::{Backend, Structure};
pub use instructions::{Instructions, Prompt};
pub use judge::{Failure, Judge, NoRoom};
pub use key::ApiKey;
pub use record::{Call, Run, Standing, Tokens, VerdictFile};
pub use rubric::{Rubric, RubricError};
pub use settings::Settings;
pub use transport::{NetworkError, Response, Transport};
