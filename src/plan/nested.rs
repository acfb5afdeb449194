//! The executable jar: launcher, classes, nested libraries and indexes, in Spring's order.

use super::launcher::Launcher;
use super::placement::{self, CLASSES, CLASSPATH_INDEX, LAYERS_INDEX, LIBRARIES};
use super::{PackedLibrary, Plan, indexes, layers, library_names, manifest};
use crate::archive::{Content, Entries, MANIFEST, NewEntry};
use crate::error::Result;
use crate::inputs::{Inputs, Library};
use crate::settings::Settings;

/// Oracle's JDK trusts a signed crypto provider only if the jar around it looks signed too.
const SIGNATURE_MARK: &str = "META-INF/BOOT.SF";

pub fn plan(inputs: Inputs, settings: &Settings) -> Result<Plan> {
    let named = settings
        .main_class
        .as_deref()
        .or(inputs.application.manifest.get("Main-Class"));
    let start_class = inputs.start_class(named.map(str::trim))?;
    let boot_version = settings
        .boot_version
        .clone()
        .or_else(|| boot_version_of(&inputs.libraries));
    let launcher = Launcher::choose(&inputs, &start_class, boot_version.as_deref())?;
    let Inputs {
        application,
        libraries,
        mut remarks,
        ..
    } = inputs;
    let libraries = library_names::make_unique(libraries, &mut remarks)?;
    let manifest = manifest::for_nested(
        &application,
        &launcher,
        &start_class,
        boot_version.as_deref(),
        settings,
    );

    let mut entries = Entries::default();
    entries.add(NewEntry::generated(MANIFEST, manifest.to_bytes())?)?;
    launcher.add_to(&mut entries)?;
    for file in application.files {
        if let Some(entry) = placement::place(file, &mut remarks)? {
            entries.add(entry)?;
        }
    }
    // The launcher puts the classes on the class path where this entry stands.
    entries.add(NewEntry::new(CLASSES, Content::Directory)?)?;
    let paths: Vec<String> = libraries
        .iter()
        .map(|library| format!("{LIBRARIES}{}", library.file_name))
        .collect();
    for (path, library) in paths.iter().zip(&libraries) {
        entries.add(library_entry(path, library)?)?;
    }
    entries.add(NewEntry::generated(
        CLASSPATH_INDEX,
        indexes::classpath(&paths).into_bytes(),
    )?)?;
    if settings.layered {
        let files = entries
            .iter()
            .filter(|entry| !entry.name.is_directory())
            .map(|entry| &*entry.name);
        let layered = layers::assign(
            files.chain([LAYERS_INDEX]),
            paths.iter().map(String::as_str).zip(&libraries),
        );
        let index = indexes::layers(&layers::DEFAULT_ORDER, layered);
        entries.add(NewEntry::generated(LAYERS_INDEX, index.into_bytes())?)?;
    }
    if libraries.iter().any(|library| library.is_signed) {
        entries.add(NewEntry::generated(SIGNATURE_MARK, Vec::new())?)?;
    }
    Ok(Plan {
        entries,
        start_class,
        boot_version,
        libraries: libraries
            .into_iter()
            .map(|library| PackedLibrary {
                source: library.region.name().to_owned(),
                name: library.file_name,
            })
            .collect(),
        remarks,
    })
}

fn library_entry(path: &str, library: &Library) -> Result<NewEntry> {
    let mut entry = NewEntry::new(path, Content::Stored(library.region.clone()))?;
    if library.unpack {
        // The one form that every Spring loader reads too.
        entry.comment = format!("UNPACK:{}", library.region.digest::<sha1::Sha1>()?);
    }
    Ok(entry)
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
