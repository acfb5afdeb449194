//! The manifest of a flat jar.

use foldhash::HashSet;

use super::winners::Winners;
use crate::archive::Manifest;
use crate::folders::AGENT_ATTRIBUTES;
use crate::inputs::Library;

/// What libraries ask their own `Package` for.
const PACKAGE_ATTRIBUTES: [&str; 3] = [
    "Implementation-Title",
    "Implementation-Version",
    "Specification-Version",
];

pub fn build(
    mut manifest: Manifest,
    start_class: Option<&str>,
    winners: &Winners,
    libraries: &[Library],
) -> Manifest {
    if let Some(class) = start_class {
        manifest.set("Main-Class", class);
    }
    for key in AGENT_ATTRIBUTES {
        if let Some(moved) = manifest.get(key).map(|class| winners.class_name(class)) {
            manifest.set(key, moved);
        }
    }
    if winners.is_multi_release() {
        manifest.set("Multi-Release", "true");
    }
    manifest.set(crate::VERSION_ATTRIBUTE, crate::VERSION);
    let sections = package_sections(&manifest, winners, libraries);
    manifest.sections.extend(sections);
    manifest
}

/// Without these, every library would report the application's version as its own.
fn package_sections(
    manifest: &Manifest,
    winners: &Winners,
    libraries: &[Library],
) -> Vec<Vec<(String, String)>> {
    let mut seen: HashSet<_> = manifest
        .sections
        .iter()
        .map(|section| section[0].1.as_str())
        .collect();
    let mut sections = Vec::new();
    for (name, source) in winners
        .names()
        .filter(|(name, _)| name.ends_with(".class") && !name.starts_with("META-INF/"))
    {
        if let Some(package) = name.rfind('/').map(|slash| &name[..=slash])
            && seen.insert(package)
            && let Some(library) = source.checked_sub(1).map(|index| &libraries[index])
            && library.manifest.get("Implementation-Version").is_some()
        {
            let attributes = PACKAGE_ATTRIBUTES
                .into_iter()
                .filter_map(|key| Some((key, library.manifest.get(key)?)));
            sections.push(
                [("Name", package)]
                    .into_iter()
                    .chain(attributes)
                    .map(|(key, value)| (key.to_owned(), value.to_owned()))
                    .collect(),
            );
        }
    }
    sections
}
