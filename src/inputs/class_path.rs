//! Looks classes up in the inputs, to settle which one starts the application.

use rayon::prelude::*;

use super::{InputFile, Inputs};
use crate::archive::Zip;
use crate::classfile::{self, Class, ClassPath};
use crate::error::{Error, Result, in_order};

/// No compiler writes a class of this size; a larger file is a resource with an odd name.
const MAX_CLASS_BYTES: u64 = 64 << 20;

impl Inputs {
    /// Checks the `named` class, or else finds the one that can start.
    pub fn start_class(&self, named: Option<&str>) -> Result<String> {
        if let Some(name) = named {
            classfile::check_launchable(name, self)?;
            return Ok(name.to_owned());
        }
        let likely = self.application_classes(classfile::may_start)?;
        let mut found =
            classfile::detect_start_class(&likely, || self.application_classes(|_| true), self)?;
        let origin = &self.application.origin;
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

    /// The classes that pass `wanted` and lie where their name says; the others cannot load.
    fn application_classes(&self, wanted: fn(&[u8]) -> bool) -> Result<Vec<Class>> {
        let parse = |file: &InputFile| {
            let bytes = file.content.read()?;
            let class = wanted(&bytes).then(|| Class::parse(&bytes).ok()).flatten();
            Ok(class.filter(|class| Class::path_of(&class.name) == *file.name))
        };
        let files = self.application.files.par_iter();
        let classes = files
            .filter(|file| file.name.ends_with(".class") && file.content.size() <= MAX_CLASS_BYTES);
        in_order(classes.filter_map(|file| parse(file).transpose()))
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
