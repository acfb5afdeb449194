//! `bootpack extract`

use std::process::ExitCode;

use super::context::{Context, Format};
use super::destination::Destination;
use super::terminal::{count, size};
use crate::deploy::extract;
use crate::error::{Error, Result};
use crate::packaged::{Kind, Start};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    destination: Destination,

    /// A directory for each layer of layers.idx
    #[arg(long)]
    layers: bool,

    /// Every file as it is in the archive, and no jar for `java -jar`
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
    let extraction = destination.fill("Extracting", context, |archive, staging, progress| {
        if !archive.kind.is_nested() {
            let (fault, hint) = match archive.kind {
                Kind::Packed(_) => (
                    "is a flat jar, which has no nested libraries to extract",
                    "Run it as it is, or pack the application with `--layout jar`",
                ),
                _ => (
                    "is a plain jar or war, not an executable archive",
                    "Pack it with `bootpack build` first, or use `unzip`",
                ),
            };
            return Err(Error::new(format!("`{}` {fault}", archive.name()), hint));
        }
        let start = (!arguments.launcher).then_some(Start {
            jar: &name,
            ..Start::of(archive.kind)
        });
        extract::extract(archive, start, arguments.layers, staging, progress)
    })?;
    let summary = format!(
        "Extracted to {}: {}, {}",
        destination.output.display(),
        count(extraction.files, "file", "files"),
        size(extraction.bytes)
    );
    arguments.format.summarise(context, &extraction, &summary)
}
