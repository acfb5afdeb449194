//! Chooses the start class, in tiers.

use std::sync::LazyLock;

use memchr::memmem::Finder;

use super::class::APPLICATION_ANNOTATION;
use super::launch::{CachedClasses, broken_rule, has_classic_main};
use super::{Class, Classes};
use crate::error::Result;

/// A quick test that passes every class which declares a `main` or is a Boot application.
pub fn may_start(class_bytes: &[u8]) -> bool {
    static CLUES: LazyLock<[Finder; 2]> = LazyLock::new(|| {
        [
            Finder::new(b"\x01\x00\x04main"),
            Finder::new(APPLICATION_ANNOTATION),
        ]
    });
    CLUES.iter().any(|clue| clue.find(class_bytes).is_some())
}

/// The classes of the first tier that has any. `likely` are those that pass [`may_start`]; `all`
/// is asked only when a `main` would have to be inherited.
pub fn detect_start_class(
    likely: &[Class],
    all: impl FnOnce() -> Result<Vec<Class>>,
    class_path: &impl Classes,
) -> Result<Vec<String>> {
    let applications: Vec<&Class> = likely
        .iter()
        .filter(|class| class.is_boot_application)
        .collect();
    let marked = likely.iter().filter(|class| {
        class.is_boot_application
            || applications
                .iter()
                .any(|marked| is_file_class_of(class, marked))
    });
    let mut found = launchable(marked, class_path)?;
    if found.is_empty() {
        found = launchable(
            likely.iter().filter(|class| has_classic_main(class)),
            class_path,
        )?;
    }
    if found.is_empty() {
        found = launchable(
            all()?.iter(),
            &CachedClasses(class_path, Default::default()),
        )?;
    }
    Ok(found)
}

/// Kotlin puts a top-level `main` into a class of its own, named after the source file.
fn is_file_class_of(class: &Class, application: &Class) -> bool {
    let in_kotlin = class
        .source_file
        .as_ref()
        .is_some_and(|file| file.ends_with(".kt"));
    let same_file =
        class.source_file == application.source_file && class.package() == application.package();
    class.name.strip_suffix("Kt") == Some(&application.name)
        || (in_kotlin && same_file && has_classic_main(class))
}

fn launchable<'a>(
    classes: impl Iterator<Item = &'a Class>,
    class_path: &impl Classes,
) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for class in classes {
        if broken_rule(class, class_path)?.is_none() {
            names.push(class.name.clone());
        }
    }
    names.sort();
    names.dedup();
    Ok(names)
}
