//! One plain jar that behaves as the class path did.

mod log4j;
mod manifest;
mod merges;
mod sources;
mod winners;

use super::{Plan, generated};

use crate::error::{Error, Result};
use crate::inputs::{Inputs, Scope};
use crate::settings::Settings;
pub use merges::Merge;
use winners::Winners;

pub fn plan(mut inputs: Inputs, settings: &Settings) -> Result<Plan> {
    for library in inputs
        .libraries
        .extract_if(.., |library| library.scope == Scope::Provided)
    {
        inputs
            .remarks
            .leave_out(library.file_name, "provided by the platform");
    }
    let start_class = inputs.optional_start_class(settings)?;
    if start_class.is_none() && settings.executable {
        return Err(Error::new(
            "`--executable` needs a main class",
            "Name one with `--main-class`",
        ));
    }
    let Inputs {
        mut application,
        libraries,
        boot_version,
        mut remarks,
        ..
    } = inputs;
    generated::add_build_info(&mut application.files, settings, &mut remarks)?;
    let own_manifest = super::manifest::users_attributes(&application, settings);
    let in_place = application.in_place;
    let (sources, files) = sources::open(
        application,
        &own_manifest,
        &libraries,
        settings,
        &mut remarks,
    )?;
    let winners = Winners::settle(&settings.flat, &sources, files, &mut remarks)?;
    let start_class = start_class.map(|name| winners.class_name(&name));
    let manifest = manifest::build(
        own_manifest,
        start_class.as_deref(),
        &winners,
        &sources,
        &libraries,
    );
    let mut entries = winners.finish(&manifest)?;
    entries.script = super::script(settings);
    Ok(Plan {
        entries,
        start_class,
        boot_version,
        libraries,
        in_place,
        remarks,
    })
}
