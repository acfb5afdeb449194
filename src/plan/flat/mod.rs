//! One plain jar that behaves as the class path did.

mod bean_archives;
mod inert;
mod json_lists;
mod log4j;
mod manifest;
mod merges;
mod minimize;
mod origins;
mod part;
mod relocation;
mod rules;
mod sources;
mod web_fragments;
mod winners;
mod xml_properties;

pub use merges::Merge;
pub use minimize::Mentions;
pub use rules::is_merged;
use winners::Winners;

use super::sbom;
use crate::archive::Entries;
use crate::classpath::{ClassPath, Scope};
use crate::error::{Error, Result};
use crate::inputs::Inputs;
use crate::sbom::{SBOM, announce};
use crate::settings::Settings;

/// Returns the entries and the start class.
pub fn plan(inputs: &mut Inputs, settings: &Settings) -> Result<(Entries, Option<String>)> {
    for library in inputs
        .libraries
        .extract_if(.., |library| library.scope == Scope::Provided)
    {
        inputs
            .remarks
            .leave_out_library(&library.file_name, "provided by the platform");
    }
    let start_class = inputs.optional_start_class(settings)?;
    if start_class.is_none() && settings.script.is_some() {
        return Err(Error::new(
            "`--executable` needs a main class",
            "Name one with `--main-class`",
        ));
    }
    let bom = sbom::prepare(inputs, settings)?;
    if bom.is_some() {
        announce(&mut inputs.application.manifest, SBOM);
    }
    let mut roots = sources::open(inputs, &settings.flat)?;
    if settings.flat.minimize {
        roots = minimize::minimize(roots, start_class.as_deref(), inputs, settings)?;
    }
    let moves = relocation::relocate(&mut roots, &inputs.libraries, settings, &mut inputs.remarks)?;
    let class_path = ClassPath::new(roots);
    let (winners, start_class, (manifest, note), provenance) = rayon::scope(|tasks| {
        let mut winners = Winners::settle(
            &settings.flat,
            &class_path,
            &moves,
            &mut inputs.remarks,
            tasks,
        )?;
        let start_class = start_class.map(|name| winners.class_name(&name));
        let hidden = std::mem::take(&mut winners.hidden);
        let (manifest, provenance) = rayon::join(
            || manifest::build(inputs, settings, start_class.as_deref(), &winners, &moves),
            || origins::record(&class_path, &winners, hidden),
        );
        Ok::<_, Error>((winners, start_class, manifest, provenance))
    })?;
    bean_archives::check(&class_path, &settings.flat)?;
    let clashes = provenance.clashes().into_iter().map(|clash| clash.message);
    inputs.remarks.notes.extend(clashes.chain(note));
    let mut entries = winners.finish(manifest, &provenance)?;
    if let Some(bom) = bom {
        sbom::add_to_flat(&bom, &mut entries, settings, &mut inputs.remarks)?;
    }
    // Freeing its files one by one would add a tenth to the time.
    std::mem::forget(class_path);
    Ok((entries, start_class))
}
