//! The class path of a packaged application, in the order in which the JVM would search it.

use std::sync::Arc;

use rayon::prelude::*;

use super::Packaged;
use crate::archive::{Entry, Zip};
use crate::classfile::{Class, ClassPath};
use crate::error::{Error, Result, in_order};
use crate::folders::{file_name, versioned};
use crate::inputs::Library;

/// The archive's root, its classes folder, or a library.
pub struct Root {
    /// The folder or entry in the archive; empty for the archive's root.
    pub path: String,
    pub zip: Arc<Zip>,
    pub library: Option<Library>,
    pub is_multi_release: bool,
    members: Vec<usize>,
    prefix_len: usize,
}

impl Root {
    pub fn label(&self) -> &str {
        match &self.library {
            Some(library) => &library.file_name,
            None if self.path.is_empty() => "the archive's root",
            None => &self.path,
        }
    }

    /// Each entry under its name on the class path.
    pub fn entries(&self) -> impl Iterator<Item = (&str, &Entry)> {
        let entries = self.members.iter().map(|&index| &self.zip.entries[index]);
        entries.map(|entry| (&entry.name[self.prefix_len..], entry))
    }

    /// The classes that every Java version sees.
    pub fn classes(&self) -> impl Iterator<Item = (&str, &Entry)> {
        self.entries().filter(|(name, _)| is_base_class(name))
    }
}

fn is_base_class(name: &str) -> bool {
    name.ends_with(".class")
        && !name.starts_with("META-INF/")
        && file_name(name) != "module-info.class"
}

/// An entry that answers to a name.
pub struct Supplier<'a> {
    pub root: &'a Root,
    pub entry: &'a Entry,
    /// The Java version from which it applies, for a versioned entry.
    pub since: Option<u16>,
}

pub struct Roots {
    pub list: Vec<Root>,
    /// The libraries that cannot be opened, and why.
    pub broken: Vec<(String, Error)>,
}

impl Packaged {
    pub fn roots(&self) -> Result<Roots> {
        let entries = &self.zip.entries;
        let classes = self.folders.map(|folders| folders.classes);
        let in_classes =
            |entry: &Entry| classes.is_some_and(|folder| entry.name.starts_with(folder));
        let own = |path: &str, holds: &dyn Fn(&Entry) -> bool| Root {
            path: path.to_owned(),
            zip: Arc::clone(&self.zip),
            library: None,
            is_multi_release: self.manifest.get("Multi-Release").is_some(),
            members: (0..entries.len())
                .filter(|&index| holds(&entries[index]))
                .collect(),
            prefix_len: path.len(),
        };
        // The JVM's own loader is asked first, and it sees the root.
        let mut roots = Roots {
            list: vec![own("", &|entry| {
                !in_classes(entry) && !self.is_library(&entry.name)
            })],
            broken: Vec::new(),
        };
        let libraries: Vec<_> = self.libraries().collect();
        let opened = in_order(libraries.par_iter().map(|entry| {
            self.unpacking
                .open(&self.zip, entry, 0)
                .map(|zip| library_root(entry, zip?))
        }))?;
        let mut opened = opened.into_iter();
        let mut classes = classes.map(|folder| own(folder, &in_classes));
        for entry in entries {
            roots.list.extend(classes.take_if(|_| in_classes(entry)));
            if self.is_library(&entry.name) {
                match opened.next().expect("one for each library") {
                    Ok(root) => roots.list.push(root),
                    Err(error) if entry.name.ends_with(".jar") => {
                        roots.broken.push((entry.name.clone(), error))
                    }
                    // The launcher passes over a stray file too.
                    Err(_) => {}
                }
            }
        }
        Ok(roots)
    }
}

fn library_root(entry: &Entry, zip: Zip) -> Result<Root> {
    let library = Library::describe(&zip, file_name(&entry.name).to_owned(), &Default::default())?;
    Ok(Root {
        path: entry.name.clone(),
        is_multi_release: library.manifest.get("Multi-Release").is_some(),
        library: Some(library),
        members: (0..zip.entries.len()).collect(),
        prefix_len: 0,
        zip: Arc::new(zip),
    })
}

impl Roots {
    /// Fails if a library cannot be opened.
    pub fn whole(mut self) -> Result<Self> {
        self.broken.pop().map_or(Ok(self), |(_, error)| Err(error))
    }

    pub fn libraries(&self) -> impl Iterator<Item = (&Root, &Library)> {
        self.list
            .iter()
            .filter_map(|root| Some((root, root.library.as_ref()?)))
    }

    /// All that supply a resource, the winner on the newest Java first.
    pub fn suppliers(&self, wanted: &str) -> Vec<Supplier<'_>> {
        let mut suppliers = Vec::new();
        for root in &self.list {
            let start = suppliers.len();
            for (name, entry) in root.entries() {
                let since = versioned(name)
                    .filter(|(_, base)| root.is_multi_release && *base == wanted)
                    .map(|(java, _)| java);
                if since.is_some() || name == wanted || name.strip_suffix('/') == Some(wanted) {
                    suppliers.push(Supplier { root, entry, since });
                }
            }
            suppliers[start..].sort_by_key(|supplier| supplier.since);
            suppliers[start..].reverse();
        }
        suppliers
    }
}

impl ClassPath for Roots {
    fn class_bytes(&self, name: &str) -> Result<Option<Vec<u8>>> {
        let winner = self.suppliers(&Class::path_of(name)).into_iter().next();
        winner
            .map(|Supplier { root, entry, .. }| root.zip.reader()?.read(entry))
            .transpose()
    }
}
