//! From an archive to what runs in production: a directory, a trained directory, an image.

pub mod extract;
pub mod image;
pub mod jvm;
mod safeguards;
pub mod train;
mod tree;

pub use tree::Form;

/// Files with a fixed time would make browsers keep an old page after a release.
const NO_LAST_MODIFIED: &str = "-Dspring.web.resources.cache.use-last-modified=false";
