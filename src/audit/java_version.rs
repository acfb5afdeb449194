//! Which Java the classes of a root need.

use rayon::prelude::*;

use crate::archive::{NewEntry, Readers};
use crate::classfile;
use crate::classpath::{Root, is_class};
use crate::error::{Result, in_order};

const CLASSES_PER_TASK: usize = 512;

/// The Java version and name of each class that `java` would see; with `None`, every Java would.
/// Damaged entries are passed over.
pub fn of_classes(root: &Root, java: Option<u16>) -> Result<Vec<(u16, &str)>> {
    let applies = |file: &&NewEntry| {
        let (name, since) = root.answers(&file.name);
        is_class(name) && since <= java
    };
    let versions = root.files.par_chunks(CLASSES_PER_TASK).map(|files| {
        let (mut readers, mut versions) = (Readers::default(), Vec::new());
        for file in files.iter().filter(applies) {
            if let Some((zip, entry)) = file.content.entry()
                && let Some(start) = readers.of(zip)?.peek::<8>(entry)
            {
                versions.extend(classfile::java_version(&start).map(|java| (java, &*file.name)));
            }
        }
        Ok(versions)
    });
    Ok(in_order(versions)?.concat())
}
