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

pub const AGENT_ATTRIBUTES: [&str; 3] = ["Premain-Class", "Agent-Class", "Launcher-Agent-Class"];
pub const AGENT_LAUNCHER: &str = "org.springframework.boot.loader.launch.AgentLauncher";

/// Where the launcher finds the class that an agent attribute named before packing.
pub fn moved_agent_attribute(key: &str) -> String {
    format!("Start-{key}")
}

pub fn is_signature(name: &str) -> bool {
    let file = name
        .strip_prefix("META-INF/")
        .filter(|rest| !rest.contains('/'));
    file.map(str::to_ascii_uppercase).is_some_and(|file| {
        file.starts_with("SIG-")
            || [".SF", ".DSA", ".RSA", ".EC"]
                .iter()
                .any(|end| file.ends_with(end))
    })
}

/// What follows the last slash.
pub fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// The Java version and base name of an entry of a multi-release jar.
pub fn versioned(name: &str) -> Option<(u16, &str)> {
    let (java, base) = name.strip_prefix(VERSIONS)?.split_once('/')?;
    Some((java.parse().ok().filter(|java| *java >= 9)?, base))
}

/// Makes the manifest name the application's own classes again.
pub fn remove_launcher(manifest: &mut Manifest, folders: &Folders) {
    if manifest.get("Start-Class").is_none() {
        manifest.remove("Main-Class");
    }
    let agents = AGENT_ATTRIBUTES.map(|key| (key, moved_agent_attribute(key)));
    for (key, moved) in agents
        .into_iter()
        .chain([("Main-Class", "Start-Class".to_owned())])
    {
        if let Some(class) = manifest.get(&moved).map(str::to_owned) {
            manifest.set(key, class);
            manifest.remove(&moved);
        }
    }
    for (key, _) in folders.attributes() {
        manifest.remove(key);
    }
}

/// Whether the manifest is that of an executable archive, by whichever tool.
pub fn is_packed(manifest: &Manifest) -> bool {
    manifest.get("Start-Class").is_some() || manifest.get("Spring-Boot-Classes").is_some()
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

    pub const WAR: Self = Self {
        classes: "WEB-INF/classes/",
        libraries: "WEB-INF/lib/",
        classpath_index: "WEB-INF/classpath.idx",
        layers_index: "WEB-INF/layers.idx",
    };

    /// A war's libraries that a container supplies itself.
    pub const PROVIDED: &str = "WEB-INF/lib-provided/";

    /// `None` for a plain jar. A war has folders even before it is packed.
    pub fn of(zip: &Zip, manifest: &Manifest) -> Option<&'static Self> {
        let has = |folders: &Self| {
            zip.entries.iter().any(|entry| {
                entry.name.starts_with(folders.classes) || folders.is_library(&entry.name)
            })
        };
        let is_named_war = zip.region.name().to_ascii_lowercase().ends_with(".war")
            && zip
                .entries
                .iter()
                .any(|entry| entry.name.starts_with("WEB-INF/"));
        if is_packed(manifest) && has(&Self::JAR) {
            Some(&Self::JAR)
        } else {
            (is_named_war || has(&Self::WAR)).then_some(&Self::WAR)
        }
    }

    pub fn is_war(&self) -> bool {
        *self == Self::WAR
    }

    pub fn is_library(&self, name: &str) -> bool {
        self.is_in_library_folder(name) && !name.ends_with('/')
    }

    fn is_in_library_folder(&self, name: &str) -> bool {
        name.starts_with(self.libraries) || (self.is_war() && name.starts_with(Self::PROVIDED))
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
        if let Some(inner) = name.strip_prefix(self.classes).filter(|_| !self.is_war()) {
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
        (!is_added && !self.is_in_library_folder(name) && !name.starts_with(LAUNCHER_FOLDER))
            .then_some(name)
    }
}
