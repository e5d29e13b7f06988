mod answers;
mod loading;
mod merging;
mod page;
mod questions;
