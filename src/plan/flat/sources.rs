//! The application and each library as a list of files, relocated.

mod texts;

use std::collections::BTreeMap;
use std::sync::Arc;

use foldhash::HashMap;
use rayon::prelude::*;

use crate::archive::{
    Content, Entries, EntryName, Manifest, NewEntry, Readers, Region, Scratch, Zip, is_manifest,
};
use crate::classfile::{self, Hazard, Relocator};
use crate::error::{Error, Result, in_order};
use crate::folders::{file_name, versioned};
use crate::inputs::{Application, Library, Remarks, select};
use crate::settings::Settings;
use crate::text::some_of;

const FILES_PER_TASK: usize = 32;

pub struct Source {
    pub label: String,
    pub relocator: Relocator,
    pub is_multi_release: bool,
    /// For each file that was moved, the name that it had.
    old_names: HashMap<EntryName, EntryName>,
}

/// In class-path order, the application and then the libraries; and the files of each.
pub fn open(
    application: Application,
    manifest: &Manifest,
    libraries: &[Library],
    settings: &Settings,
    remarks: &mut Remarks,
) -> Result<(Vec<Source>, Vec<Vec<NewEntry>>)> {
    let mut sources = vec![Source::new("the application", manifest)];
    let mut files = vec![application.files];
    for (library, (listed, misnamed)) in libraries
        .iter()
        .zip(in_order(libraries.par_iter().map(list))?)
    {
        for name in misnamed {
            remarks.leave_out(
                format!("{}!/{name}", library.region.name()),
                "a name that no class loader would ask for",
            );
        }
        sources.push(Source::new(&library.file_name, &library.manifest));
        files.push(listed);
    }
    for pattern in &settings.flat.exclude {
        let known = remarks.left_out.len();
        for file in files
            .iter_mut()
            .flat_map(|files| files.extract_if(.., |file| pattern.is_match(&*file.name)))
            .filter(|file| !file.name.is_directory())
        {
            remarks.leave_out(file.content.origin(), "excluded");
        }
        if remarks.left_out.len() == known {
            remarks.note(format!(
                "`--exclude-entry {}` matches no file",
                pattern.glob()
            ));
        }
    }
    relocate(&mut sources, &mut files, libraries, settings, remarks)?;
    Ok((sources, files))
}

fn relocate(
    sources: &mut [Source],
    files: &mut [Vec<NewEntry>],
    libraries: &[Library],
    settings: &Settings,
    remarks: &mut Remarks,
) -> Result<()> {
    // Of two rules for one package the first counts, which must be the one that names the library.
    let mut relocations: Vec<_> = settings.flat.relocations.iter().collect();
    relocations.sort_by_key(|relocation| relocation.libraries.is_empty());
    let mut targets = HashMap::default();
    for relocation in relocations {
        let chosen = select(libraries, &relocation.libraries, "libraries =", remarks);
        let chosen = [false].into_iter().chain(chosen).enumerate();
        for (source, (position, is_chosen)) in sources.iter_mut().zip(chosen) {
            if is_chosen || relocation.libraries.is_empty() {
                if let Some(other) =
                    targets.insert((position, is_chosen, &relocation.from), &relocation.to)
                    && *other != relocation.to
                {
                    return Err(Error::new(
                        format!(
                            "In {}, `{}` would move to both `{other}` and `{}`",
                            source.label, relocation.from, relocation.to
                        ),
                        "Keep one relocation, or give each its own `libraries`",
                    ));
                }
                source
                    .relocator
                    .add(&relocation.from, &relocation.to, relocation.in_strings);
            }
        }
    }
    let scratch = Scratch::default();
    for (source, files) in sources
        .iter_mut()
        .zip(&mut *files)
        .filter(|(source, _)| !source.relocator.is_empty())
    {
        source.relocate_classes(files, &scratch, settings, remarks)?;
        source.relocate_names(files)?;
    }
    texts::relocate(sources, files, &settings.flat, remarks)?;
    for relocation in &settings.flat.relocations {
        let folder = relocation.from.replace('.', "/");
        if !sources
            .iter()
            .flat_map(|source| source.old_names.values())
            .any(|name| name.contains(&folder))
        {
            remarks.note(format!(
                "The relocation of `{}` moves no file",
                relocation.from
            ));
        }
    }
    Ok(())
}

/// The entries, and the names of those that cannot be in an archive.
fn list(library: &Library) -> Result<(Vec<NewEntry>, Vec<String>)> {
    let zip = Arc::new(Zip::skim(&library.region, |name| {
        name != b"/" && !is_manifest(name)
    })?);
    let (mut files, mut misnamed) = (Vec::with_capacity(zip.entries.len()), Vec::new());
    for (index, entry) in zip.entries.iter().enumerate() {
        match NewEntry::copy(&entry.name, &zip, index) {
            Ok(file) => files.push(file),
            Err(_) => misnamed.push(entry.name.to_string()),
        }
    }
    Ok((files, misnamed))
}

