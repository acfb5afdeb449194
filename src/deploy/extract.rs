//! Writes the trees of `java -Djarmode=tools extract`.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::Write;
use std::time::{Duration, SystemTime};

use rayon::prelude::*;
use serde::Serialize;
use zip::DateTime;

use super::tree::{self, Form, TreeFile};
use crate::archive::{EntryName, NewEntry, Readers, Staging};
use crate::error::{Error, IoContext, Result, in_order};
use crate::packaged::Packaged;
use crate::platform;
use crate::progress::Progress;

const FILES_PER_TASK: usize = 4;

#[derive(Serialize)]
pub struct Extraction {
    pub files: usize,
    pub bytes: u64,
    pub layers: Vec<String>,
    pub notes: Vec<String>,
}

/// Writes into `staging`, which the caller finishes.
pub fn extract(
    archive: &Packaged,
    form: Form,
    layered: bool,
    staging: &Staging,
    progress: &Progress,
) -> Result<Extraction> {
    let mut files = tree::files(archive, form)?;
    let mut layers = Vec::new();
    if layered {
        let unlayered = || {
            Error::new(
                format!("`{}` has no `layers.idx`", archive.name()),
                "Leave out `--layers`, or pack it with layers",
            )
        };
        let assigned;
        (layers, assigned) = tree::layer_names(archive, &files)?.ok_or_else(unlayered)?;
        for (file, layer) in files.iter_mut().zip(assigned) {
            let path = EntryName::new(format!("{}/{}", layers[layer], file.path));
            file.path = path.map_err(|fault| NewEntry::misnamed(file.origin, fault))?;
        }
    }
    let parents = files.iter().flat_map(TreeFile::folders);
    let folders: BTreeSet<String> = parents
        .map(|parent| parent.to_string())
        .chain(layers.iter().map(|layer| format!("{layer}/")))
        .collect();
    let root = staging.path();
    for folder in &folders {
        fs::create_dir(root.join(folder)).writing(&staging.shown(folder))?;
    }
    let bytes = files.iter().map(|file| file.content.size()).sum();
    progress.expect(bytes);
    in_order(
        files
            .par_chunks(FILES_PER_TASK)
            .map(|files| write_files(files, staging, progress)),
    )?;
    for folder in folders.iter().map(String::as_str).chain([""]) {
        platform::set_folder_time(
            &root.join(folder),
            SystemTime::UNIX_EPOCH + since_epoch(archive.time()),
        )
        .writing(&staging.shown(folder))?;
    }
    Ok(Extraction {
        files: files.len(),
        bytes,
        layers,
        notes: remarks(archive, form),
    })
}

fn write_files(files: &[TreeFile], staging: &Staging, progress: &Progress) -> Result<()> {
    let mut readers = Readers::default();
    for file in files {
        let shown = &staging.shown(&file.path);
        let mut out = File::create_new(staging.path().join(&*file.path)).writing(shown)?;
        platform::reserve(&out, 0, file.content.size());
        file.content.stream(&mut readers, |part| {
            progress.advance(part.len() as u64);
            out.write_all(part).writing(shown)
        })?;
        out.set_modified(SystemTime::UNIX_EPOCH + since_epoch(file.time))
            .writing(shown)?;
    }
    Ok(())
}

/// A zip's times have no zone; as UTC they are the same on every machine.
pub(super) fn since_epoch(time: DateTime) -> Duration {
    let instant = format!("{time}Z")
        .parse::<jiff::Timestamp>()
        .unwrap_or_default();
    Duration::from_secs(instant.as_second().unsigned_abs())
}

/// What the plain form loses.
fn remarks(archive: &Packaged, form: Form) -> Vec<String> {
    let note = match form {
        Form::Plain(_) if archive.is_war() => {
            "The plain form has none of a war's web pages, and a server may serve its classes as pages: use `--launcher`"
        }
        Form::Plain(_) if archive.reads_loader_path() => {
            "The plain form has no `PropertiesLauncher`, so `loader.*` settings do not apply: use `--launcher`"
        }
        _ => return Vec::new(),
    };
    vec![note.to_owned()]
}
