//! What joins what, in whichever order it arrives.

mod collisions;
mod content;
mod continuations;
mod noes;
mod order;
mod records;
mod renamed;
mod support;
mod trials;
