//! Runs an application once in a sandbox, and keeps the JVM's cache of what it loaded.

mod application;
mod cache;
mod diagnosis;
mod directory;
mod jvm;
mod listener;
mod script;
mod spring_aot;
mod stable_path;
mod training;
mod warm_up;
mod watcher;
mod workspace;

pub(super) use application::Application;
pub use directory::{into_directory, over_directory};
pub(super) use jvm::Jvm;
pub use script::START;
pub(super) use stable_path::StablePath;
pub use training::Report;
pub(super) use training::{Installation, Trained, train};
pub use watcher::clean_up_after_parent;
pub(super) use workspace::Workspace;
pub use workspace::end_running;
