//! Access tokens and private keys: where a text holds them, and the masks that stand in for them.
//!
//! A mask is one word that depends on the key alone. So a line and a quote of it are masked alike,
//! different keys stay different, and masking twice changes nothing more.
//!
//! ```
//! use groundsheet_verifier::{find_secrets, mask};
//!
//! let line = format!("GH_TOKEN=ghp_{}", "q7".repeat(18));
//! assert_eq!(find_secrets(&line)[0].kind, "GitHub token");
//! assert!(mask(&line).starts_with("GH_TOKEN=MASKED_KEY_"));
//! assert_eq!(mask(&mask(&line)), mask(&line));
//! ```

mod find;
mod masker;
mod quotes;
mod shapes;

pub use find::{Secret, find_secrets};
pub use masker::{Masker, mask};