impl Source {
    fn new(label: &str, manifest: &Manifest) -> Self {
        Self {
            label: label.to_owned(),
            relocator: Relocator::default(),
            old_names: HashMap::default(),
            is_multi_release: manifest
                .get("Multi-Release")
                .is_some_and(|value| value.trim().eq_ignore_ascii_case("true")),
        }
    }

    pub fn old_name<'a>(&'a self, name: &'a EntryName) -> &'a EntryName {
        self.old_names.get(name).unwrap_or(name)
    }

    /// The changed classes go to a scratch archive, so that memory holds those of one jar at most.
    fn relocate_classes(
        &self,
        files: &mut [NewEntry],
        scratch: &Scratch,
        settings: &Settings,
        remarks: &mut Remarks,
    ) -> Result<()> {
        let tasks = files
            .par_chunks(FILES_PER_TASK)
            .enumerate()
            .map(|(task, files)| {
                let (mut readers, mut changed) = (Readers::default(), Vec::new());
                for (index, entry) in (task * FILES_PER_TASK..).zip(files) {
                    if entry.name.ends_with(".class")
                        && file_name(&entry.name) != "module-info.class"
                    {
                        let relocated = classfile::relocate(
                            &entry.content.read_with(&mut readers)?,
                            &self.relocator,
                        );
                        changed.extend(
                            relocated
                                .map_err(|_| malformed(entry))?
                                .map(|class| (index, class)),
                        );
                    }
                }
                Ok(changed)
            });
        let mut hazards: BTreeMap<Hazard, Vec<&str>> = BTreeMap::new();
        let (mut entries, mut indexes) = (Entries::default(), Vec::new());
        for (index, class) in in_order(tasks)?.into_iter().flatten() {
            for hazard in class.hazards {
                hazards.entry(hazard).or_default().push(&files[index].name);
            }
            entries.add(NewEntry::new(
                index.to_string(),
                Content::Deflated(Region::memory("", class.bytes)),
            )?)?;
            indexes.push(index);
        }
        for (hazard, classes) in hazards {
            remarks.note(format!(
                "In {}, {}: {}",
                self.label,
                describe(hazard),
                // In a Kotlin library that is nearly every class; the others each need a look.
                match hazard {
                    Hazard::KotlinMetadata => some_of(classes),
                    _ => classes.join(", "),
                }
            ));
        }
        if indexes.is_empty() {
            return Ok(());
        }
        let mut zip = Zip::skim(
            &scratch.write_archive(&self.label, &entries, settings.time.of_entries)?,
            |_| true,
        )?;
        // For messages.
        for (entry, &index) in zip.entries.iter_mut().zip(&indexes) {
            entry.name = (*files[index].name).into();
        }
        let zip = Arc::new(zip);
        for (position, index) in indexes.into_iter().enumerate() {
            files[index].content = Content::Copied(Arc::clone(&zip), position);
        }
        Ok(())
    }

    fn relocate_names(&mut self, files: &mut [NewEntry]) -> Result<()> {
        let mut taken: HashMap<EntryName, NewEntry> = HashMap::default();
        for file in files {
            let original = file.clone();
            if let Some(name) = self.relocated_name(&file.name) {
                *file = NewEntry::new(name, file.content.clone())?;
                self.old_names
                    .insert(file.name.clone(), original.name.clone());
            }
            if let Some(other) = taken.insert(file.name.clone(), original.clone())
                && other.name != original.name
                && !file.name.is_directory()
            {
                return Err(collision(
                    &NewEntry::named(file.name.clone(), other.content),
                    file,
                ));
            }
        }
        Ok(())
    }

    fn relocated_name(&self, name: &str) -> Option<String> {
        let named_after_class = ["META-INF/services/", "META-INF/spring/"]
            .iter()
            .find_map(|folder| name.strip_prefix(folder));
        let tail = named_after_class
            .or(versioned(name).map(|(_, base)| base))
            .unwrap_or(name);
        let moved = if named_after_class.is_some() {
            self.relocator.name(tail)
        } else {
            self.relocator.path(tail)
        };
        Some(format!("{}{}", &name[..name.len() - tail.len()], moved?))
    }
}

pub fn collision(first: &NewEntry, second: &NewEntry) -> Error {
    let origins = [first, second].map(|entry| entry.content.origin());
    Error::new(
        format!(
            "Relocation would give two files the name `{}`\n  {}",
            first.name,
            origins.join("\n  ")
        ),
        "Relocate to a package that nothing else uses",
    )
}

fn describe(hazard: Hazard) -> &'static str {
    match hazard {
        Hazard::NativeMethods => {
            "relocated native methods will not find their JNI symbols, which keep the old names"
        }
        Hazard::KotlinMetadata => {
            "Kotlin metadata may keep old names, which Kotlin reflection and the Kotlin compiler read"
        }
        Hazard::StringSwitch => {
            "a switch on a relocated string has a shape that cannot be rewritten, so its relocated labels will not match"
        }
    }
}

fn malformed(entry: &NewEntry) -> Error {
    Error::new(
        format!(
            "`{}` is not a class file that can be relocated: it is malformed, too new or too large",
            entry.content.origin()
        ),
        format!(
            "Fetch the library again, or leave the file out with `--exclude-entry '{}'`",
            entry.name
        ),
    )
}
