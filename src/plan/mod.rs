//! What goes where, as plain data. A layout is a function from inputs to a plan.

mod agents;
mod flat;
mod generated;
pub(crate) mod indexes;
mod launcher;
mod layers;
mod library_names;
mod manifest;
mod micronaut;
mod nested;
mod placement;
mod sbom;
mod tomcat;

pub use flat::{Mentions, Merge, is_merged};
pub use launcher::plain_launcher;

use crate::archive::Entries;
use crate::classpath::{BootVersion, Library};
use crate::error::Result;
use crate::inputs::{InPlace, Inputs, Remarks};
use crate::packaged::Layout;
use crate::settings::Settings;

pub struct Plan {
    pub entries: Entries,
    pub start_class: Option<String>,
    pub boot_version: BootVersion,
    /// In class-path order.
    pub libraries: Vec<Library>,
    pub in_place: Option<InPlace>,
    pub remarks: Remarks,
}

impl Plan {
    pub fn new(settings: &Settings) -> Result<Self> {
        let mut inputs = Inputs::load(settings)?;
        generated::add_build_info(&mut inputs, settings)?;
        let (mut entries, start_class) = match settings.layout {
            Layout::Flat => flat::plan(&mut inputs, settings)?,
            _ => nested::plan(&mut inputs, settings)?,
        };
        entries.script = settings.script.clone();
        Ok(Self {
            entries,
            start_class,
            boot_version: inputs.boot_version,
            libraries: inputs.libraries,
            in_place: inputs.application.in_place,
            remarks: inputs.remarks,
        })
    }
}
