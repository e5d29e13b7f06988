mod loading;
mod page;
mod questions;
