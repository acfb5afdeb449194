//! The Maven plugin under real Maven, beside Spring's and Shade.

mod cases;
mod goals;
mod parity;
mod reactor;
mod refusals;
mod repository;
mod samples;
mod setup;
mod shade;
mod shade_cases;
mod shade_minimizing;

use super::{assert_prints, is_ours, ships};
use crate::support::{Checkout, Outcome, maven};

fn mvn(version: u32, checkout: &Checkout, arguments: &[&str]) -> Outcome {
    maven::run_alone(maven::version(version, &checkout.path("")).args(arguments))
}
