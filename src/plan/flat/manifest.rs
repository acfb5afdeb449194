//! The manifest of a flat jar.

use foldhash::{HashMap, HashSet};

use super::relocation::Moves;
use super::winners::Winners;
use crate::archive::{MAX_MANIFEST_BYTES, Manifest, folder_of};
use crate::classfile::Class;
use crate::classpath::{MULTI_RELEASE, versioned};
use crate::inputs::Inputs;
use crate::packaged::VERSION_ATTRIBUTE;
use crate::settings::Settings;

/// What a class can ask its `Package` for.
const KEYS: [&str; 6] = [
    "Implementation-Title",
    "Implementation-Version",
    "Implementation-Vendor",
    "Specification-Title",
    "Specification-Version",
    "Specification-Vendor",
];

type Values<'a> = [Option<&'a str>; KEYS.len()];

struct Package<'a> {
    name: &'a str,
    is_the_applications: bool,
    values: Values<'a>,
}

/// Returns its text, and perhaps a note.
pub fn build(
    inputs: &Inputs,
    settings: &Settings,
    start_class: Option<&str>,
    winners: &Winners,
    moves: &[Moves],
) -> (Vec<u8>, Option<String>) {
    let mut manifest = inputs.application.manifest.clone();
    // Besides the JVM's agents, platforms have attributes of their own that name a class.
    for (_, value) in &mut manifest.main {
        let path = Class::path_of(value.trim());
        let may_have_moved = |moves: &Moves| moves.relocator.path(&path).is_some();
        if !value.contains('/') && moves.iter().any(may_have_moved) {
            *value = winners.class_name(value.trim());
        }
    }
    if let Some(class) = start_class {
        manifest.set("Main-Class", class);
    }
    if winners.is_multi_release {
        manifest.set(MULTI_RELEASE, "true");
    }
    manifest.set(VERSION_ATTRIBUTE, crate::VERSION);

    // The JDK takes what a package's section lacks from the main one, which is the application's.
    let mut packages = packages(inputs, winners, moves);
    let has_own = packages.iter().any(|package| package.is_the_applications);
    for (slot, key) in KEYS.into_iter().enumerate() {
        let is_asked_for = settings
            .manifest
            .iter()
            .any(|(own, _)| own.eq_ignore_ascii_case(key));
        let is_lacking =
            |package: &Package| !package.is_the_applications && package.values[slot].is_none();
        if has_own && !is_asked_for && packages.iter().any(is_lacking) {
            manifest.remove(key);
        }
        let main = manifest.get(key);
        for value in packages.iter_mut().map(|package| &mut package.values[slot]) {
            *value = if *value == main {
                None
            } else {
                value.or(Some(""))
            };
        }
    }
    with_sections(&manifest, packages)
}

/// Each as the source of its first class describes it.
fn packages<'a>(inputs: &'a Inputs, winners: &'a Winners, moves: &'a [Moves]) -> Vec<Package<'a>> {
    let manifests = [&inputs.application.manifest]
        .into_iter()
        .chain(inputs.libraries.iter().map(|library| &library.manifest));
    let stated: Vec<(Values, HashMap<_, _>)> = manifests
        .map(|manifest| {
            let sections = manifest
                .sections
                .iter()
                .map(|section| (section[0].1.as_str(), section));
            (KEYS.map(|key| manifest.get(key)), sections.collect())
        })
        .collect();
    let base = |name| folder_of(versioned(name).map_or(name, |(_, base)| base));
    let (mut packages, mut seen) = (Vec::new(), HashSet::default());
    for (_, source, files) in winners.runs() {
        let Some(class) = files
            .iter()
            .map(|file| &file.name)
            .find(|name| name.ends_with(".class"))
        else {
            continue;
        };
        let name = base(class);
        if name.is_empty() || name.starts_with("META-INF/") || !seen.insert(name) {
            continue;
        }
        let (mut values, sections) = (stated[source].0, &stated[source].1);
        for (key, value) in sections
            .get(base(moves[source].old_name(class)))
            .copied()
            .into_iter()
            .flatten()
        {
            if let Some(slot) = KEYS
                .iter()
                .position(|known| known.eq_ignore_ascii_case(key))
            {
                values[slot] = Some(value);
            }
        }
        packages.push(Package {
            name,
            is_the_applications: source == 0,
            values,
        });
    }
    packages
}

/// Where not all fit, the packages nearest to the root do, which are the ones that get asked.
fn with_sections(manifest: &Manifest, mut packages: Vec<Package>) -> (Vec<u8>, Option<String>) {
    packages.retain(|package| package.values.iter().any(Option::is_some));
    let write = |packages: &[Package]| {
        let mut text = manifest.to_text();
        let fitting = packages.iter().take_while(|package| {
            let (start, values) = (text.len(), KEYS.into_iter().zip(package.values));
            let attributes = values.filter_map(|(key, value)| Some((key, value?)));
            Manifest::put_section(
                &mut text,
                [("Name", package.name)].into_iter().chain(attributes),
            );
            let fits = text.len() as u64 <= MAX_MANIFEST_BYTES;
            text.truncate(if fits { text.len() } else { start });
            fits
        });
        (packages.len() - fitting.count(), text.into_bytes())
    };
    if let (0, text) = write(&packages) {
        return (text, None);
    }
    packages.sort_by_key(|package| {
        (
            !package.is_the_applications,
            package.name.matches('/').count(),
        )
    });
    let (lost, text) = write(&packages);
    let note = format!(
        "The JDK limits a manifest's size, so the {lost} most deeply nested packages do not report their library's version"
    );
    (text, Some(note))
}
