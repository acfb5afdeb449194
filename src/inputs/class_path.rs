//! Looks classes up in the inputs, to settle which one starts the application.

use super::Inputs;
use super::application::scan;
use crate::archive::Zip;
use crate::classfile::{self, Class, ClassPath};
use crate::error::{Error, Result};

impl Inputs {
    /// Checks the `named` class, or else finds the one that can start.
    pub fn start_class(&self, named: Option<&str>) -> Result<String> {
        if let Some(name) = named {
            classfile::check_launchable(name, self)?;
            return Ok(name.to_owned());
        }
        let application = &self.application;
        let mut found = classfile::detect_start_class(
            &application.likely_mains,
            || scan(&application.files, |_| true),
            self,
        )?;
        let origin = &application.origin;
        match found.len() {
            1 => Ok(found.remove(0)),
            0 => Err(Error::new(
                format!("Found no main class in {origin}"),
                "Compile the application first and give `--classes` the root of its packages, or name a library's class with `--main-class`",
            )),
            count => Err(Error::new(
                format!(
                    "Found {count} main classes in {origin}\n  {}",
                    found.join(", ")
                ),
                format!("Choose one with `--main-class {}`", found[0]),
            )),
        }
    }
}

impl ClassPath for Inputs {
    fn class_bytes(&self, name: &str) -> Result<Option<Vec<u8>>> {
        let path = Class::path_of(name);
        if let Some(file) = self.application.find(&path) {
            return Ok(Some(file.content.read()?.into_owned()));
        }
        for library in &self.libraries {
            let zip = Zip::skim(&library.region, |name| name == path.as_bytes())?;
            if let Some(entry) = zip.find(&path) {
                return zip.reader()?.read(entry).map(Some);
            }
        }
        Ok(None)
    }
}
