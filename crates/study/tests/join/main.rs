//! What joins what, in whichever order it arrives.

mod collisions;
mod continuations;
mod order;
mod records;
mod renamed;
mod support;
mod trials;
