//! Reads an application that comes as a jar or war, plain or already packed.

use std::path::Path;
use std::sync::Arc;

use super::list_paths::has_extension;
use super::{InputFile, Remarks};
use crate::archive::{Content, Manifest, NewEntry, Region, Zip, is_manifest};
use crate::error::{Error, Result};
use crate::folders::{Folders, NATIVE_ARGUMENTS, NATIVE_EXCLUSION, is_packed, remove_launcher};
use crate::settings::Settings;

pub struct ApplicationJar {
    /// Without the manifest.
    pub files: Vec<InputFile>,
    pub manifest: Manifest,
    pub was_packed: bool,
    /// The files then keep their names in the war.
    pub is_war: bool,
}

impl ApplicationJar {
    pub fn read(path: &Path, settings: &Settings, remarks: &mut Remarks) -> Result<Self> {
        let zip = Arc::new(Zip::skim(&Region::file(path)?, |name| name != b"/")?);
        let mut manifest = zip.manifest()?;
        let folders = Folders::of(&zip, &manifest);
        let is_war = folders.is_some_and(Folders::is_war);
        let folders = folders.filter(|_| is_packed(&manifest));
        if let Some(folders) = folders {
            report_old_libraries(&zip, folders, settings, remarks)?;
            restore(&mut manifest, folders);
        }
        let mut files = Vec::with_capacity(zip.entries.len());
        for (index, entry) in zip.entries.iter().enumerate() {
            let name = folders.map_or(Some(&*entry.name), |folders| {
                folders.unpacked_name(&entry.name)
            });
            let is_own_argfile = &*entry.name == NATIVE_ARGUMENTS
                && !zip
                    .reader()?
                    .read(entry)?
                    .starts_with(NATIVE_EXCLUSION.as_bytes());
            let name = name.or(is_own_argfile.then_some(NATIVE_ARGUMENTS));
            if let Some(name) = name.filter(|name| !is_manifest(name.as_bytes())) {
                files.push(stored_if_archive(
                    NewEntry::copy(name, &zip, index)?,
                    entry.is_stored() || is_war,
                )?);
            }
        }
        Ok(Self {
            files,
            manifest,
            was_packed: folders.is_some(),
            is_war,
        })
    }
}

fn report_old_libraries(
    zip: &Zip,
    folders: &Folders,
    settings: &Settings,
    remarks: &mut Remarks,
) -> Result<()> {
    let name = zip.region.name();
    let has_libraries = zip
        .entries
        .iter()
        .any(|entry| folders.is_library(&entry.name));
    if has_libraries && settings.lists.is_empty() {
        return Err(Error::new(
            format!(
                "`{name}` is already packed, and packing it again without a list would lose its libraries"
            ),
            "Give the libraries with `--deps`",
        ));
    }
    remarks.note(format!("`{name}` is already packed: only its application is taken, and the libraries come from the list"));
    Ok(())
}

/// Undoes what packing did to the manifest.
fn restore(manifest: &mut Manifest, folders: &Folders) {
    remove_launcher(manifest, folders);
    let added = [
        "Spring-Boot-Version",
        "Sbom-Location",
        "Sbom-Format",
        crate::VERSION_ATTRIBUTE,
    ];
    for key in added {
        manifest.remove(key);
    }
}

/// Spring's loader opens a jar inside the archive only if it is stored.
fn stored_if_archive(mut file: InputFile, is_stored: bool) -> Result<InputFile> {
    let is_named = |extension| has_extension(Path::new(&*file.name), extension);
    if !is_stored && !file.name.is_directory() && ["jar", "war", "zip"].into_iter().any(is_named) {
        let bytes = file.content.read()?.into_owned();
        file.content = Content::Stored(Region::memory(&file.content.origin(), bytes));
    }
    Ok(file)
}
