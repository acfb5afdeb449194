//! What goes where, as plain data. A layout is a function from inputs to a plan.

mod agents;
mod flat;
mod generated;
pub(crate) mod indexes;
mod launcher;
mod layers;
mod library_names;
mod manifest;
mod nested;
mod page_times;
mod placement;

use crate::archive::Entries;
use crate::error::Result;
use crate::inputs::{InPlace, Inputs, Library, Remarks};
use crate::settings::{Layout, Settings};
pub use flat::Merge;

pub struct Plan {
    pub entries: Entries,
    pub start_class: Option<String>,
    pub boot_version: Option<String>,
    /// In class-path order.
    pub libraries: Vec<Library>,
    pub in_place: Option<InPlace>,
    pub remarks: Remarks,
}

impl Plan {
    pub fn new(settings: &Settings) -> Result<Self> {
        let layout = if settings.layout == Layout::Flat {
            flat::plan
        } else {
            nested::plan
        };
        layout(Inputs::load(settings)?, settings)
    }
}

fn script(settings: &Settings) -> Option<&'static str> {
    settings
        .executable
        .then_some(include_str!("../../templates/launch.sh"))
}
