//! Packs JVM classes and their dependencies into a Spring Boot style executable jar.
//!
//! Data flows one way: [`settings`] → [`inputs`] → [`plan`] → [`archive`]. Only [`cli`] prints.

#![forbid(unsafe_code)]

pub mod archive;
pub mod audit;
pub mod classfile;
pub mod classpath;
pub mod cli;
pub mod deploy;
pub mod error;
pub mod files;
pub mod init;
pub mod inputs;
mod interrupt;
pub mod packaged;
pub mod plan;
mod platform;
pub mod progress;
pub mod sbom;
pub mod settings;
pub mod text;
mod wording;

/// The version that archives record; their bytes are the same for one version.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Property tests draw the same cases on every run.
#[cfg(test)]
fn seeded() -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1980),
        failure_persistence: None,
        ..Default::default()
    }
}
