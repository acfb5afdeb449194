//! One library, and what its metadata says.

use super::Identity;
use crate::archive::{MANIFEST, Manifest, Region, Zip};
use crate::error::Result;

#[derive(Clone, Debug)]
pub struct Library {
    pub region: Region,
    /// The name that it gets in the archive, unless another library has the same.
    pub file_name: String,
    pub identity: Identity,
    /// The main section only.
    pub manifest: Manifest,
    pub is_signed: bool,
    /// Built with the application, so it changes as often.
    pub is_module: bool,
    /// The launcher copies it out before use.
    pub unpack: bool,
}

impl Library {
    /// Fails unless `region` is a whole zip file.
    pub fn inspect(region: Region, file_name: String) -> Result<Self> {
        let zip = Zip::skim(&region, |name| is_manifest(name) || is_pom_properties(name))?;
        let mut reader = zip.reader()?;
        let (mut manifest, mut is_signed) = Default::default();
        let mut poms = Vec::new();
        for entry in &zip.entries {
            let bytes = reader.read(entry)?;
            if is_manifest(entry.name.as_bytes()) {
                (manifest, is_signed) = Manifest::skim(&bytes);
            } else {
                poms.extend(Identity::from_pom_properties(&String::from_utf8_lossy(
                    &bytes,
                )));
            }
        }
        Ok(Self {
            identity: Identity::of(&file_name, poms, &manifest),
            region,
            file_name,
            manifest,
            is_signed,
            is_module: false,
            unpack: false,
        })
    }

    /// Why Spring's plugin would not ship it, if it would not.
    pub fn unwanted_kind(&self) -> Option<&'static str> {
        match self.manifest.get("Spring-Boot-Jar-Type") {
            Some("dependencies-starter") => Some("a starter, which has no classes"),
            Some("annotation-processor") => Some("an annotation processor"),
            kind if kind == Some("development-tool") || self.identity.is_development_tool() => {
                Some("a development tool")
            }
            _ => None,
        }
    }
}

fn is_manifest(name: &[u8]) -> bool {
    name.eq_ignore_ascii_case(MANIFEST.as_bytes())
}

fn is_pom_properties(name: &[u8]) -> bool {
    name.starts_with(b"META-INF/maven/") && name.ends_with(b"/pom.properties")
}
