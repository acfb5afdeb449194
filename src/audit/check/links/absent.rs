//! Tells a class that a library has lost from an optional dependency, whose absence is no fault.

use foldhash::HashMap;

use crate::archive::folder_of;
use crate::classpath::graph::Graph;
use crate::classpath::jdk;

/// An absent package looks like an optional module, but these belong to Kotlin's standard library.
const KOTLINS_LATER_PACKAGES: [&str; 4] = [
    "kotlin/coroutines/",
    "kotlin/enums/",
    "kotlin/time/",
    "kotlin/uuid/",
];

pub enum Absence {
    /// The root at this position has its package.
    FromLibrary(usize),
    /// The root has it under the other of `javax` and `jakarta`.
    Renamed(usize),
    /// Nothing has anything like it.
    Whole,
}

pub struct Packages<'a> {
    graph: &'a Graph<'a>,
    roots: HashMap<&'a str, Vec<usize>>,
    may_run_on_java_8: bool,
}

impl<'a> Packages<'a> {
    pub fn new(graph: &'a Graph<'a>, may_run_on_java_8: bool) -> Self {
        let mut roots: HashMap<_, Vec<_>> = HashMap::default();
        for class in graph.ids() {
            let (known, root) = (
                roots.entry(folder_of(graph.name(class))).or_default(),
                graph.supplier(class).position,
            );
            if known.last() != Some(&root) {
                known.push(root);
            }
        }
        Self {
            graph,
            roots,
            may_run_on_java_8,
        }
    }

    /// If so, an absent class is taken to lie in a further module of that release, which shares
    /// the package.
    fn are_one_release(&self, one: usize, other: usize) -> bool {
        let version = |root: usize| {
            self.graph.class_path.roots()[root]
                .library
                .as_ref()?
                .identity
                .version
                .as_ref()
        };
        one == other || (version(one).is_some() && version(one) == version(other))
    }

    /// `None` if the JDK may have it.
    pub fn explain(&self, name: &str, caller: usize) -> Option<Absence> {
        if self.may_run_on_java_8 && jdk::was_in_java_8(name) {
            return None;
        }
        let twin = match name.split_once('/') {
            Some(("javax", rest)) => self.graph.id(format!("jakarta/{rest}")),
            Some(("jakarta", rest)) => self.graph.id(format!("javax/{rest}")),
            _ => None,
        };
        let package = folder_of(name);
        let roots = self.roots.get(package).or_else(|| {
            self.roots
                .get("kotlin/")
                .filter(|_| KOTLINS_LATER_PACKAGES.contains(&package))
        });
        Some(match (roots.filter(|_| !package.is_empty()), twin) {
            (_, Some(twin)) => Absence::Renamed(self.graph.supplier(twin).position),
            (Some(roots), _) if !roots.iter().any(|&root| self.are_one_release(root, caller)) => {
                Absence::FromLibrary(roots[0])
            }
            _ => Absence::Whole,
        })
    }
}
