//! Reading, through the public API, on small fixtures.

mod contract;
mod support;
mod tables;
mod verdicts;
