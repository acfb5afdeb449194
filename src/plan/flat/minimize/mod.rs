//! Leaves out the library classes that nothing reaches.

mod kept;
mod mentions;
mod scanners;

use foldhash::HashSet;
use kept::Kept;
pub use mentions::Mentions;

use super::inert::{is_for_readers, is_for_tools};
use crate::archive::NestedArchives;
use crate::classpath::graph::{ClassId, Graph, Unread, as_path, words};
use crate::classpath::listings::{self, Listed, Service};
use crate::classpath::{ClassPath, Root, Supplier, is_class};
use crate::error::{Error, Result};
use crate::inputs::{Inputs, select};
use crate::settings::{Keep, Settings};

/// `roots` are the application and then the libraries.
pub fn minimize(
    roots: Vec<Root>,
    start_class: Option<&str>,
    inputs: &mut Inputs,
    settings: &Settings,
) -> Result<Vec<Root>> {
    let class_path = ClassPath::new(roots);
    let unreached = unreached(
        &Graph::new(&class_path, None),
        start_class,
        inputs,
        settings,
    )?;
    let mut roots = class_path.into_roots();
    for root in &mut roots[1..] {
        let (files, mut emptied) = (std::mem::take(&mut root.files), HashSet::default());
        for file in files {
            if unreached.contains(root.answers(&file.name).0) {
                inputs
                    .remarks
                    .leave_out(file.content.origin(), "nothing reaches it");
                let _ = file
                    .name
                    .parents()
                    .all(|folder| emptied.insert(folder.to_owned()));
            } else {
                root.files.push(file);
            }
        }
        // Those that still hold a file come back as parents.
        root.files.retain(|file| !emptied.contains(&*file.name));
    }
    Ok(roots)
}

/// The names of the classes, and of the lists of providers for those that are services.
fn unreached(
    graph: &Graph,
    start_class: Option<&str>,
    inputs: &mut Inputs,
    settings: &Settings,
) -> Result<HashSet<String>> {
    let (mentions, unread) = read_classes(graph);
    let mut kept = Kept::new(graph, &mentions);
    let own = || {
        graph
            .ids()
            .filter(|&class| graph.supplier(class).position == 0)
    };
    // A platform that loads the jar may ask for a service that only it has.
    let needs_more = |class: ClassId| mentions[class].iter().any(|found| found.needs_more);
    let has_platform = start_class.is_none() || own().any(needs_more);
    let cannot_load = |providers: &[ClassId]| {
        !has_platform && !providers.is_empty() && providers.iter().copied().all(needs_more)
    };
    let (mut roots, mut services) = (Vec::new(), Vec::new());
    let is_read = |file: &Supplier| !is_for_readers(file.name()) && !is_for_tools(file.name());
    let nested = NestedArchives::for_inputs(size_of_inputs(graph.class_path));
    for listed in listings::read(graph, &nested, is_read) {
        let Listed {
            file,
            service,
            classes,
        } = listed?;
        match service {
            _ if file.position == 0 || !file.name().starts_with("META-INF/services/") => {
                roots.extend(classes)
            }
            Service::Class(service) => {
                kept.followers.entry(service).or_default().extend(classes);
                services.push((Some(service), file));
            }
            Service::Absent if cannot_load(&classes) => services.push((None, file)),
            _ => roots.extend(classes),
        }
    }
    // The JVM takes an agent's class from the manifest, Flink a job's, and JavaFX a preloader's.
    let attributes = inputs.application.manifest.main.iter();
    let names = attributes.flat_map(|(_, value)| words(value.as_bytes()));
    let names = names.chain(start_class.map(str::as_bytes));
    roots.extend(names.filter_map(|name| graph.id(as_path(name))));
    let chosen = chosen(graph, &settings.flat.keep, inputs);
    kept.add(roots);
    kept.add(own().chain(chosen));
    scanners::keep_standard_libraries(graph, &mut kept);
    if let Some((_, error)) = unread.into_iter().find(|(class, _)| kept.has(*class)) {
        return Err(error);
    }
    scanners::refuse(graph, &mentions, &kept, &settings.flat.accepted_scanners)?;
    let classes = graph
        .ids()
        .map(|class| (Some(class), graph.supplier(class)));
    let unreached = classes
        .chain(services)
        .filter(|(class, _)| !class.is_some_and(|class| kept.has(class)));
    Ok(unreached.map(|(_, file)| file.name().to_owned()).collect())
}

fn size_of_inputs(class_path: &ClassPath) -> u64 {
    let own = class_path.roots()[0].files.iter();
    let libraries = class_path.libraries();
    own.map(|file| file.content.size())
        .chain(libraries.map(|(_, library)| library.region.size()))
        .sum()
}

/// Each class in every version that some Java would load, and why any cannot be read.
fn read_classes(graph: &Graph) -> (Vec<Vec<Mentions>>, Vec<(ClassId, Error)>) {
    let loadable = graph.class_path.by_name().flat_map(|rivals| {
        let is_seen = |file: &Supplier| {
            is_class(file.name()) && !rivals.clone().any(|other| other.hides(file))
        };
        rivals.clone().filter(is_seen).collect::<Vec<_>>()
    });
    let files: Vec<_> = loadable.collect();
    let (mut mentions, mut unread): (Vec<_>, _) =
        (graph.ids().map(|_| Vec::new()).collect(), Vec::new());
    for (file, read) in files
        .iter()
        .zip(Graph::read(&files, |file| Mentions::read(file, graph)))
    {
        let Some(class) = graph.id_of(file) else {
            continue;
        };
        match read {
            Ok(found) => mentions[class].push(found),
            Err(Unread::Damaged(error)) => unread.push((class, error)),
            Err(Unread::Malformed) => unread.push((class, malformed(file))),
        }
    }
    (mentions, unread)
}

fn malformed(class: &Supplier) -> Error {
    Error::new(
        format!(
            "`{}` cannot be parsed, so `--minimize` cannot tell what it needs",
            class.file.content.origin()
        ),
        format!(
            "Fetch the library again, or leave the file out with `--exclude-entry '{}'`",
            class.file.name
        ),
    )
}

/// The classes that a `--keep` names.
fn chosen(graph: &Graph, keep: &[Keep], inputs: &mut Inputs) -> Vec<ClassId> {
    let mut chosen = Vec::new();
    for pattern in keep {
        let matching: Vec<_> = match pattern {
            Keep::Libraries(pattern) => {
                let selected = select(
                    &inputs.libraries,
                    std::slice::from_ref(pattern),
                    "--keep",
                    &mut inputs.remarks,
                );
                let roots = graph.class_path.roots()[1..].iter().zip(selected);
                let names = roots
                    .filter(|(_, is_selected)| *is_selected)
                    .flat_map(|(root, _)| root.files.iter().map(|file| root.answers(&file.name).0));
                names
                    .filter_map(|name| graph.id(name.strip_suffix(".class")?))
                    .collect()
            }
            Keep::Classes(text, glob) => {
                let matching: Vec<_> = graph
                    .ids()
                    .filter(|&class| glob.is_match(graph.name(class)))
                    .collect();
                if matching.is_empty() {
                    inputs
                        .remarks
                        .note(format!("`--keep {text}` matches no class"));
                }
                matching
            }
        };
        chosen.extend(matching);
    }
    chosen
}
