//! Rewrites the classes of one jar.

use std::sync::Arc;

use rayon::prelude::*;
use zip::DateTime;

use crate::archive::{
    Content, Entries, EntryName, NewEntry, Readers, Region, Scratch, Zip, file_name,
};
use crate::classfile::{self, Hazard, Relocator};
use crate::classpath::Root;
use crate::error::{Error, Result, in_order};

const FILES_PER_TASK: usize = 32;

/// What rewriting the classes of one jar has shown. Classes have their old names.
#[derive(Default)]
pub struct ClassFindings {
    pub hazards: Vec<(Hazard, EntryName)>,
    /// The new values of the strings that changed.
    pub strings: Vec<String>,
    /// The old names inside the strings that did not.
    pub mentions: Vec<(String, EntryName)>,
    /// Those inside any text that did not.
    pub kept: Vec<String>,
}

/// The changed classes go to `scratch`.
pub fn relocate(
    Root { label, files, .. }: &mut Root,
    relocator: &Relocator,
    scratch: &Scratch,
    time: DateTime,
) -> Result<ClassFindings> {
    let mut found = ClassFindings::default();
    if relocator.is_empty() {
        return Ok(found);
    }
    let tasks = files
        .par_chunks(FILES_PER_TASK)
        .enumerate()
        .map(|(task, files)| {
            let mut readers = Readers::default();
            (task * FILES_PER_TASK..)
                .zip(files)
                .filter(|(_, entry)| {
                    entry.name.ends_with(".class") && file_name(&entry.name) != "module-info.class"
                })
                .map(|(index, entry)| {
                    let class =
                        classfile::relocate(&entry.content.read_with(&mut readers)?, relocator);
                    Ok((index, class.map_err(|_| malformed(entry))?))
                })
                .collect::<Result<Vec<_>>>()
        });
    let (mut entries, mut indexes) = (Entries::default(), Vec::new());
    for (index, class) in in_order(tasks)?.into_iter().flatten() {
        let name = &files[index].name;
        found.hazards.extend(
            class
                .hazards
                .into_iter()
                .map(|hazard| (hazard, name.clone())),
        );
        found
            .mentions
            .extend(class.mentions.into_iter().map(|word| (word, name.clone())));
        found.strings.extend(class.strings);
        found.kept.extend(class.kept);
        if let Some(bytes) = class.bytes {
            entries.add(NewEntry::new(
                index.to_string(),
                Content::Deflated(Region::memory("", bytes)),
            )?)?;
            indexes.push(index);
        }
    }
    if indexes.is_empty() {
        return Ok(found);
    }
    let mut zip = Zip::list(&scratch.write_archive(label, &entries, time)?, |_| true)?;
    // For messages.
    for (entry, &index) in zip.entries.iter_mut().zip(&indexes) {
        entry.name = (*files[index].name).into();
    }
    let zip = Arc::new(zip);
    for (position, index) in indexes.into_iter().enumerate() {
        files[index].content = Content::Copied(Arc::clone(&zip), position);
    }
    Ok(found)
}

fn malformed(entry: &NewEntry) -> Error {
    Error::new(
        format!(
            "`{}` is not a class file that can be relocated: it is malformed, too new or too large",
            entry.content.origin()
        ),
        format!(
            "Fetch the library again, or leave the file out with `--exclude-entry '{}'`",
            entry.name
        ),
    )
}
