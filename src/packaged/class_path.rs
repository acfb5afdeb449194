//! The class path of a packaged application, in the order in which the JVM would search it.

use std::sync::Arc;

use rayon::prelude::*;

use super::provenance::Provenance;
use super::{Packaged, Part};
use crate::archive::{Entry, Zip, file_name};
use crate::classpath::{BootVersion, ClassPath, Library, Root};
use crate::error::{Error, Result, in_order};

pub struct Opened {
    pub class_path: ClassPath,
    /// Each library's, in order.
    pub zips: Vec<Arc<Zip>>,
    /// The file names of the libraries that cannot be opened, and why.
    pub broken: Vec<(String, Error)>,
}

impl Packaged {
    /// Fails if a library cannot be opened.
    pub fn class_path(&self) -> Result<ClassPath> {
        let mut opened = self.open_libraries()?;
        opened
            .broken
            .pop()
            .map_or(Ok(opened.class_path), |(_, error)| Err(error))
    }

    pub fn open_libraries(&self) -> Result<Opened> {
        if let Some(provenance) = self.provenance() {
            return Ok(Opened {
                class_path: ClassPath::new(self.flattened_roots(&provenance)),
                zips: Vec::new(),
                broken: Vec::new(),
            });
        }
        let folder = self.kind.folders().map_or("", |folders| folders.classes);
        let [mut root, mut classes] = ["the archive's root", folder]
            .map(|label| Root::new(label, &self.manifest, Vec::new()));
        let (mut libraries, mut before_classes) = (Vec::new(), None);
        for (index, entry) in self.zip.entries.iter().enumerate() {
            match self.part_of(&entry.name) {
                Part::Classes(name) => {
                    before_classes.get_or_insert(libraries.len());
                    classes.add(name, &self.zip, index);
                }
                Part::Library if !entry.is_directory() => libraries.push(entry),
                _ => root.add(&entry.name, &self.zip, index),
            }
        }
        let opened = in_order(libraries.par_iter().map(|entry| {
            let opened = self.library(entry)?;
            Ok(opened.map(|(library, zip)| {
                let root = Root::of_library(library.clone(), &zip);
                let is_in_place = self.kind.is_nested() && !entry.is_marked_to_unpack();
                (
                    if is_in_place {
                        root.under_launcher(&library.manifest)
                    } else {
                        root
                    },
                    zip,
                )
            }))
        }))?;
        // The JVM's own loader is asked first, and it sees the root.
        let (mut roots, mut zips, mut broken) = (vec![root], Vec::new(), Vec::new());
        let mut classes = before_classes.map(|_| classes);
        for (position, (entry, opened)) in libraries.iter().zip(opened).enumerate() {
            roots.extend(classes.take_if(|_| before_classes == Some(position)));
            match opened {
                Ok((root, zip)) => {
                    roots.push(root);
                    zips.push(zip);
                }
                Err(error) if entry.name.ends_with(".jar") => {
                    broken.push((file_name(&entry.name).to_owned(), error))
                }
                // The launcher passes over a stray file too.
                Err(_) => {}
            }
        }
        roots.extend(classes);
        Ok(Opened {
            class_path: ClassPath::new(roots),
            zips,
            broken,
        })
    }

    /// The position of the application's own classes on its class path.
    pub fn application_root(&self, class_path: &ClassPath) -> Option<usize> {
        let own = |root: &Root| {
            self.kind
                .folders()
                .is_none_or(|folders| root.label == folders.classes)
        };
        class_path.roots().iter().position(own)
    }

    /// What is left of each source of a flat jar. Of a library's region, only the name and the size hold.
    fn flattened_roots(&self, provenance: &Provenance) -> Vec<Root> {
        let sources = provenance.sources.iter();
        let mut roots: Vec<_> = sources
            .map(|source| Root::new(&source.name, &self.manifest, Vec::new()))
            .collect();
        let (source_of, mut sizes) = (provenance.finder(), vec![0; roots.len()]);
        for (index, entry) in self.zip.entries.iter().enumerate() {
            let source = source_of(&entry.name);
            roots[source].add(&entry.name, &self.zip, index);
            sizes[source] += entry.packed_size;
        }
        for ((root, source), size) in roots.iter_mut().zip(&provenance.sources).zip(sizes) {
            let whole = &self.zip.region;
            let region = whole.slice(
                &format!("{}!/{}", self.name(), source.name),
                0,
                size.min(whole.size()),
            );
            root.library = source
                .identity
                .clone()
                .map(|identity| Library::known_as(identity, source.name.clone(), region));
        }
        roots
    }

    /// The outer error must end the command; the inner one says why the entry is no library.
    pub fn library(&self, entry: &Entry) -> Result<Result<(Library, Arc<Zip>)>> {
        Ok(self.nested.open(&self.zip, entry, 0)?.and_then(|zip| {
            let name = file_name(&entry.name).to_owned();
            Ok((
                Library::describe(&zip, name, &Default::default())?,
                Arc::new(zip),
            ))
        }))
    }

    /// The entry that holds one of its libraries.
    pub fn path_of<'a>(&self, library: &'a Library) -> &'a str {
        &library.region.name()[self.name().len() + "!/".len()..]
    }

    /// From the manifest, or else from Boot's own jar.
    pub fn boot_version(&self) -> Result<BootVersion> {
        Ok(match self.manifest.get("Spring-Boot-Version") {
            None => BootVersion::of(
                self.open_libraries()?
                    .class_path
                    .libraries()
                    .map(|(_, library)| library),
            ),
            stated => BootVersion::parse(stated.map(str::trim)),
        })
    }
}
