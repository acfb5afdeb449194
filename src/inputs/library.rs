//! One library, and what its metadata says.

use super::Identity;
use super::list::{Declaration, Scope};
use crate::archive::{Manifest, Region, Zip, is_manifest};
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
    pub scope: Scope,
    pub is_optional: bool,
    /// Built with the application, so it changes as often.
    pub is_module: bool,
    /// The launcher copies it out before use.
    pub unpack: bool,
}

impl Library {
    /// Fails unless `region` is a whole zip file.
    pub(super) fn inspect(
        region: Region,
        mut file_name: String,
        declared: &Declaration,
    ) -> Result<Self> {
        let zip = Zip::skim(&region, |name| {
            is_manifest(name) || (declared.coordinates.is_none() && is_pom_properties(name))
        })?;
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
        if let Some(coordinates) = &declared.coordinates {
            let extension = file_name
                .rsplit_once('.')
                .map_or("jar", |(_, extension)| extension);
            file_name = format!("{}.{extension}", coordinates.file_stem());
        }
        Ok(Self {
            identity: declared
                .coordinates
                .clone()
                .unwrap_or_else(|| Identity::of(&file_name, poms, &manifest)),
            scope: declared.scope,
            is_optional: declared.is_optional,
            region,
            file_name,
            manifest,
            is_signed,
            is_module: declared.is_module,
            unpack: false,
        })
    }

    pub fn jar_type(&self) -> Option<&str> {
        self.manifest.get("Spring-Boot-Jar-Type")
    }

    pub fn is_development_tool(&self) -> bool {
        self.jar_type() == Some("development-tool") || self.identity.is_development_tool()
    }
}

fn is_pom_properties(name: &[u8]) -> bool {
    name.starts_with(b"META-INF/maven/") && name.ends_with(b"/pom.properties")
}
