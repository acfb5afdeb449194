//! `bootpack extract`

use std::process::ExitCode;

use super::destination::Destination;
use super::terminal::{count, size};
use super::{Context, Format};
use crate::deploy::{Form, extract};
use crate::error::Result;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    destination: Destination,

    /// A directory for each layer of layers.idx
    #[arg(long)]
    layers: bool,

    /// Every file as it is in the archive, in place of lib/ and a plain jar
    #[arg(long)]
    launcher: bool,

    #[command(flatten)]
    format: Format,
}

pub fn run(arguments: &Arguments, context: &Context) -> Result<ExitCode> {
    let destination = &arguments.destination;
    let name = destination
        .archive
        .file_name()
        .unwrap_or_default()
        .to_string_lossy();
    let form = if arguments.launcher {
        Form::Launcher
    } else {
        Form::Plain(&name)
    };
    let extraction = destination.fill("Extracting", context, |archive, staging, progress| {
        extract::extract(archive, form, arguments.layers, staging, progress)
    })?;
    context.terminal.notes(&extraction.notes);
    let summary = format!(
        "Extracted to {}: {}, {}",
        destination.output.display(),
        count(extraction.files, "file", "files"),
        size(extraction.bytes)
    );
    arguments.format.summarise(context, &extraction, &summary)
}
