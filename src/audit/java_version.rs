//! Which Java the classes of a root need.

use rayon::prelude::*;

use crate::archive::Entry;
use crate::classfile;
use crate::error::{Result, in_order};
use crate::folders::versioned;
use crate::packaged::Root;

const CLASSES_PER_TASK: usize = 512;

/// The Java version and name of each class that `java` would see; with `None`, every Java would.
/// Damaged entries are passed over.
pub fn of_classes(root: &Root, java: Option<u16>) -> Result<Vec<(u16, &str)>> {
    let applies = |(name, _): &(&str, &Entry)| {
        let is_class = |base: &str| base.ends_with(".class") && base != "module-info.class";
        root.is_multi_release
            && versioned(name).is_some_and(|(since, base)| Some(since) <= java && is_class(base))
    };
    let classes: Vec<_> = root
        .classes()
        .chain(root.entries().filter(applies))
        .collect();
    let versions = classes.par_chunks(CLASSES_PER_TASK).map(|classes| {
        let mut reader = root.zip.reader()?;
        let versions = classes.iter().filter_map(|(name, entry)| {
            Some((
                classfile::java_version(&reader.peek::<8>(entry, classfile::MAGIC)?)?,
                *name,
            ))
        });
        Ok(versions.collect::<Vec<_>>())
    });
    Ok(in_order(versions)?.concat())
}
