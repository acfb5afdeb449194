//! Where an executable archive keeps its parts.

use crate::archive::{Manifest, Zip};

pub const LAUNCHER_FOLDER: &str = "org/springframework/boot/loader/";
pub const FILE_SYSTEM_SERVICE: &str = "META-INF/services/java.nio.file.spi.FileSystemProvider";
/// Oracle's JDK trusts a signed crypto provider only if the jar around it looks signed too.
pub const SIGNATURE_MARK: &str = "META-INF/BOOT.SF";
pub const NATIVE_ARGUMENTS: &str = "META-INF/native-image/argfile";
/// How each item begins in a generated argfile.
pub const NATIVE_EXCLUSION: &str = "--exclude-config\n\\Q";

pub const VERSIONS: &str = "META-INF/versions/";

/// The Java version and base name of an entry of a multi-release jar.
pub fn versioned(name: &str) -> Option<(u16, &str)> {
    let (java, base) = name.strip_prefix(VERSIONS)?.split_once('/')?;
    Some((java.parse().ok().filter(|java| *java >= 9)?, base))
}

#[derive(Debug, PartialEq)]
pub struct Folders {
    pub classes: &'static str,
    pub libraries: &'static str,
    pub classpath_index: &'static str,
    pub layers_index: &'static str,
}

impl Folders {
    pub const JAR: Self = Self {
        classes: "BOOT-INF/classes/",
        libraries: "BOOT-INF/lib/",
        classpath_index: "BOOT-INF/classpath.idx",
        layers_index: "BOOT-INF/layers.idx",
    };

    /// `None` for a plain jar.
    pub fn of(zip: &Zip, manifest: &Manifest) -> Option<&'static Self> {
        let is_packed =
            manifest.get("Start-Class").is_some() || manifest.get("Spring-Boot-Classes").is_some();
        let has = |folder| {
            zip.entries
                .iter()
                .any(|entry| entry.name.starts_with(folder))
        };
        (is_packed && (has(Self::JAR.classes) || has(Self::JAR.libraries))).then_some(&Self::JAR)
    }

    pub fn is_library(&self, name: &str) -> bool {
        name.starts_with(self.libraries) && !name.ends_with('/')
    }

    /// The manifest attributes that name them.
    pub fn attributes(&self) -> [(&'static str, &'static str); 4] {
        [
            ("Spring-Boot-Classes", self.classes),
            ("Spring-Boot-Lib", self.libraries),
            ("Spring-Boot-Classpath-Index", self.classpath_index),
            ("Spring-Boot-Layers-Index", self.layers_index),
        ]
    }

    /// The name that an entry had before packing; `None` for what packing added.
    pub fn unpacked_name<'a>(&self, name: &'a str) -> Option<&'a str> {
        if let Some(inner) = name.strip_prefix(self.classes) {
            return (!inner.is_empty()).then_some(inner);
        }
        let added = [
            self.classpath_index,
            self.layers_index,
            FILE_SYSTEM_SERVICE,
            SIGNATURE_MARK,
            NATIVE_ARGUMENTS,
            LAUNCHER_FOLDER,
        ];
        let is_added = added
            .iter()
            .any(|added| *added == name || (name.ends_with('/') && added.starts_with(name)));
        (!is_added && !name.starts_with(self.libraries) && !name.starts_with(LAUNCHER_FOLDER))
            .then_some(name)
    }
}
