//! The classes that resources name.

use std::sync::Arc;

use rayon::prelude::*;

use super::graph::{ClassId, Graph, LONGEST_NAME, as_path, words};
use super::{Supplier, is_class, jdk};
use crate::archive::{Content, NestedArchives, Readers, file_name, folder_of};
use crate::classfile::is_in_name;
use crate::error::Result;
use crate::files::is_jar;
use crate::text::{self, Properties};

/// The type under whose name a file lists its classes.
#[derive(Clone, Copy, PartialEq)]
pub enum Service {
    /// There is none, or it is the JDK's.
    None,
    Class(ClassId),
    Absent,
}

pub struct Listed<'a> {
    pub file: Supplier<'a>,
    pub service: Service,
    pub classes: Vec<ClassId>,
}

/// Looks into each resource that `is_read`, in class-path order.
pub fn read<'a>(
    graph: &Graph<'a>,
    nested: &NestedArchives,
    is_read: impl Fn(&Supplier) -> bool + Sync,
) -> Vec<Result<Listed<'a>>> {
    let files = graph.class_path.by_name().flatten();
    let files: Vec<_> = files
        .filter(|file| !is_class(file.name()) && !file.file.name.is_directory())
        .collect();
    let listed = files
        .into_par_iter()
        .filter(&is_read)
        .flat_map_iter(|file| match in_file(graph, nested, file) {
            Ok(listed) => listed.into_iter().map(Ok).collect(),
            Err(error) => vec![Err(error)],
        });
    listed.collect()
}

fn in_file<'a>(
    graph: &Graph<'a>,
    nested: &NestedArchives,
    file: Supplier<'a>,
) -> Result<Vec<Listed<'a>>> {
    let (name, content) = (file.name(), &file.file.content);
    let search = Search {
        graph,
        nested,
        folder: folder_of(name),
    };
    let listed = |service, classes| Listed {
        file,
        service,
        classes,
    };
    if name.ends_with(".factories") {
        let pairs = Properties::from_bytes(&content.read()?).pairs.into_iter();
        let by_key = pairs.map(|(key, value)| {
            let classes = search.named_in(value.as_bytes()).collect();
            listed(service_named(graph, &key), classes)
        });
        return Ok(by_key.collect());
    }
    if let Some(service) = service_of_file(name) {
        let providers = one_a_line(graph, &content.read()?);
        return Ok(vec![listed(service_named(graph, service), providers)]);
    }
    // Micronaut lists a provider as a file of its name.
    let provider = graph.id(as_path(file_name(name).as_bytes()));
    let mut classes = Vec::from_iter(provider.filter(|_| name.starts_with("META-INF/")));
    search.add_from(name, content, 0, &mut Readers::default(), &mut classes)?;
    classes.sort_unstable();
    classes.dedup();
    Ok(vec![listed(Service::None, classes)])
}

/// The type that a list of providers, or one of Spring Boot's lists of imports, is named after.
fn service_of_file(name: &str) -> Option<&str> {
    let imports = || {
        name.strip_prefix("META-INF/spring/")?
            .strip_suffix(".imports")
    };
    name.strip_prefix("META-INF/services/")
        .filter(|rest| !rest.contains('/'))
        .or_else(imports)
}

fn one_a_line(graph: &Graph, bytes: &[u8]) -> Vec<ClassId> {
    let text = text::lenient(text::without_bom(bytes));
    let lines = text::lines(&text).filter_map(|(_, line)| line.split('#').next());
    lines
        .flat_map(|line| words(line.as_bytes()))
        .filter_map(|word| graph.id(as_path(word)))
        .collect()
}

/// Looks for class names in a resource whose format is unknown.
struct Search<'a> {
    graph: &'a Graph<'a>,
    nested: &'a NestedArchives,
    /// That of the resource.
    folder: &'a str,
}

impl Search<'_> {
    /// `content` lies `depth` jars deep in the resource.
    fn add_from<'c>(
        &self,
        name: &str,
        content: &'c Content,
        depth: usize,
        readers: &mut Readers<'c>,
        classes: &mut Vec<ClassId>,
    ) -> Result<()> {
        // A program may load a jar from its resources, as Flink does, whose classes use those outside.
        if is_jar(name)
            && let Ok(zip) = self.nested.open_file(content, depth)?
        {
            let zip = Arc::new(zip);
            let files =
                (0..zip.entries.len()).map(|index| Content::Copied(Arc::clone(&zip), index));
            let (files, mut readers): (Vec<_>, _) = (files.collect(), Readers::default());
            return zip
                .entries
                .iter()
                .zip(&files)
                .try_for_each(|(entry, file)| {
                    self.add_from(&entry.name, file, depth + 1, &mut readers, classes)
                });
        }
        // A name can lie across two parts, so the end of each is searched again with the next.
        let mut window = Vec::new();
        content.stream(readers, |part| {
            window.extend_from_slice(part);
            classes.extend(self.named_in(&window));
            let is_binary = window.iter().any(|&byte| byte < b'\t');
            if is_binary {
                classes.extend(after_lengths(&window).filter_map(|word| self.graph.named_by(word)));
            }
            window.drain(..window.len().saturating_sub(LONGEST_NAME));
            Ok(())
        })
    }

    fn named_in(&self, bytes: &[u8]) -> impl Iterator<Item = ClassId> {
        // JAXB's index names the classes beside it without their package.
        let beside = |word: &[u8]| {
            word[0]
                .is_ascii_uppercase()
                .then(|| self.graph.id([self.folder.as_bytes(), word].concat()))?
        };
        words(bytes).filter_map(move |word| self.graph.mentioned_in(word).or_else(|| beside(word)))
    }
}

/// Binary formats put its length before a name, and that byte can look like a letter of it.
fn after_lengths(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    let starts = (1..bytes.len()).filter(|&start| bytes[start].is_ascii_lowercase());
    let runs = starts.filter_map(|start| bytes.get(start..start + usize::from(bytes[start - 1])));
    runs.filter(|run| run.iter().all(|&byte| is_in_name(byte)))
}

fn service_named(graph: &Graph, name: &str) -> Service {
    let path = name.replace('.', "/");
    let is_class_name = file_name(&path).starts_with(char::is_uppercase);
    match graph.id(&path) {
        _ if jdk::owns(&path) => Service::None,
        Some(class) => Service::Class(class),
        None if is_class_name && !jdk::may_supply(&path) => Service::Absent,
        None => Service::None,
    }
}
