//! Recognises a Gradle or Maven project.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::error::Error;
use crate::files::has_extension;
use crate::text;

const MODULE_DEPTH: usize = 8;

#[derive(Clone, Copy, PartialEq)]
pub enum Tool {
    Gradle,
    Maven,
}

impl Tool {
    pub(super) fn build_file(self, folder: &Path) -> Option<PathBuf> {
        let names: &[&str] = match self {
            Self::Gradle => &["build.gradle.kts", "build.gradle"],
            Self::Maven => &["pom.xml"],
        };
        names
            .iter()
            .map(|name| folder.join(name))
            .find(|path| path.is_file())
    }

    pub(super) fn output_folder(self) -> &'static Path {
        Path::new(if self == Self::Gradle {
            "build"
        } else {
            "target"
        })
    }

    /// Of those that have a build file here, the one that built last.
    pub(super) fn last_used(folder: &Path) -> Option<Self> {
        let tools = [Self::Gradle, Self::Maven]
            .into_iter()
            .filter(|tool| tool.build_file(folder).is_some());
        tools.max_by_key(|tool| last_change(&folder.join(tool.output_folder()), 2))
    }

    /// Those of `folder` and of the modules below it.
    pub(super) fn build_files(self, folder: &Path) -> Vec<PathBuf> {
        let walk = WalkDir::new(folder.join("."))
            .min_depth(1)
            .max_depth(MODULE_DEPTH)
            .sort_by_file_name();
        let folders = walk.into_iter().filter_entry(|item| {
            let is_content = ["node_modules", "src", "build", "buildSrc", "target"]
                .iter()
                .any(|name| item.file_name() == *name);
            item.file_type().is_dir() && !item.is_hidden() && !is_content
        });
        let below = folders
            .flatten()
            .filter_map(|item| self.build_file(&folder.join(item.relative_path())));
        self.build_file(folder).into_iter().chain(below).collect()
    }
}

pub(super) fn no_project(folder: &Path) -> Error {
    Error::new(
        format!(
            "`{}` has no build file of this tool",
            folder.join(".").display()
        ),
        "Run this at the top of the build or in a module, or name that folder",
    )
}

/// Whether a module is to be packed even without Spring's plugin. The only one of a build is.
pub(super) fn is_application(build_file: &Path, modules: usize) -> bool {
    let is_source = |path: &Path| {
        ["java", "kt", "groovy"]
            .iter()
            .any(|end| has_extension(path, end))
    };
    let files = WalkDir::new(build_file.with_file_name("src").join("main"))
        .into_iter()
        .flatten();
    let mut sources = files
        .filter(|file| is_source(file.path()))
        .filter_map(|file| std::fs::read(file.path()).ok());
    modules == 1
        || sources.any(|source| {
            text::lenient(&source)
                .lines()
                .any(|line| line.trim_start().starts_with("@SpringBootApplication"))
        })
}

/// That of a file, or of anything in a folder down to this depth.
pub(super) fn last_change(path: &Path, depth: usize) -> Option<std::time::SystemTime> {
    let items = WalkDir::new(path).max_depth(depth).into_iter().flatten();
    items
        .filter_map(|item| item.metadata().ok()?.modified().ok())
        .max()
}
