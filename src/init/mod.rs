//! What `bootpack init` writes, and the arguments that the plugins record for a later `build`.

mod changes;
mod docker;
mod gradle;
mod maven;
mod migration;
mod pom;
mod recorded;
mod repository;
mod tool;

pub use changes::{Changes, NewFile, State};
pub use docker::docker;
pub use gradle::gradle;
pub use maven::maven;
pub use recorded::RecordedArguments;
pub use repository::repository;
