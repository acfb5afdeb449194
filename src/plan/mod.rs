//! What goes where, as plain data. A layout is a function from inputs to a plan.

mod indexes;
mod launcher;
mod layers;
mod library_names;
mod manifest;
mod nested;
mod placement;

use serde::Serialize;

use crate::archive::Entries;
use crate::error::Result;
use crate::inputs::{Inputs, Remarks};
use crate::settings::Settings;

pub struct Plan {
    pub entries: Entries,
    pub start_class: String,
    pub boot_version: Option<String>,
    /// In class-path order.
    pub libraries: Vec<PackedLibrary>,
    pub remarks: Remarks,
}

#[derive(Serialize)]
pub struct PackedLibrary {
    pub name: String,
    pub source: String,
}

impl Plan {
    pub fn new(settings: &Settings) -> Result<Self> {
        nested::plan(Inputs::load(settings)?, settings)
    }
}
