//! Who supplies a name.

use std::cmp::Reverse;
use std::hash::BuildHasher;
use std::sync::OnceLock;

use hashbrown::hash_table::{Entry, HashTable};
use rayon::prelude::*;

use super::{Clash, Library, Root, is_class};
use crate::archive::{NewEntry, file_name};
use crate::classfile::{Class, Classes};
use crate::error::Result;

/// The positions of a root, and of a file in it.
type FileId = (u32, u32);

/// Links the files with one name into a list, in class-path order. It copies no name, and so is small.
struct Index {
    hasher: foldhash::fast::RandomState,
    firsts: HashTable<FileId>,
    /// By root and file.
    links: Vec<Vec<Link>>,
}

#[derive(Clone, Copy)]
struct Link {
    hash: u64,
    is_first: bool,
    next: Option<FileId>,
}

pub struct ClassPath {
    roots: Vec<Root>,
    /// Made when it is first needed.
    index: OnceLock<Index>,
}

/// A file that answers to a name.
#[derive(Clone, Copy)]
pub struct Supplier<'a> {
    /// That of the root.
    pub position: usize,
    pub root: &'a Root,
    pub file: &'a NewEntry,
    /// The Java version from which it applies, for a versioned file.
    pub since: Option<u16>,
    order: u32,
}

impl<'a> Supplier<'a> {
    /// The one that it answers to.
    pub fn name(&self) -> &'a str {
        self.root.answers(&self.file.name).0
    }

    /// The lowest wins on the newest Java. Of two entries with one name, the JDK reads the last.
    pub fn rank(&self) -> impl Ord + use<> {
        (self.position, Reverse((self.since, self.order)))
    }

    /// Whether this one is found first on every Java that would see the other.
    pub fn hides(&self, other: &Self) -> bool {
        self.position < other.position && self.since <= other.since
    }
}

impl ClassPath {
    /// In the order in which the JVM searches them.
    pub fn new(roots: Vec<Root>) -> Self {
        Self {
            roots,
            index: OnceLock::new(),
        }
    }

    pub fn roots(&self) -> &[Root] {
        &self.roots
    }

    pub fn into_roots(self) -> Vec<Root> {
        self.roots
    }

    pub fn libraries(&self) -> impl Iterator<Item = (&Root, &Library)> {
        self.roots
            .iter()
            .filter_map(|root| Some((root, root.library.as_ref()?)))
    }

    fn supplier(&self, (position, order): FileId) -> Supplier<'_> {
        let (position, root) = (position as usize, &self.roots[position as usize]);
        let file = &root.files[order as usize];
        Supplier {
            position,
            root,
            file,
            since: root.answers(&file.name).1,
            order,
        }
    }

    fn index(&self) -> &Index {
        self.index.get_or_init(|| {
            let hasher = foldhash::fast::RandomState::default();
            let unlinked = |root: &Root| {
                let links = root.files.iter().map(|file| Link {
                    hash: hasher.hash_one(root.answers(&file.name).0),
                    is_first: true,
                    next: None,
                });
                links.collect()
            };
            let mut links: Vec<Vec<_>> = self.roots.par_iter().map(unlinked).collect();
            let mut firsts = HashTable::with_capacity(links.iter().map(Vec::len).sum());
            for position in (0..links.len()).rev() {
                for order in (0..links[position].len()).rev() {
                    let file_id = (position as u32, order as u32);
                    let hash_of = |&(root, file): &FileId| links[root as usize][file as usize].hash;
                    let is_rival = |other: &FileId| {
                        self.supplier(*other).name() == self.supplier(file_id).name()
                    };
                    match firsts.entry(hash_of(&file_id), is_rival, hash_of) {
                        Entry::Vacant(slot) => drop(slot.insert(file_id)),
                        Entry::Occupied(mut slot) => {
                            let later = std::mem::replace(slot.get_mut(), file_id);
                            links[position][order].next = Some(later);
                            links[later.0 as usize][later.1 as usize].is_first = false;
                        }
                    }
                }
            }
            Index {
                hasher,
                firsts,
                links,
            }
        })
    }

    fn chain(&self, first: Option<FileId>) -> impl Iterator<Item = Supplier<'_>> + Clone {
        let links = &self.index().links;
        let next = |&(position, order): &FileId| links[position as usize][order as usize].next;
        std::iter::successors(first, next).map(|file_id| self.supplier(file_id))
    }

    /// The suppliers of each name, all in class-path order.
    pub fn by_name(&self) -> impl Iterator<Item = impl Iterator<Item = Supplier<'_>> + Clone> {
        (0..)
            .zip(&self.index().links)
            .flat_map(move |(position, links)| {
                let firsts = (0..).zip(links).filter(|(_, link)| link.is_first);
                firsts.map(move |(order, _)| self.chain(Some((position, order))))
            })
    }

    /// Those that answer to this name, in class-path order.
    fn answering(&self, name: &str) -> impl Iterator<Item = Supplier<'_>> + Clone + use<'_> {
        let Index { hasher, firsts, .. } = self.index();
        let first = firsts.find(hasher.hash_one(name), |file_id| {
            self.supplier(*file_id).name() == name
        });
        self.chain(first.copied())
    }

    /// The winner on the newest Java comes first.
    pub fn suppliers(&self, name: &str) -> Vec<Supplier<'_>> {
        let base = super::versioned(name).map(|(_, base)| base);
        let names = [Some(name), base].into_iter().flatten();
        let mut suppliers: Vec<_> = names.flat_map(|name| self.answering(name)).collect();
        suppliers.retain(|supplier| base.is_none() || &*supplier.file.name == name);
        suppliers.sort_by_key(Supplier::rank);
        suppliers
    }

    /// For each two roots that have a class with different bytes.
    pub fn clashes(&self) -> Vec<Clash> {
        let contested = self.by_name().filter_map(|suppliers| {
            let name = suppliers.clone().nth(1)?.name();
            (is_class(name) && file_name(name) != "package-info.class").then_some((name, suppliers))
        });
        let contested: Vec<_> = contested.collect();
        let lost = contested
            .into_par_iter()
            .flat_map_iter(|(name, suppliers)| {
                let rivals = suppliers.filter(|supplier| supplier.since.is_none());
                let winner = rivals.clone().min_by_key(Supplier::rank);
                rivals.filter_map(move |loser| {
                    let winner = winner.filter(|winner| winner.hides(&loser))?;
                    let is_same = winner.file.content.same_bytes(&loser.file.content).ok()?;
                    (!is_same).then_some(([winner.position, loser.position], name))
                })
            });
        Clash::group(lost.collect::<Vec<_>>().into_iter(), |position| {
            &self.roots[position].label
        })
    }
}

impl Classes for ClassPath {
    fn class_bytes(&self, name: &str) -> Result<Option<Vec<u8>>> {
        let winner = self.suppliers(&Class::path_of(name)).first().copied();
        winner
            .map(|winner| Ok(winner.file.content.read()?.into_owned()))
            .transpose()
    }
}
