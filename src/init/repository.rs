//! The plugins, the wrapper and the binary as artifacts of a Maven repository.

use std::env::consts::{ARCH, OS};
use std::path::Path;

use sha1::Sha1;

use super::{Changes, NewFile};
use crate::VERSION;
use crate::archive::{Entries, MANIFEST, Manifest, NewEntry, Region, Scratch};
use crate::error::{IoContext, Result};
use crate::settings::Time;

pub const GROUP: &str = "bootpack";
/// That of a plugin which lies in a project, and so comes without the binary.
pub const LOCAL_VERSION: &str = concat!(env!("CARGO_PKG_VERSION"), "-local");

type Classes = &'static [(&'static str, &'static [u8])];

const WRAPPER_CLASSES: Classes = include!(concat!(env!("OUT_DIR"), "/wrapper.rs"));
const SHARED_CLASSES: Classes = include!(concat!(env!("OUT_DIR"), "/plugin.rs"));

pub struct Artifact {
    pub id: &'static str,
    packaging: &'static str,
    classes: &'static [Classes],
    /// Names and texts, with `{version}` for the artifact's.
    resources: &'static [(&'static str, &'static str)],
}

const VERSION_FILE: (&str, &str) = ("bootpack/plugin/version.txt", "{version}");

const WRAPPER: Artifact = Artifact {
    id: "bootpack-wrapper",
    packaging: "jar",
    classes: &[WRAPPER_CLASSES],
    resources: &[],
};

pub const GRADLE_PLUGIN: Artifact = Artifact {
    id: "bootpack-gradle-plugin",
    packaging: "jar",
    classes: &[
        WRAPPER_CLASSES,
        SHARED_CLASSES,
        include!(concat!(env!("OUT_DIR"), "/gradle.rs")),
    ],
    resources: &[
        VERSION_FILE,
        (
            "META-INF/gradle-plugins/bootpack.properties",
            "implementation-class=bootpack.gradle.BootpackPlugin\n",
        ),
    ],
};

pub const MAVEN_PLUGIN: Artifact = Artifact {
    id: "bootpack-maven-plugin",
    packaging: "maven-plugin",
    classes: &[
        WRAPPER_CLASSES,
        SHARED_CLASSES,
        include!(concat!(env!("OUT_DIR"), "/maven.rs")),
    ],
    resources: &[
        VERSION_FILE,
        (
            "META-INF/maven/plugin.xml",
            include_str!("../../templates/maven-plugin.xml"),
        ),
        (
            "META-INF/plexus/components.xml",
            include_str!("../../templates/maven-components.xml"),
        ),
    ],
};

impl Artifact {
    pub fn jar(&self, version: &str) -> Result<Vec<u8>> {
        let mut manifest = Manifest::default();
        manifest.set(
            "Main-Class",
            "org.springframework.boot.loader.wrapper.Bootpack",
        );
        let mut entries = Entries::default();
        entries.add(NewEntry::generated(MANIFEST, manifest.to_bytes())?)?;
        for (name, text) in self.resources {
            entries.add(NewEntry::generated(
                name,
                text.replace("{version}", version).into_bytes(),
            )?)?;
        }
        for &(name, bytes) in self.classes.iter().copied().flatten() {
            entries.add(NewEntry::generated(name, bytes)?)?;
        }
        let jar =
            Scratch::default().write_archive(self.id, &entries, Time::default().of_entries)?;
        Ok(jar.read()?.into_owned())
    }

    pub fn files(&self, root: &Path, version: &str) -> Result<Vec<NewFile>> {
        let pom = pom(self.id, version, self.packaging, "");
        lay_out(
            root,
            self.id,
            version,
            vec![pom, (".jar", self.jar(version)?)],
        )
    }
}

/// It has no line break for Git to convert, which would break its checksum.
fn pom(id: &str, version: &str, packaging: &str, rest: &str) -> (&'static str, Vec<u8>) {
    let text = format!(
        "<project xmlns=\"http://maven.apache.org/POM/4.0.0\"><modelVersion>4.0.0</modelVersion>\
         {}<packaging>{packaging}</packaging>{rest}</project>",
        coordinates(id, version)
    );
    (".pom", text.into_bytes())
}

fn coordinates(id: &str, version: &str) -> String {
    format!("<groupId>{GROUP}</groupId><artifactId>{id}</artifactId><version>{version}</version>")
}

/// Each part is the end of a file's name, and its content.
fn lay_out(
    root: &Path,
    id: &str,
    version: &str,
    parts: Vec<(&str, Vec<u8>)>,
) -> Result<Vec<NewFile>> {
    let mut files = Vec::new();
    for (ending, bytes) in parts {
        let path = root
            .join(GROUP)
            .join(id)
            .join(version)
            .join(format!("{id}-{version}{ending}"));
        let checksum = Region::memory(id, bytes.clone()).digest::<Sha1>()?;
        files.extend([
            NewFile::generated(path.with_added_extension("sha1"), checksum),
            NewFile::generated(path, bytes),
        ]);
    }
    Ok(files)
}

/// Running this on each platform, with one folder, collects all their binaries.
pub fn repository(root: &Path) -> Result<Changes> {
    let mut files = Vec::new();
    for artifact in [GRADLE_PLUGIN, MAVEN_PLUGIN, WRAPPER] {
        files.extend(artifact.files(root, VERSION)?);
    }
    // What `plugins { id("bootpack") }` looks up.
    let marker = "bootpack.gradle.plugin";
    let plugin = format!(
        "<dependencies><dependency>{}</dependency></dependencies>",
        coordinates(GRADLE_PLUGIN.id, VERSION)
    );
    files.extend(lay_out(
        root,
        marker,
        VERSION,
        vec![pom(marker, VERSION, "pom", &plugin)],
    )?);
    // The classifiers of os-maven-plugin, which protoc's binaries have.
    let ending = format!(
        "-{}-{}.exe",
        OS.replace("macos", "osx"),
        ARCH.replace("aarch64", "aarch_64")
    );
    let binary = std::env::current_exe()
        .and_then(std::fs::read)
        .reading(Path::new("bootpack"))?;
    files.extend(lay_out(
        root,
        "bootpack",
        VERSION,
        vec![pom("bootpack", VERSION, "pom", ""), (&ending, binary)],
    )?);
    Ok(Changes {
        files,
        ..Changes::default()
    })
}
