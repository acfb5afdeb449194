//! The application's own classes and resources.

use std::path::Path;

use super::tree::{self, Allowance};
use super::{InputFile, Remarks};
use crate::archive::{MANIFEST, Manifest};
use crate::error::{Error, IoContext, Result};
use crate::settings::Settings;

pub struct Application {
    /// Sorted by name. A name that several inputs have is repeated.
    pub files: Vec<InputFile>,
    pub manifest: Manifest,
    /// The inputs, for messages.
    pub origin: String,
}

impl Application {
    pub(super) fn load(settings: &Settings, remarks: &mut Remarks) -> Result<Self> {
        let allowance = Allowance::default();
        let mut files = Vec::new();
        for path in &settings.classes {
            if is_absent_gradle_output(path, remarks) {
                continue;
            }
            if !path.metadata().reading(path)?.is_dir() {
                let message = format!("`{}` is not a directory", path.display());
                return Err(Error::new(
                    message,
                    "Give `--classes` the directory of compiled classes",
                ));
            }
            files.extend(tree::read(
                path,
                settings.output.as_deref(),
                &allowance,
                remarks,
            )?);
        }
        files.sort_by(|a, b| a.name.cmp(&b.name));
        let manifests: Vec<_> = files
            .extract_if(.., |file| file.name.eq_ignore_ascii_case(MANIFEST))
            .collect();
        let paths: Vec<_> = settings
            .classes
            .iter()
            .map(|path| format!("`{}`", path.display()))
            .collect();
        Ok(Self {
            files,
            manifest: sole_manifest(&manifests)?,
            origin: paths.join(", "),
        })
    }

    pub fn find(&self, name: &str) -> Option<&InputFile> {
        let index = self.files.partition_point(|file| &*file.name < name);
        self.files.get(index).filter(|file| &*file.name == name)
    }
}

fn sole_manifest(files: &[InputFile]) -> Result<Manifest> {
    let Some((first, others)) = files.split_first() else {
        return Ok(Manifest::default());
    };
    others
        .iter()
        .try_for_each(|other| first.check_same(other))?;
    Manifest::parse(&first.content.read()?, &first.content.origin())
}

/// Gradle lists `classes/LANGUAGE/SET` and `resources/SET` even when it made neither.
pub(super) fn is_absent_gradle_output(path: &Path, remarks: &mut Remarks) -> bool {
    let named = |level, name| path.iter().nth_back(level).is_some_and(|part| part == name);
    let is_archive = path
        .extension()
        .is_some_and(|end| end.eq_ignore_ascii_case("jar"));
    let absent = (named(2, "classes") || named(1, "resources"))
        && !is_archive
        && matches!(path.try_exists(), Ok(false));
    if absent {
        remarks.note(format!(
            "`{}` does not exist, and is taken as empty",
            path.display()
        ));
    }
    absent
}
