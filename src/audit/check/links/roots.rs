//! Where a run begins: the application's classes, and those that resources list.

use foldhash::HashMap;

use crate::archive::NestedArchives;
use crate::classpath::graph::{ClassId, Graph};
use crate::classpath::{Supplier, listings};

pub struct Listing<'a> {
    pub file: Supplier<'a>,
    pub class: ClassId,
}

#[derive(Default)]
pub struct Roots<'a> {
    pub application: Vec<ClassId>,
    pub always: Vec<Listing<'a>>,
    /// These count once reached code names the service.
    pub by_service: HashMap<ClassId, Vec<Listing<'a>>>,
}

impl<'a> Roots<'a> {
    /// `is_read` says whether the classes in a resource count.
    pub fn find(
        graph: &Graph<'a>,
        nested: &NestedArchives,
        application: Vec<ClassId>,
        is_read: impl Fn(&Supplier) -> bool + Sync,
    ) -> Self {
        let mut roots = Self {
            application,
            ..Self::default()
        };
        // The search for damage reports what cannot be read.
        for listed in listings::read(graph, nested, is_read).into_iter().flatten() {
            let list = match listed.service {
                listings::Service::None => &mut roots.always,
                listings::Service::Class(service) => roots.by_service.entry(service).or_default(),
                listings::Service::Absent => continue,
            };
            list.extend(listed.classes.iter().map(|&class| Listing {
                file: listed.file,
                class,
            }));
        }
        roots
    }
}
