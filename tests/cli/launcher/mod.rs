//! The launcher, as the programs in `tests/probe` see it.

mod agents;
pub mod application;
mod archives;
mod comparison;
mod isolation;
mod javafx;
mod loading;
mod main_methods;
mod micronaut;
mod options;
mod properties;
mod referring_jar;
mod shared;
mod strain;
