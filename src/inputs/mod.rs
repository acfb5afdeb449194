//! Reads what a build is made of: the application's files and its libraries.

mod application;
mod class_path;
mod identity;
mod libraries;
mod library;
mod list;
mod selection;
mod tree;

use serde::Serialize;

pub use application::Application;
pub use identity::Identity;
pub use library::Library;
pub use tree::InputFile;

use crate::error::Result;
use crate::settings::Settings;

pub struct Inputs {
    pub application: Application,
    /// In class-path order.
    pub libraries: Vec<Library>,
    /// The jar whose classes replace the built-in launcher.
    pub loader: Option<Library>,
    pub remarks: Remarks,
}

impl Inputs {
    pub fn load(settings: &Settings) -> Result<Self> {
        let (application, libraries) = rayon::join(
            || Remarks::gather(|remarks| Application::load(settings, remarks)),
            || Remarks::gather(|remarks| libraries::load(settings, remarks)),
        );
        let (application, mut remarks) = application?;
        let (libraries, more) = libraries?;
        remarks.left_out.extend(more.left_out);
        remarks.notes.extend(more.notes);
        Ok(Self {
            loader: libraries::loader(settings, &libraries, &mut remarks)?,
            application,
            libraries,
            remarks,
        })
    }
}

/// What the user must be told, so that nothing is dropped or chosen silently.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Remarks {
    pub left_out: Vec<LeftOut>,
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
pub struct LeftOut {
    pub name: String,
    pub reason: String,
}

impl Remarks {
    fn gather<T>(job: impl FnOnce(&mut Self) -> Result<T>) -> Result<(T, Self)> {
        let mut remarks = Self::default();
        Ok((job(&mut remarks)?, remarks))
    }

    pub fn leave_out(&mut self, name: impl ToString, reason: impl Into<String>) {
        self.left_out.push(LeftOut {
            name: name.to_string(),
            reason: reason.into(),
        });
    }

    pub fn note(&mut self, note: impl Into<String>) {
        self.notes.push(note.into());
    }
}
