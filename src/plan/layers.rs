//! Which layer each file belongs to.

use std::collections::HashMap;

use super::launcher::LAUNCHER_FOLDER;
use crate::inputs::Library;

pub const DEFAULT_ORDER: [&str; 4] = [
    "dependencies",
    "spring-boot-loader",
    "snapshot-dependencies",
    "application",
];

/// Pairs each file with its layer. `libraries` are those of the files that are libraries.
pub fn assign<'a>(
    files: impl Iterator<Item = &'a str>,
    libraries: impl Iterator<Item = (&'a str, &'a Library)>,
) -> Vec<(&'a str, &'a str)> {
    let [dependencies, loader, snapshots, application] = DEFAULT_ORDER;
    let libraries: HashMap<_, _> = libraries.collect();
    let layer_of = |file: &str| match libraries.get(file) {
        Some(library) if library.is_module => application,
        Some(library) if library.file_name.contains("SNAPSHOT.") => snapshots,
        Some(_) => dependencies,
        None if file.starts_with(LAUNCHER_FOLDER) => loader,
        None => application,
    };
    files.map(|file| (file, layer_of(file))).collect()
}
