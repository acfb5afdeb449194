//! The manifest of an executable archive.

use super::launcher::Launcher;
use super::placement::{CLASSES, CLASSPATH_INDEX, LAYERS_INDEX, LIBRARIES, VERSIONS};
use crate::archive::Manifest;
use crate::inputs::Application;
use crate::settings::Settings;

pub fn for_nested(
    application: &Application,
    launcher: &Launcher,
    start_class: &str,
    boot_version: Option<&str>,
    settings: &Settings,
) -> Manifest {
    let mut manifest = application.manifest.clone();
    manifest.remove_digests();
    let names = || {
        application
            .files
            .iter()
            .filter(|file| !file.name.is_directory())
            .map(|file| &*file.name)
    };
    if manifest.get("Multi-Release").is_none() && names().any(|name| name.starts_with(VERSIONS)) {
        manifest.set("Multi-Release", "true");
    }
    for (key, value) in [
        ("Main-Class", Some(&*launcher.main_class)),
        ("Start-Class", Some(start_class)),
        ("Spring-Boot-Version", boot_version),
        ("Spring-Boot-Classes", Some(CLASSES)),
        ("Spring-Boot-Lib", Some(LIBRARIES)),
        ("Spring-Boot-Classpath-Index", Some(CLASSPATH_INDEX)),
        (
            "Spring-Boot-Layers-Index",
            settings.layered.then_some(LAYERS_INDEX),
        ),
    ] {
        match value {
            Some(value) => manifest.set(key, value),
            None => manifest.remove(key),
        }
    }
    if let Some(sbom) = names().find(|name| is_sbom(name)) {
        manifest.set("Sbom-Location", sbom);
        manifest.set("Sbom-Format", "CycloneDX");
    }
    manifest.set(crate::VERSION_ATTRIBUTE, crate::VERSION);
    for (key, value) in &settings.manifest {
        manifest.set(key, value);
    }
    manifest
}

fn is_sbom(name: &str) -> bool {
    name.starts_with("META-INF/sbom/")
        && (name.ends_with(".cdx.json") || name.ends_with("/bom.json"))
}
