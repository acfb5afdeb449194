//! Reads what a build is made of: the application's files and its libraries.

mod application;
mod class_path;
mod identity;
mod jar;
mod libraries;
mod library;
mod list;
mod list_log;
mod list_paths;
mod selection;
mod tree;
mod war;

use std::path::Path;
use std::sync::OnceLock;

use serde::Serialize;

pub use application::{Application, InPlace};
pub use identity::Identity;
pub use library::{Library, is_hidden_provider};
pub use list::{MAVEN_LIST_GOAL, Scope, read as read_list};
pub use selection::select;
pub use tree::InputFile;

use crate::error::{Error, Result};
use crate::settings::Settings;

pub struct Inputs {
    pub application: Application,
    /// In class-path order.
    pub libraries: Vec<Library>,
    /// The jar whose classes replace the built-in launcher.
    pub loader: Option<Library>,
    pub boot_version: Option<String>,
    pub remarks: Remarks,
    library_classes: OnceLock<class_path::LibraryClasses>,
}

impl Inputs {
    pub fn load(settings: &Settings) -> Result<Self> {
        for path in &settings.side_files {
            refuse_to_overwrite(path, "input", settings)?;
        }
        let (application, libraries) = rayon::join(
            || Remarks::gather(|remarks| Application::load(settings, remarks)),
            || Remarks::gather(|remarks| libraries::load(settings, remarks)),
        );
        let (application, mut remarks) = application?;
        let (mut libraries, more) = libraries?;
        libraries.extend(war::unlisted_libraries(
            &application.web_libraries,
            &libraries,
        )?);
        remarks.left_out.extend(more.left_out);
        remarks.notes.extend(more.notes);
        let boot_version = settings
            .boot_version
            .clone()
            .or_else(|| boot_version_of(&libraries));
        let libraries = selection::shipped(
            libraries,
            &settings.libraries,
            boot_version.as_deref(),
            &mut remarks,
        );
        Ok(Self {
            library_classes: OnceLock::new(),
            boot_version,
            loader: libraries::loader(settings, &libraries, &mut remarks)?,
            application,
            libraries,
            remarks,
        })
    }
}

fn boot_version_of(libraries: &[Library]) -> Option<String> {
    let boot = libraries
        .iter()
        .find(|library| library.identity.is_boot("spring-boot"))?;
    boot.identity
        .version
        .clone()
        .filter(|version| !version.contains(char::is_control))
}

fn refuse_to_overwrite(input: &Path, kind: &str, settings: &Settings) -> Result<()> {
    match &settings.output {
        Some(output) if is_same(output, input) => Err(Error::new(
            format!(
                "The output `{}` would overwrite the {kind} `{}`",
                output.display(),
                input.display()
            ),
            "Write elsewhere with `-o`",
        )),
        _ => Ok(()),
    }
}

/// Only what has the same size is opened, which spares pipes and most libraries.
pub fn is_same(a: &Path, b: &Path) -> bool {
    let size = |path: &Path| {
        path.metadata()
            .ok()
            .filter(|found| found.is_file() || found.is_dir())
            .map(|found| found.len())
    };
    size(a).is_some_and(|known| size(b) == Some(known))
        && same_file::is_same_file(a, b).unwrap_or(false)
}

/// What the user must be told, so that nothing is dropped or chosen silently.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Remarks {
    pub left_out: Vec<LeftOut>,
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
pub struct LeftOut {
    pub name: String,
    pub reason: String,
}

impl Remarks {
    fn gather<T>(job: impl FnOnce(&mut Self) -> Result<T>) -> Result<(T, Self)> {
        let mut remarks = Self::default();
        Ok((job(&mut remarks)?, remarks))
    }

    pub fn leave_out(&mut self, name: impl ToString, reason: impl Into<String>) {
        self.left_out.push(LeftOut {
            name: name.to_string(),
            reason: reason.into(),
        });
    }

    pub fn note(&mut self, note: impl Into<String>) {
        self.notes.push(note.into());
    }
}
