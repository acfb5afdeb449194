//! `bootpack completions`

use std::process::ExitCode;

use super::Context;
use crate::error::Result;

#[derive(clap::Args)]
pub struct Arguments {
    /// The shell to complete in
    shell: clap_complete::Shell,
}

pub fn run(
    arguments: &Arguments,
    mut command: clap::Command,
    context: &Context,
) -> Result<ExitCode> {
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut command, "bootpack", &mut script);
    context
        .terminal
        .verbatim(&String::from_utf8_lossy(&script))?;
    Ok(ExitCode::SUCCESS)
}
