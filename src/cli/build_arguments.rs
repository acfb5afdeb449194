//! Gathers a build's settings from flags, `bootpack.toml` and the project around.

use std::path::{Path, PathBuf};

use clap::{ArgMatches, Args, FromArgMatches};

use super::context::Context;
use super::process;
use crate::error::{Error, Result};
use crate::init::RecordedArguments;
use crate::settings::{BuildOptions, ConfigFile, Settings};

#[derive(Args)]
pub struct BuildArguments {
    #[command(flatten)]
    config: ConfigFile,

    #[command(flatten)]
    options: BuildOptions,

    /// Stands in for the output, if none is set.
    #[arg(skip)]
    last_resort: Option<PathBuf>,
}

impl BuildArguments {
    pub fn for_output(self, output: &Path) -> Self {
        Self {
            last_resort: Some(output.to_owned()),
            ..self
        }
    }

    pub fn resolve(self, context: &Context) -> Result<Settings> {
        let mut flags = self.options;
        flags.keep_list_order(context.matches);
        flags.jobs = context.jobs;
        let file = self.config.load()?;
        if !flags.has_application()
            && !file.has_application()
            && let Some(prepared) = RecordedArguments::find(!flags.has_list() && !file.has_list())?
        {
            if let Some(note) = &prepared.note {
                context.terminal.note(note);
            }
            flags = flags.or(parse_prepared(
                (context.definition)(),
                &prepared.arguments,
                &file,
            )?);
        }
        let mut options = flags.or(file);
        options.output = options.output.or(self.last_resort);
        process::start_threads(options.jobs)?;
        Settings::resolve(options)
    }
}

fn parse_prepared(
    command: clap::Command,
    arguments: &[String],
    file: &BuildOptions,
) -> Result<BuildOptions> {
    let parse = |matches: ArgMatches| {
        BuildOptions::from_arg_matches(matches.subcommand().map_or(&matches, |(_, own)| own))
    };
    let command_line = ["bootpack", "build"]
        .into_iter()
        .chain(arguments.iter().map(String::as_str));
    let mut options = command
        .try_get_matches_from(command_line)
        .and_then(parse)
        .map_err(|usage| {
            Error::new(
                format!(
                    "The arguments that the build tool prepared are invalid: {}",
                    usage.kind()
                ),
                "Record them again with `gradle bootpackInputs` or `mvn package`",
            )
        })?;
    // The user's own choices stand above what was only found.
    options.output = file.output.clone().or(options.output);
    if file.has_list() {
        options.deps.clear();
    }
    Ok(options)
}
