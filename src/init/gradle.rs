//! What `init` adds to a Gradle build: the plugin, a script that applies it, and one line.

use std::path::{Path, PathBuf};

use super::changes::Edit;
use super::repository::{GRADLE_PLUGIN, LOCAL_VERSION};
use super::tool::{Tool, is_application, no_project};
use super::{Changes, NewFile, migration};
use crate::error::Result;
use crate::files::has_extension;
use crate::text;

/// One script serves both DSLs: a Kotlin build can apply a Groovy one.
pub(super) const SCRIPT: &str = ".bootpack/bootpack.gradle";

pub(super) fn settings_file(folder: &Path) -> Option<PathBuf> {
    ["settings.gradle.kts", "settings.gradle"]
        .map(|name| folder.join(name))
        .into_iter()
        .find(|path| path.is_file())
}

/// From the settings, the plugin reaches every project that has Spring's or Shadow.
pub fn gradle(folder: &Path) -> Result<Changes> {
    let mut build_files = Tool::Gradle.build_files(folder);
    let top = settings_file(folder)
        .or_else(|| Tool::Gradle.build_file(folder))
        .ok_or_else(|| no_project(folder))?;
    // A folder with settings of its own is another build.
    build_files.retain(|file| {
        let mut folders = file
            .ancestors()
            .skip(1)
            .take_while(|module| *module != folder);
        **file == top
            || (settings_file(folder).is_some()
                && folders.all(|module| settings_file(module).is_none()))
    });
    let script = folder.join(SCRIPT);
    let earlier = std::fs::read_to_string(&script).unwrap_or_default();
    let (mut changes, mut applications) = (Changes::default(), Vec::new());
    for file in &build_files {
        let source = text::read(file)?;
        let module = file.parent().and_then(|own| own.strip_prefix(folder).ok());
        let module = literal(module.unwrap_or(Path::new("")));
        let line = applying_line(&source);
        // What was packed before stays so.
        if line.is_some() || earlier.contains(&module) || is_application(file, build_files.len()) {
            applications.push(module);
        }
        let Some(line) = line else { continue };
        if *file != top {
            changes.edits.push(Edit::removal(file, &source, line));
        }
        let own_script = file.with_file_name(SCRIPT);
        if own_script != script {
            changes
                .obsolete
                .extend([jar_beside(&own_script), own_script]);
        }
        changes
            .obsolete
            .extend(migration::unused_wrapper(file, &source, 0));
    }
    let text = include_str!("../../templates/bootpack.gradle")
        .replace("APPLICATIONS_HERE", &applications.join(", "));
    changes.files = vec![
        NewFile::generated(jar_beside(&script), GRADLE_PLUGIN.jar(LOCAL_VERSION)?),
        NewFile::generated(script, text),
    ];
    let source = text::read(&top)?;
    if applying_line(&source).is_none() {
        let text = match has_extension(&top, "kts") {
            true => format!("apply(from = \"{SCRIPT}\")"),
            false => format!("apply from: '{SCRIPT}'"),
        };
        changes.edits.push(Edit {
            action: format!("Add to {}, at the end", top.display()),
            path: top,
            replaced: source.len()..source.len(),
            insertion: format!("\n{text}\n"),
            text,
        });
    }
    Ok(changes)
}

fn jar_beside(script: &Path) -> PathBuf {
    script.with_file_name(format!("{}.jar", GRADLE_PLUGIN.id))
}

/// Where the line stands that `init` added.
fn applying_line(source: &str) -> Option<std::ops::Range<usize>> {
    let line = source
        .lines()
        .map(str::trim)
        .find(|line| line.starts_with("apply") && line.contains(SCRIPT))?;
    let start = source.as_bytes().element_offset(line.as_bytes().first()?)?;
    Some(start..start + line.len())
}

/// A relative folder as a Groovy string.
fn literal(folder: &Path) -> String {
    let parts: Vec<_> = folder.iter().map(|part| part.to_string_lossy()).collect();
    let escaped = parts
        .join("/")
        .replace('\\', r"\\")
        .replace('\'', r"\'")
        .replace('\n', r"\n")
        .replace('\r', r"\r");
    format!("'./{escaped}'")
}
