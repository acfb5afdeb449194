//! The manifest of an executable archive.

use super::agents;
use super::launcher::Launcher;
use crate::archive::Manifest;
use crate::error::Result;
use crate::folders::Folders;
use crate::inputs::{Application, Inputs};
use crate::settings::Settings;

pub fn for_nested(
    inputs: &Inputs,
    folders: &Folders,
    launcher: &Launcher,
    start_class: &str,
    settings: &Settings,
) -> Result<Manifest> {
    // What packing removes again comes last, so that packing a packed archive gives the same order.
    let mut manifest = users_attributes(&inputs.application, settings);
    manifest.set("Main-Class", &launcher.main_class);
    manifest.set("Start-Class", start_class);
    match &inputs.boot_version {
        Some(version) => manifest.set("Spring-Boot-Version", version),
        None => manifest.remove("Spring-Boot-Version"),
    }
    for (key, path) in folders.attributes() {
        manifest.set(key, path);
    }
    if settings.layering.is_none() {
        manifest.remove("Spring-Boot-Layers-Index");
    }
    let sbom = inputs
        .application
        .files
        .iter()
        .find(|file| is_sbom(&file.name));
    if let Some(sbom) = sbom.filter(|_| manifest.get("Sbom-Location").is_none()) {
        let folder = if folders.is_war() {
            folders.classes
        } else {
            ""
        };
        manifest.set("Sbom-Location", format!("{folder}{}", sbom.name));
        manifest.set("Sbom-Format", "CycloneDX");
    }
    agents::redirect(&mut manifest, inputs)?;
    manifest.set(crate::VERSION_ATTRIBUTE, crate::VERSION);
    Ok(manifest)
}

pub fn users_attributes(application: &Application, settings: &Settings) -> Manifest {
    let mut manifest = application.manifest.clone();
    manifest.remove_digests();
    for (key, value) in [
        ("Implementation-Title", &settings.project_name),
        ("Implementation-Version", &settings.project_version),
    ] {
        if let Some(value) = value.as_ref().filter(|_| manifest.get(key).is_none()) {
            manifest.set(key, value);
        }
    }
    for (key, value) in &settings.manifest {
        manifest.set(key, value);
    }
    manifest
}

fn is_sbom(name: &str) -> bool {
    name.starts_with("META-INF/sbom/")
        && (name.ends_with(".cdx.json") || name.ends_with("/bom.json"))
}
