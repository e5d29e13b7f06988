//! The verifier through its public API. Most cases are rows of the tables in `cases/`.

mod findings;
mod gate;
mod properties;
mod review;
mod secrets;
mod tables;
