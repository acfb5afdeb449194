//! Opens what the dependency lists name.

use std::collections::HashMap;
use std::path::Path;

use rayon::prelude::*;

use super::application::is_absent_gradle_output;
use super::list::{self, Listed, Scope};
use super::list_paths::{has_extension, is_jar};
use super::tree::{self, Allowance};
use super::{Library, Remarks, is_same, refuse_to_overwrite};
use crate::archive::{Entries, MANIFEST, Region, Scratch, ZIP_MAGIC};
use crate::error::{IoContext, Result, in_order};
use crate::settings::{Layout, ListSource, Settings};

enum Found {
    Jar(Box<Library>),
    Directory,
    /// Also given as `--classes`.
    Application,
    LeftOut(&'static str),
    NotAnArchive,
}

pub fn load(settings: &Settings, remarks: &mut Remarks) -> Result<Vec<Library>> {
    let mut listed = Vec::new();
    let sources = settings.lists.iter().map(|source| (source, false));
    for (source, is_provided) in
        sources.chain(settings.provided.iter().map(|source| (source, true)))
    {
        if let ListSource::File(path) = source {
            refuse_to_overwrite(path, "dependency list", settings)?;
        }
        let items = list::read(source, settings.output.as_deref(), remarks)?;
        if is_provided {
            add_provided(&mut listed, items);
        } else {
            listed.extend(items);
        }
    }
    listed.retain(|item| !is_absent_gradle_output(&item.path, remarks));
    let found = in_order(
        listed
            .par_iter()
            .map(|item| examine(item, settings).map_err(|error| error.at(&item.place))),
    )?;
    let mut directories = DirectoryJars::default();
    let mut libraries = Vec::new();
    for (item, found) in listed.iter().zip(found) {
        match found {
            Found::Jar(library) => libraries.push(*library),
            Found::Directory => libraries.push(directories.pack(item, settings, remarks)?),
            Found::Application => {}
            Found::LeftOut(reason) => remarks.leave_out(file_name(&item.path), reason),
            Found::NotAnArchive => {
                remarks.leave_out(file_name(&item.path), "not a jar");
                remarks.note(format!(
                    "`{}` is not a jar, and is left out",
                    item.path.display()
                ));
            }
        }
    }
    Ok(libraries)
}

/// Gradle's run-time class path holds the provided libraries too.
fn add_provided(listed: &mut Vec<Listed>, provided: Vec<Listed>) {
    let real = |item: &Listed| item.path.canonicalize().unwrap_or(item.path.clone());
    let mut positions: HashMap<_, _> = listed.iter().map(real).zip(0..).collect();
    for item in provided
        .into_iter()
        .filter(|item| item.declaration.scope != Scope::Test)
    {
        let position = *positions.entry(real(&item)).or_insert_with(|| {
            listed.push(item);
            listed.len() - 1
        });
        listed[position].declaration.scope = Scope::Provided;
    }
}

/// The `spring-boot-loader` jar to inject, if any.
pub fn loader(
    settings: &Settings,
    libraries: &[Library],
    remarks: &mut Remarks,
) -> Result<Option<Library>> {
    if let Some(path) = &settings.loader {
        return Library::inspect(Region::file(path)?, file_name(path), &Default::default())
            .map(Some);
    }
    // Such an application uses Spring's loader classes, and ours of the same names would hide them.
    let is_loader = |library: &&Library| {
        ["spring-boot-loader", "spring-boot-loader-classic"]
            .iter()
            .any(|name| library.identity.is_boot(name))
    };
    let own = libraries
        .iter()
        .find(is_loader)
        .filter(|_| settings.layout != Layout::Flat);
    if let Some(library) = own {
        remarks.note(format!(
            "The application depends on `{}`, so that loader replaces bootpack's launcher",
            library.file_name
        ));
    }
    Ok(own.cloned())
}

fn examine(item: &Listed, settings: &Settings) -> Result<Found> {
    let path = &item.path;
    if settings
        .classes
        .iter()
        .any(|classes| is_same(classes, path))
    {
        return Ok(Found::Application);
    }
    refuse_to_overwrite(path, "library", settings)?;
    match item.declaration.scope {
        Scope::Test => return Ok(Found::LeftOut("in the test scope")),
        Scope::System if !settings.libraries.include_system_scope => {
            return Ok(Found::LeftOut("in the system scope"));
        }
        _ if has_extension(path, "pom") => return Ok(Found::LeftOut("a POM")),
        _ => {}
    }
    let metadata = path.metadata().reading(path)?;
    if metadata.is_dir() {
        return Ok(Found::Directory);
    }
    let region = Region::file_with(path, &metadata)?;
    if !is_jar(path) && !region.starts_with(ZIP_MAGIC)? {
        return Ok(Found::NotAnArchive);
    }
    // Servers look for `.jar` in lower case.
    let name = if is_jar(path) {
        path.with_extension("jar")
    } else {
        path.clone()
    };
    let library = Library::inspect(region, file_name(&name), &item.declaration)?;
    Ok(Found::Jar(Box::new(library)))
}

fn file_name(path: &Path) -> String {
    path.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}

/// Makes a nested jar of each directory in a list. Without coordinates they are numbered, since a
/// directory's own name depends on where the project lies.
#[derive(Default)]
struct DirectoryJars {
    scratch: Scratch,
    count: usize,
}

impl DirectoryJars {
    fn pack(
        &mut self,
        item: &Listed,
        settings: &Settings,
        remarks: &mut Remarks,
    ) -> Result<Library> {
        let mut files = tree::read(
            &item.path,
            settings.output.as_deref(),
            &Allowance::default(),
            remarks,
        )?;
        files.sort_by_key(|file| &*file.name != MANIFEST);
        let mut entries = Entries::default();
        files.into_iter().try_for_each(|file| entries.add(file))?;
        let region = self.scratch.write_archive(
            &item.path.to_string_lossy(),
            &entries,
            settings.time.of_entries,
        )?;
        self.count += 1;
        let mut library = Library::inspect(
            region,
            format!("classes-{}.jar", self.count),
            &item.declaration,
        )?;
        library.is_module = true;
        Ok(library)
    }
}
