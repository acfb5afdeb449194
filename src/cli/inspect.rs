//! `bootpack inspect`

use std::mem::ManuallyDrop;
use std::path::PathBuf;
use std::process::ExitCode;

use super::context::{Context, Format, verdict};
use super::process;
use super::table::{Cell, table};
use super::terminal::{count, size};
use crate::audit::inspect::{self, Inspection, Suppliers, Supply};
use crate::error::Result;
use crate::packaged::{Maker, Packaged};

#[derive(clap::Args)]
pub struct Arguments {
    /// An archive by bootpack or Spring, or a plain jar
    #[arg(value_name = "JAR")]
    archive: PathBuf,

    /// List every jar that has a class or resource, in class-path order; exit 1 if there is none
    #[arg(long, value_name = "NAME")]
    which: Option<String>,

    #[command(flatten)]
    format: Format,
}

pub fn run(arguments: &Arguments, context: &Context) -> Result<ExitCode> {
    process::start_threads(context.jobs)?;
    let archive = Packaged::open(&arguments.archive)?;
    // The process ends after the report, and freeing every entry first would only delay that.
    let class_path = ManuallyDrop::new(archive.class_path()?);
    let Some(name) = &arguments.which else {
        let inspection = inspect::inspect(&archive, &class_path)?;
        arguments
            .format
            .print(context, &inspection, || describe(&inspection))?;
        return Ok(ExitCode::SUCCESS);
    };
    let found = inspect::which(&archive, &class_path, name)?;
    arguments
        .format
        .print(context, &found, || list_suppliers(&found))?;
    Ok(verdict(!found.suppliers.is_empty()))
}

fn describe(inspection: &Inspection) -> Vec<String> {
    let java = inspection
        .java_version
        .zip(inspection.java_version_source.as_ref());
    let facts = [
        (
            "Archive",
            Some(format!(
                "{}, {}, {}",
                inspection.archive,
                size(inspection.bytes),
                count(inspection.entries, "entry", "entries")
            )),
        ),
        (
            "Layout",
            Some(
                inspection.layout.to_owned()
                    + if inspection.executable {
                        ", with a launch script"
                    } else {
                        ""
                    },
            ),
        ),
        (
            "Packed by",
            inspection
                .bootpack_version
                .as_ref()
                .map(|version| format!("bootpack {version}")),
        ),
        (
            "Launcher",
            Some(Maker::possessive(inspection.launcher).to_owned()),
        ),
        (
            "Start class",
            Some(inspection.start_class.clone().unwrap_or("none".to_owned())),
        ),
        ("Spring Boot", inspection.boot_version.clone()),
        (
            "Java",
            java.map(|(java, source)| format!("{java} or later, for {source}")),
        ),
    ];
    let mut lines = table(
        facts
            .into_iter()
            .filter_map(|(name, value)| Some(vec![name.into(), value?.into()])),
    );
    let layers = inspection.layers.iter().map(|layer| {
        vec![
            layer.name.as_str().into(),
            count(layer.files, "file", "files").into(),
            Cell::Size(layer.bytes),
        ]
    });
    let libraries = inspection.libraries.iter().map(|library| {
        let mut coordinates = library.identity.to_string().trim_matches(':').to_owned();
        if library.provided {
            coordinates += " (provided)";
        }
        vec![
            coordinates.into(),
            library.layer.clone().unwrap_or_default().into(),
            Cell::Size(library.bytes),
        ]
    });
    for (heading, rows) in [
        ("Layers".to_owned(), table(layers)),
        (
            format!(
                "Libraries, in class-path order ({})",
                inspection.libraries.len()
            ),
            table(libraries),
        ),
    ] {
        if !rows.is_empty() {
            lines.extend(
                [String::new(), heading]
                    .into_iter()
                    .chain(rows.iter().map(|row| format!("  {row}"))),
            );
        }
    }
    lines
}

fn list_suppliers(found: &Suppliers) -> Vec<String> {
    if found.suppliers.is_empty() {
        return vec![format!("Nothing supplies `{}`", found.name)];
    }
    let row = |(position, supply): (usize, &Supply)| {
        let role = match position {
            _ if supply.merged => "is merged",
            0 => "wins",
            _ if supply.same_as_winner => "has the same bytes",
            _ => "differs",
        };
        let since = supply
            .since_java
            .map_or(String::new(), |java| format!(", from Java {java} on"));
        vec![
            supply.source.as_str().into(),
            supply.entry.as_str().into(),
            format!("{role}{since}").into(),
        ]
    };
    table(found.suppliers.iter().enumerate().map(row))
}
