//! `bootpack train`

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use super::destination::Destination;
use super::terminal::size;
use super::{Context, Format};
use crate::deploy::train::{self, Training};
use crate::error::Result;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    destination: Destination,

    /// The Java that production will use, as its home or its program [default: JAVA_HOME, else PATH]
    #[arg(long, value_name = "PATH")]
    java: Option<PathBuf>,

    /// How long each run of the JVM may take
    #[arg(long, value_name = "SECONDS", default_value_t = 300)]
    timeout: u32,

    #[command(flatten)]
    format: Format,

    /// For the application in training; those that begin with -D or -X go to the JVM
    #[arg(last = true, value_name = "ARGS")]
    arguments: Vec<String>,
}

pub fn run(arguments: &Arguments, context: &Context) -> Result<ExitCode> {
    let training = Training {
        java: arguments.java.as_deref(),
        time_limit: Duration::from_secs(arguments.timeout.into()),
        arguments: &arguments.arguments,
    };
    let trained =
        arguments
            .destination
            .fill("Training", context, |archive, staging, progress| {
                train::train(archive, &training, staging, progress)
            })?;
    context.terminal.notes(&trained.notes);
    let start = arguments.destination.output.join("start");
    let summary = format!(
        "Trained on Java {}: {} has {}, and the JVM accepts it. Run {}",
        trained.java_version,
        trained.cache,
        size(trained.cache_bytes),
        start.display()
    );
    arguments.format.summarise(context, &trained, &summary)
}
