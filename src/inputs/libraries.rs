//! Opens what the dependency lists name.

use std::collections::HashMap;
use std::path::Path;

use rayon::prelude::*;

use super::Remarks;
use super::application::is_absent_gradle_output;
use super::directory::{self, MemoryBudget};
use super::list::{self, Listed};
use crate::archive::{Entries, MANIFEST, Region, Scratch, ZIP_MAGIC};
use crate::classpath::{Library, Scope};
use crate::error::{Error, Result, in_order};
use crate::files;
use crate::files::{has_extension, is_jar, is_same};
use crate::packaged::Layout;
use crate::settings::Settings;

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
            Found::LeftOut(reason) => remarks.leave_out_library(&file_name(&item.path), reason),
            Found::NotAnArchive => {
                remarks.leave_out_library(&file_name(&item.path), "not a jar");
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
    // Also one that is left out is an input.
    let metadata = files::input(path);
    match item.declaration.scope {
        Scope::Test => return Ok(Found::LeftOut("in the test scope")),
        Scope::System if !settings.libraries.include_system_scope => {
            return Ok(Found::LeftOut("in the system scope"));
        }
        _ if has_extension(path, "pom") => return Ok(Found::LeftOut("a POM")),
        _ => {}
    }
    let metadata = metadata?;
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
    let name = name.file_name().and_then(|name| name.to_str());
    let name = name.ok_or_else(|| Error::misnamed(region.name(), "is not valid UTF-8"))?;
    let inspect = match settings.layout {
        Layout::Flat => Library::inspect_whole,
        _ => Library::inspect,
    };
    let library = inspect(region, name.to_owned(), &item.declaration)?;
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
        let mut files = directory::read(
            &item.path,
            settings.output.as_deref(),
            &MemoryBudget::default(),
            remarks,
        )?;
        let is_resources = item.declaration.coordinates.is_some()
            || item
                .path
                .iter()
                .nth_back(1)
                .is_some_and(|part| part == "resources");
        if !is_resources
            && files
                .iter()
                .any(|file| is_jar(&*file.name) && !file.name.contains('/'))
            && !files.iter().any(|file| file.name.ends_with(".class"))
        {
            let folder = item.path.display();
            return Err(Error::new(
                format!(
                    "{}: `{folder}` is a folder of jars, which a class path does not look into",
                    item.place
                ),
                format!(
                    "Write `{}` for its jars, or give `--classes` a folder of resources",
                    item.path.join("*").display()
                ),
            ));
        }
        files.sort_by_key(|file| &*file.name != MANIFEST);
        let mut entries = Entries::default();
        files.into_iter().try_for_each(|file| entries.add(file))?;
        let region = self.scratch.write_archive(
            &item.path.to_string_lossy(),
            &entries,
            settings.time.of_entries,
        )?;
        self.count += 1;
        // Numbered only afterwards, so that the number is not taken for a version.
        let mut library = Library::inspect(region, "classes.jar".to_owned(), &item.declaration)?;
        if item.declaration.coordinates.is_none() {
            library.file_name = format!("classes-{}.jar", self.count);
        }
        library.is_module = true;
        Ok(library)
    }
}
