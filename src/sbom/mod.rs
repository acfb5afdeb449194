//! The software bill of materials, in CycloneDX's JSON: for builds and for finished archives alike.

mod document;
mod embedded;
mod licences;
mod naming;
mod poms;
mod survey;

pub use document::{Bom, Component};
pub use embedded::{
    Embedded, FOLDER, FORMAT_ATTRIBUTE, LOCATION_ATTRIBUTE, PREFERRED, SBOM, announce,
};
pub use survey::{Jar, Survey, relevant_files};
