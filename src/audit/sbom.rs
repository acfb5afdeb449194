//! The bill of materials of a finished archive, from what is in it now.

use std::path::Path;

use crate::error::Result;
use crate::packaged::Packaged;
use crate::sbom::{Bom, Embedded, Jar, Survey, relevant_files};

/// Returns it, and notes on what it lacks.
pub fn sbom(archive: &Packaged) -> Result<(Bom, Vec<String>)> {
    let embedded = Embedded::of(archive)?.map(|embedded| embedded.bom);
    let survey = Survey::new(&archive.nested, embedded.as_ref());
    let name = Path::new(archive.name()).file_name();
    let name = name.unwrap_or_default().to_string_lossy();
    let knows_libraries = archive.kind.folders().is_some() || archive.provenance().is_some();
    let jar = Jar {
        file_name: &name,
        coordinates: embedded.as_ref().and_then(Bom::subject),
        manifest: &archive.manifest,
        files: &relevant_files(&archive.zip),
        keeps_libraries_apart: knows_libraries,
    };
    let (sha256, subject) = rayon::join(
        || archive.zip.region.digest::<sha2::Sha256>(),
        || survey.describe(jar, 0),
    );
    let mut subject = subject?.with_sha256(sha256?);
    let libraries = std::mem::take(&mut subject.components);
    if archive.start_class().is_some() || archive.kind.is_war() {
        subject = subject.into_application();
    }
    let bom = Bom::new(subject, libraries, None);
    let mut notes = Vec::new();
    if archive.manifest.get("Class-Path").is_some() {
        notes.push(format!("The libraries that the `Class-Path` of `{name}` names are outside it, and are not listed"));
    } else if !knows_libraries && embedded.as_ref().is_none_or(|bom| !bom.is_ours()) {
        notes.push(format!(
            "If libraries were merged into `{name}`, only those that left a POM in it are listed"
        ));
    }
    notes.extend(bom.note_on_groups());
    Ok((bom, notes))
}
