//! `bootpack build`

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;

use serde::Serialize;

use super::Context;
use super::recipe::Recipe;
use super::terminal::{count, size};
use crate::archive::Output;
use crate::error::{Error, Result};
use crate::inputs::{InPlace, LeftOut, Remarks};
use crate::plan::Plan;
use crate::progress::Progress;
use crate::settings::Settings;
use crate::text;

#[derive(clap::Args)]
pub struct Arguments {
    /// Print the entries, and write nothing
    #[arg(long)]
    dry_run: bool,

    /// Print the result as JSON
    #[arg(long)]
    json: bool,

    /// Save the other arguments in this file, for a later bare `bootpack build`
    #[arg(long, value_name = "FILE", require_equals = true)]
    record: Option<PathBuf>,

    #[command(flatten)]
    recipe: Recipe,
}

#[derive(Serialize)]
struct Report<'a> {
    output: Option<String>,
    /// `None` in a dry run.
    bytes: Option<u64>,
    entries: usize,
    /// Only in a dry run.
    #[serde(skip_serializing_if = "Option::is_none")]
    entry_names: Option<Vec<&'a str>>,
    start_class: Option<&'a str>,
    boot_version: Option<&'a str>,
    libraries: Vec<LibraryReport<'a>>,
    #[serde(flatten)]
    remarks: &'a Remarks,
    milliseconds: u128,
}

#[derive(Serialize)]
struct LibraryReport<'a> {
    name: &'a str,
    source: &'a str,
}

pub fn run(arguments: Arguments, context: &Context) -> Result<ExitCode> {
    let started = Instant::now();
    let terminal = context.terminal;
    let settings = arguments.recipe.resolve(context)?;
    let (plan, bytes) = terminal.with_progress("Packing", |progress| {
        let plan = Plan::new(&settings)?;
        let bytes = (!arguments.dry_run)
            .then(|| write(&plan, &settings, progress))
            .transpose()?;
        Ok::<_, Error>((plan, bytes))
    })?;
    if let Some(path) = arguments.record.filter(|_| !arguments.dry_run) {
        record(&path, context)?;
    }
    let report = Report {
        output: settings.output.map(|path| path.display().to_string()),
        bytes,
        entries: plan.entries.len(),
        entry_names: arguments
            .dry_run
            .then(|| plan.entries.iter().map(|entry| &*entry.name).collect()),
        start_class: plan.start_class.as_deref(),
        boot_version: plan.boot_version.as_deref(),
        libraries: plan
            .libraries
            .iter()
            .map(|library| LibraryReport {
                name: &library.file_name,
                source: library.region.name(),
            })
            .collect(),
        remarks: &plan.remarks,
        milliseconds: started.elapsed().as_millis(),
    };
    terminal.notes(&plan.remarks.notes);
    if terminal.verbose || arguments.dry_run {
        for LeftOut { name, reason } in &plan.remarks.left_out {
            terminal.note(&format!("Left out `{name}`: {reason}"));
        }
    }
    match &report.entry_names {
        _ if arguments.json => terminal.json(&report)?,
        Some(names) => {
            terminal.result(names)?;
            terminal.note(&format!("Would pack {}", report.contents()));
        }
        None => terminal.summary(&report.summary())?,
    }
    // The process ends here; freeing thousands of files one by one would only delay that.
    std::mem::forget(plan);
    Ok(ExitCode::SUCCESS)
}

fn write(plan: &Plan, settings: &Settings, progress: &Progress) -> Result<u64> {
    let unnamed = || {
        Error::new(
            "The archive has no name",
            "Name it, as in `-o target/app.jar`",
        )
    };
    let path = settings.output.as_deref().ok_or_else(unnamed)?;
    let output = Output::create(path)?;
    let bytes = output.write_archive(&plan.entries, settings.time.of_entries, progress)?;
    let checksum = settings
        .checksum
        .then(|| {
            Output::holding(
                &path.with_added_extension("sha256"),
                output.checksum_line()?.as_bytes(),
            )
        })
        .transpose()?;
    if let Some(replaced) = plan.in_place {
        output.sync()?;
        if replaced == InPlace::Plain {
            output.keep_original()?;
        }
    }
    Output::finish_together([output].into_iter().chain(checksum))?;
    Ok(bytes)
}

fn record(path: &Path, context: &Context) -> Result<()> {
    let arguments = context
        .command_line
        .iter()
        .map(|argument| argument.to_string_lossy());
    let options = arguments
        .skip_while(|argument| argument != "build")
        .skip(1)
        .filter(|option| !option.starts_with("--record="));
    let lines: String = options
        .map(|option| text::quote_argument(&option) + "\n")
        .collect();
    Output::write_whole(path, lines.as_bytes())
}

impl Report<'_> {
    fn summary(&self) -> String {
        let output = self.output.as_deref().unwrap_or_default();
        let size = size(self.bytes.unwrap_or_default());
        format!(
            "Packed {output}: {size}, {}, {} ms",
            self.contents(),
            self.milliseconds
        )
    }

    fn contents(&self) -> String {
        let libraries = count(self.libraries.len(), "library", "libraries");
        let left_out = match self.remarks.left_out.len() {
            0 => String::new(),
            number => format!(" ({number} left out)"),
        };
        let start = self
            .start_class
            .map_or("no start class".to_owned(), |class| {
                format!("start class {class}")
            });
        format!("{libraries}{left_out}, {start}")
    }
}
