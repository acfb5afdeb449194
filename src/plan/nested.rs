//! The executable jar or war: launcher, classes, nested libraries and indexes, in Spring's order.

use std::collections::HashMap;

use super::launcher::Launcher;
use super::{
    generated, indexes, layers, library_names, manifest, micronaut, placement, sbom, tomcat,
};
use crate::archive::{Content, Entries, MANIFEST, NewEntry};
use crate::classpath::{Library, Scope};
use crate::error::Result;
use crate::inputs::Inputs;
use crate::packaged::{Folders, SIGNATURE_MARK};
use crate::settings::Settings;

/// Returns the entries and the start class.
pub fn plan(inputs: &mut Inputs, settings: &Settings) -> Result<(Entries, Option<String>)> {
    let folders = settings.layout.folders();
    let start_class = inputs.start_class(settings)?;
    let launcher = Launcher::choose(inputs, &start_class, settings)?;
    library_names::make_unique(&mut inputs.libraries, &mut inputs.remarks)?;
    micronaut::check_finds_its_beans(inputs, folders, &launcher)?;
    let is_provided = |library: &Library| {
        folders.is_war() && matches!(library.scope, Scope::Provided | Scope::System)
    };
    // The application's own libraries win, as they do in a container.
    inputs.libraries.sort_by_key(is_provided);
    for library in inputs
        .libraries
        .iter()
        .filter(|library| library.has_hidden_provider)
    {
        inputs.remarks.note(format!("`{}` has a provider that the JDK will not see in a nested jar; `bootpack check` says which", library.file_name));
    }
    if let Some(bom) = sbom::prepare(inputs, settings)? {
        sbom::add_to_nested(&bom, &mut inputs.application.files)?;
    }
    let manifest = manifest::for_nested(inputs, folders, &launcher, &start_class, settings)?;
    let Inputs {
        application,
        libraries,
        remarks,
        ..
    } = inputs;
    if folders.is_war() {
        tomcat::add_settings(&mut application.web_files)?;
    }

    let paths: Vec<String> = libraries
        .iter()
        .map(|library| {
            let folder = if is_provided(library) {
                Folders::PROVIDED
            } else {
                folders.libraries
            };
            format!("{folder}{}", library.file_name)
        })
        .collect();
    let by_path: HashMap<_, _> = paths.iter().map(String::as_str).zip(&*libraries).collect();

    let mut entries = Entries::default();
    entries.add(NewEntry::generated(MANIFEST, manifest.to_bytes())?)?;
    launcher.add_to(&mut entries)?;
    for mut entry in placement::place(application, folders, remarks)? {
        // The listed copy is the one that is stored, marked for unpacking and in list order.
        if let Some(library) = by_path.get(&*entry.name) {
            entry.check_same(&library_entry(&entry.name, library)?)?;
            continue;
        }
        if folders.is_war() {
            entry.time = tomcat::time_of(&entry, settings.time.of_entries)?;
        }
        entries.add(entry)?;
    }
    // The launcher puts the classes on the class path where this entry stands.
    entries.add(NewEntry::new(folders.classes, Content::Directory)?)?;
    for (path, library) in paths.iter().zip(&*libraries) {
        entries.add(library_entry(path, library)?)?;
    }
    entries.add(NewEntry::generated(
        folders.classpath_index,
        indexes::classpath(&paths).into_bytes(),
    )?)?;
    generated::add_native_arguments(&mut entries, libraries)?;
    if let Some(layering) = &settings.layering {
        let files = entries
            .iter()
            .filter(|entry| !entry.name.is_directory())
            .map(|entry| &*entry.name);
        let index = layers::index(
            layering,
            files.chain([folders.layers_index]),
            &by_path,
            remarks,
        )?;
        entries.add(NewEntry::generated(
            folders.layers_index,
            index.into_bytes(),
        )?)?;
    }
    if libraries.iter().any(|library| library.is_signed) {
        entries.add(NewEntry::generated(SIGNATURE_MARK, Vec::new())?)?;
    }
    Ok((entries, Some(start_class)))
}

fn library_entry(path: &str, library: &Library) -> Result<NewEntry> {
    let mut entry = NewEntry::new(path, Content::Stored(library.region.clone()))?;
    if library.unpack {
        // The one form that every Spring loader reads too.
        entry.comment = format!("UNPACK:{}", library.region.digest::<sha1::Sha1>()?).into();
    }
    Ok(entry)
}
