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
    default_output: Option<PathBuf>,
}

impl BuildArguments {
    pub fn for_output(self, output: &Path) -> Self {
        Self {
            default_output: Some(output.to_owned()),
            ..self
        }
    }

    pub fn resolve(self, context: &Context) -> Result<Settings> {
        let mut flags = self.options;
        flags.keep_list_order(context.matches);
        flags.jobs = context.jobs;
        let mut file = self.config.load()?;
        if !flags.has_application()
            && !file.has_application()
            && let Some(found) = RecordedArguments::find(!flags.has_list() && !file.has_list())?
        {
            if let Some(note) = &found.note {
                context.terminal.note(note);
            }
            let mut recorded = parse_recorded((context.definition)(), &found.arguments)?;
            if let Some(config) = self.config.fall_back_on(recorded.config) {
                file = config.load()?;
            }
            // An output or a list in the settings file is the user's choice, and comes first.
            recorded.options.output = file.output.clone().or(recorded.options.output);
            if file.has_list() {
                recorded.options.clear_deps();
            }
            flags = flags.or(recorded.options);
        }
        let mut options = flags.or(file);
        options.output = options.output.or(self.default_output);
        process::start_threads(options.jobs)?;
        Settings::resolve(options)
    }
}

fn parse_recorded(command: clap::Command, arguments: &[String]) -> Result<BuildArguments> {
    let parse = |matches: ArgMatches| {
        let own = matches.subcommand().map_or(&matches, |(_, own)| own);
        let mut recorded = BuildArguments::from_arg_matches(own)?;
        recorded.options.keep_list_order(own);
        Ok(recorded)
    };
    let command_line = ["bootpack", "build"]
        .into_iter()
        .chain(arguments.iter().map(String::as_str));
    command
        .try_get_matches_from(command_line)
        .and_then(parse)
        .map_err(|usage| {
            Error::new(
                format!(
                    "The arguments that the build tool recorded are invalid: {}",
                    usage.kind()
                ),
                "Record them again with `gradle bootpackInputs` or `mvn package`",
            )
        })
}
