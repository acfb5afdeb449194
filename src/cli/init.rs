//! `bootpack init`

use std::path::PathBuf;
use std::process::ExitCode;

use super::context::Context;

use crate::error::{Error, Result};
use crate::files::{has_extension, is_jar};
use crate::init::{self, Changes, State};

#[derive(clap::Args)]
pub struct Arguments {
    /// What to write
    kind: Kind,

    /// The root of the build or a module; for `repository`, where it goes [default: the current directory]
    folder: Option<PathBuf>,

    /// Edit the build files and upgrade the plugin, instead of printing the changes
    #[arg(long)]
    apply: bool,

    /// Print everything, and write nothing
    #[arg(long, conflicts_with = "apply")]
    print: bool,

    /// For `docker`: add a stage that trains the application
    #[arg(long)]
    train: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    /// The plugin that writes the archives of bootJar and bootWar
    Gradle,
    /// The plugin that takes the place of spring-boot:repackage
    Maven,
    /// A layered Dockerfile
    Docker,
    /// A commented bootpack.toml
    Config,
    /// The plugins and this binary, laid out as a Maven repository
    Repository,
}

pub fn run(arguments: &Arguments, Context { terminal, .. }: &Context) -> Result<ExitCode> {
    let folder = &arguments.folder.clone().unwrap_or_default();
    if arguments.train && !matches!(arguments.kind, Kind::Docker) {
        return Err(Error::new(
            "Only `init docker` takes `--train`",
            "Leave it out",
        ));
    }
    let changes = match arguments.kind {
        Kind::Gradle => init::gradle(folder)?,
        Kind::Maven => init::maven(folder)?,
        Kind::Docker => init::docker(folder, arguments.train)?,
        Kind::Config => Changes::config(folder),
        Kind::Repository => init::repository(folder)?,
    };
    let upgrades = arguments.apply || matches!(arguments.kind, Kind::Repository);
    let (mut written, mut lines) = (Vec::new(), Vec::new());
    for file in &changes.files {
        let (path, is_jar) = (file.path.display(), is_jar(&file.path));
        let is_checksum = has_extension(&file.path, "sha1");
        match file.state()? {
            _ if arguments.print => terminal.verbatim(
                str::from_utf8(&file.bytes)
                    .ok()
                    .filter(|_| !is_checksum && !has_extension(&file.path, "pom"))
                    .unwrap_or_default(),
            )?,
            State::UpToDate => {
                lines.extend((!is_checksum).then(|| format!("{path} is up to date")))
            }
            State::Differs if !file.is_generated => terminal.note(&format!(
                "`{path}` exists, and is kept as it is. Delete it to get this version's"
            )),
            State::Differs if !upgrades => terminal.note(&format!(
                "`{path}` is out of date, and `--apply` replaces it"
            )),
            _ => {
                let advice = if is_jar && !matches!(arguments.kind, Kind::Repository) {
                    "; commit it, even if you ignore other jars"
                } else {
                    ""
                };
                lines.extend((!is_checksum).then(|| format!("Wrote {path}{advice}")));
                written.push(file);
            }
        }
    }
    let changed = changes.write(&written, arguments.apply)?;
    lines.extend(
        changed
            .iter()
            .map(|path| format!("Edited {}", path.display())),
    );
    lines.iter().try_for_each(|line| terminal.summary(line))?;
    if !arguments.apply && !changes.edits.is_empty() {
        for edit in &changes.edits {
            let heading = format!("{}:", edit.action);
            terminal.result(
                ["", &heading, ""]
                    .into_iter()
                    .chain(edit.text.lines().map(|line| line.trim_start_matches('\t'))),
            )?;
        }
        terminal.note("Run this again with `--apply` to have these changes made");
    }
    terminal.notes(&changes.notes);
    Ok(ExitCode::SUCCESS)
}
