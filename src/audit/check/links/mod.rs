//! Finds the `LinkageError`s that a run could meet.

mod absent;
mod annotations;
mod describe;
mod guards;
mod hierarchy;
mod node;
mod reach;
mod report;
mod roots;
mod rules;
mod types;
mod uses;

use absent::Packages;
use hierarchy::Hierarchy;
use node::Node;
use reach::Reach;
use report::Report;
use roots::Roots;

use super::findings::Findings;
use crate::classfile::java_version;
use crate::classpath::graph::{ClassId, Graph, Unread, as_path};
use crate::classpath::{ClassPath, Supplier};
use crate::packaged::{Kind, Layout, Packaged};
use crate::plan::is_merged;

/// Spring Boot loads none of the classes in it.
const CONDITIONS: &str = "META-INF/spring-autoconfigure-metadata.properties";

pub struct Links<'a> {
    graph: Graph<'a>,
    nodes: Vec<Result<Node, Unread>>,
    java: Option<u16>,
}

impl<'a> Links<'a> {
    pub fn read(class_path: &'a ClassPath, java: Option<u16>) -> Self {
        let graph = Graph::new(class_path, java);
        let nodes = Graph::read(graph.winners(), |file| Node::read(file, &graph));
        Self { graph, nodes, java }
    }

    /// The files that match their checksums.
    pub fn sound(&self) -> impl Iterator<Item = &Supplier<'a>> {
        let read = self.graph.winners().iter().zip(&self.nodes);
        read.filter(|(_, node)| !matches!(node, Err(Unread::Damaged(_))))
            .map(|(file, _)| file)
    }

    pub fn find(&self, archive: &Packaged, found: &mut Findings) {
        let graph = &self.graph;
        let application = archive.application_root(graph.class_path);
        // Without a record of its libraries, a jar's own classes cannot be told from theirs.
        let is_divided = archive.kind.folders().is_some() || graph.class_path.roots().len() > 1;
        let own = graph
            .ids()
            .filter(|&class| is_divided && Some(graph.supplier(class).position) == application);
        let start = archive
            .start_class()
            .and_then(|name| graph.id(as_path(name.as_bytes())));
        let is_read = |file: &Supplier| {
            (is_merged(file.name()) && file.name() != CONDITIONS)
                || (Some(file.position) == application && is_configuration(file.name()))
        };
        let classes = start.into_iter().chain(own).collect();
        let roots = Roots::find(graph, &archive.nested, classes, is_read);
        let hierarchy = Hierarchy::new(graph, &self.nodes);
        let reach = Reach::follow(&hierarchy, &roots);

        let packages = Packages::new(graph, self.may_run_on_java_8(roots.application.first()));
        let is_self_contained = archive.kind == Kind::Packed(Layout::Jar)
            && archive.manifest.get("Class-Path").is_none();
        let mut report = Report::new(&hierarchy, &reach, application.filter(|_| is_divided));
        report.add_mismatches();
        report.add_absent(&packages, is_self_contained);
        report.finish(found);
        report::malformed(graph, &self.nodes, found);
    }

    fn may_run_on_java_8(&self, own_class: Option<&ClassId>) -> bool {
        let needed = || java_version(&self.graph.supplier(*own_class?).file.content.read().ok()?);
        self.java.or_else(needed) <= Some(8)
    }
}

/// Freeing each method of each class takes a twentieth of the time, so nobody waits for it.
impl Drop for Links<'_> {
    fn drop(&mut self) {
        let nodes = std::mem::take(&mut self.nodes);
        rayon::spawn(move || drop(nodes));
    }
}

fn is_configuration(name: &str) -> bool {
    let ending = name.rsplit_once('.').map_or("", |(_, ending)| ending);
    ["properties", "xml", "yml", "yaml", "conf"].contains(&ending)
        && !name.starts_with("META-INF/maven/")
}
