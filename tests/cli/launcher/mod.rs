//! The launcher, as the programs in `tests/probe` see it.

mod application;
mod archives;
mod comparison;
mod loading;
mod main_methods;
mod options;
