//! The executable jar: launcher, classes, nested libraries and indexes, in Spring's order.

use super::launcher::Launcher;
use super::{Plan, generated, indexes, layers, library_names, manifest, placement};
use crate::archive::{Content, Entries, MANIFEST, NewEntry};
use crate::error::Result;
use crate::folders::{Folders, SIGNATURE_MARK};
use crate::inputs::{Inputs, Library};
use crate::settings::Settings;

pub fn plan(inputs: Inputs, settings: &Settings) -> Result<Plan> {
    let folders = &Folders::JAR;
    let named = settings
        .main_class
        .as_deref()
        .or(inputs.application.manifest.get("Main-Class"));
    let start_class = inputs.start_class(named.map(str::trim))?;
    let launcher = Launcher::choose(&inputs, &start_class)?;
    let manifest = manifest::for_nested(&inputs, folders, &launcher, &start_class, settings);
    let Inputs {
        mut application,
        libraries,
        boot_version,
        mut remarks,
        ..
    } = inputs;
    let libraries = library_names::make_unique(libraries, &mut remarks)?;
    generated::add_build_info(&mut application.files, settings, &mut remarks)?;

    let mut entries = Entries::default();
    entries.add(NewEntry::generated(MANIFEST, manifest.to_bytes())?)?;
    launcher.add_to(&mut entries)?;
    for file in application.files {
        if let Some(entry) = placement::place(file, folders, &mut remarks)? {
            entries.add(entry)?;
        }
    }
    // The launcher puts the classes on the class path where this entry stands.
    entries.add(NewEntry::new(folders.classes, Content::Directory)?)?;
    let paths: Vec<String> = libraries
        .iter()
        .map(|library| format!("{}{}", folders.libraries, library.file_name))
        .collect();
    for (path, library) in paths.iter().zip(&libraries) {
        entries.add(library_entry(path, library)?)?;
    }
    entries.add(NewEntry::generated(
        folders.classpath_index,
        indexes::classpath(&paths).into_bytes(),
    )?)?;
    generated::add_native_arguments(&mut entries, &libraries)?;
    if let Some(layering) = &settings.layering {
        let files = entries
            .iter()
            .filter(|entry| !entry.name.is_directory())
            .map(|entry| &*entry.name);
        let by_path = paths.iter().map(String::as_str).zip(&libraries).collect();
        let index = layers::index(
            layering,
            files.chain([folders.layers_index]),
            &by_path,
            &mut remarks,
        )?;
        entries.add(NewEntry::generated(
            folders.layers_index,
            index.into_bytes(),
        )?)?;
    }
    if libraries.iter().any(|library| library.is_signed) {
        entries.add(NewEntry::generated(SIGNATURE_MARK, Vec::new())?)?;
    }
    Ok(Plan {
        entries,
        start_class,
        boot_version,
        libraries,
        in_place: application.in_place,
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
