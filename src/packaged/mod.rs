//! The one model of a packaged application, whoever built it.

mod folders;

pub use folders::{
    FILE_SYSTEM_SERVICE, Folders, LAUNCHER_FOLDER, NATIVE_ARGUMENTS, NATIVE_EXCLUSION,
    SIGNATURE_MARK,
};
